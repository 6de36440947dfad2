"""Calling an untrusted program's functions, so that no call can affect another."""

import json
import random
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from evolution.sandbox import interpreter, loops
from evolution.sandbox.errors import OverrunError, ScriptError, UnavailableError
from evolution.sandbox.rewriting import rewritten

MAX_SOURCE_LENGTH = 20_000
MAX_RESULT_LENGTH = 500_000  # of one call's value, as JSON
CALL_SECONDS = 1.0
GROUP_SECONDS = 0.05  # calls are sent in groups that should take about this long
FIRST_GROUP = 1
MAX_GROUP = 1000
MATH_NAMES = ["sqrt", "log", "exp", "sin", "cos", "floor", "ceil", "pi"]  # which an expression may use without `math.`
# Objects' addresses and decimal's context outlast a call, so a source that may use them gets an interpreter for each.
SEES_EARLIER_CALLS = re.compile(r"\b(id|hash|repr)\(|\bdecimal\b")

# These run inside the sandbox, so `exec` and `eval` are the sandbox's own. Each call gets new globals, in which the top
# of the source runs again with the same random numbers. So a result can't depend on the calls that came before it.
CALL_EACH = """
import json, random

def stay_silent(*values, **options):
    pass

def as_data(value):
    return list(value) if isinstance(value, (set, frozenset, range)) else repr(value)

given = {"__name__": "script"} if printing else {"__name__": "script", "print": stay_silent}
exec(prelude, given)

shared = json.loads(shared)
results = []
for arguments, seed in zip(json.loads(calls), seeds):
    names = dict(given)
    random.seed(0)
    exec(source, names)
    if function:
        random.seed(seed)
        value = names[function](*([list(each) for each in shared] + arguments))
    if epilogue:
        value = eval(epilogue, {"names": names, "random": random})
    results.append(json.dumps(value, default=as_data)[: longest + 1])
results
"""
EVALUATE = """
import json, math
functions = {name: getattr(math, name) for name in math_names}

def value_for(row):
    try:
        return eval(source, {"math": math, **functions, **dict(zip(names, row))})
    except (ZeroDivisionError, ValueError):
        return math.nan

json.dumps([value_for(row) for row in json.loads(rows)], default=repr)[: longest + 1]
"""


class Result(NamedTuple):
    value: Any  # as JSON holds it: a tuple or a set has become a list, and any other object its repr
    printed: str


@dataclass(eq=False)
class Program:
    source: str
    prelude: str = ""  # our own code, which defines functions for the source to use; calls share them
    is_ours: bool = False  # if so, it runs even where visitors' code is turned off
    _seconds_per_call: dict[str, float] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        _check_length(self.source)

    def inspect(self, expression: str, seconds: float = CALL_SECONDS) -> Result:
        """Run the source, and then our own `expression`, in which `names` is a dictionary of the source's globals."""
        [value], printed = self._run(None, [()], [0], seconds, printing=True, epilogue=expression)
        return Result(value, printed)

    def call(self, function: str, *arguments: Any, seed: int = 0, seconds: float = CALL_SECONDS) -> Result:
        [value], printed = self._run(function, [arguments], [seed], seconds, printing=True)
        return Result(value, printed)

    def call_each(
        self,
        function: str,
        calls: Sequence[Sequence[Any]],
        seeds: Sequence[int],
        seconds: float = CALL_SECONDS,
        shared: Sequence[Sequence[float]] = (),
    ) -> list[Any]:
        """The value for each list of arguments, with `random` seeded for each. `seconds` is the limit of one call.

        The `shared` lists are sent once. Every call gets copies of them, before its own arguments.
        """
        values: list[Any] = []
        one_by_one_until = len(calls) if SEES_EARLIER_CALLS.search(self.source) else 0
        while (start := len(values)) < len(calls):
            count = 1 if start < one_by_one_until else self.calls_within(function, GROUP_SECONDS)
            group, started = calls[start : start + count], time.monotonic()
            try:
                values += self._run(function, group, seeds[start : start + count], seconds, shared=shared)[0]
            except OverrunError:
                if len(group) == 1:
                    raise
                one_by_one_until = start + count  # the limits are each call's own, so only a call alone can break them
            else:
                self._seconds_per_call[function] = (time.monotonic() - started) / len(group)
        return values

    def draws_random_numbers(self, function: str, calls: Sequence[Sequence[Any]]) -> bool:
        """Whether any of these calls does, other than from a seed that the function sets for itself."""
        next_numbers = [
            self._run(function, [arguments], [seed], CALL_SECONDS, printing=False, epilogue="random.random()")[0][0]
            for seed, arguments in enumerate(calls)
        ]
        untouched = [random.Random(seed).random() for seed in range(len(calls))]
        return next_numbers != untouched and len(set(next_numbers)) > 1

    def calls_within(self, function: str, seconds: float) -> int:
        """How many calls should take about that long, going by the latest ones."""
        if not (each := self._seconds_per_call.get(function)):
            return FIRST_GROUP
        return max(1, min(MAX_GROUP, int(seconds / each)))

    def line_of(self, name: str) -> int | None:
        """Where the source last defines a function, or gives a value to a name, at its top level."""
        found = list(re.finditer(rf"^(def +{name}\b|{name} *[=:])", self.source, re.MULTILINE))
        return self.source.count("\n", 0, found[-1].start()) + 1 if found else None

    @cached_property
    def _runnable(self) -> str:
        return rewritten(self.source)

    def _run(
        self,
        function: str | None,
        calls: Sequence[Sequence[Any]],
        seeds: Sequence[int],
        seconds: float,
        *,
        printing: bool = False,
        shared: Sequence[Sequence[float]] = (),
        epilogue: str = "",
    ) -> tuple[list[Any], str]:
        inputs = {
            "function": function,
            "calls": json.dumps(calls),
            "shared": json.dumps(shared),
            "seeds": list(seeds),
            "printing": printing,
            "prelude": self.prelude,
            "epilogue": epilogue,
            "longest": MAX_RESULT_LENGTH,
        }
        try:
            texts, printed = interpreter.run(CALL_EACH, inputs, self._runnable, seconds, is_ours=self.is_ours)
            return [_read(text, MAX_RESULT_LENGTH) for text in texts], printed
        except TimeoutError as error:
            reason = f"{function or 'The script'} ran for more than {seconds:g} s. Look for a loop that never ends."
            loop = self._endless_loop(inputs) if len(calls) == 1 else None
            raise OverrunError(reason, loop or self._line_to_blame(function), str(error)) from None
        except ScriptError as error:
            if error.line or not function or isinstance(error, UnavailableError):
                raise
            raise type(error)(error.reason, self.line_of(function), error.printed) from None

    def _endless_loop(self, inputs: dict[str, Any]) -> int | None:
        """The line of the `while` that a call is stuck in, if it is stuck in one."""
        if (counted := loops.with_counted_loops(self._runnable)) == self._runnable:
            return None
        counting = inputs | {"prelude": self.prelude + loops.COUNTER, "printing": False}
        try:
            interpreter.run(CALL_EACH, counting, counted, loops.SEARCH_SECONDS, is_ours=self.is_ours)
        except ScriptError as error:
            return loops.loop_named_in(error.reason)
        except TimeoutError:
            pass
        return None

    def _line_to_blame(self, function: str | None) -> int | None:
        """Where no loop was caught: the function's first line, or a loop outside any."""
        return self.line_of(function) if function else self._first_loop()

    def _first_loop(self) -> int | None:
        lines = list(enumerate(self.source.split("\n"), 1))
        return next((number for word in ("while ", "for ") for number, line in lines if line.startswith(word)), None)


def evaluate(expression: str, columns: Mapping[str, Sequence[float]], seconds: float = CALL_SECONDS) -> list[Any]:
    """The expression's value for each row of the columns, which it knows by name, beside `math` and a few of its names.

    The values are whatever it gave, so check that they are numbers. One that is undefined, like 1 / 0 or log(0), is
    NaN. `seconds` is the limit for all the rows together.
    """
    _check_length(expression)
    rows = list(zip(*columns.values(), strict=True))
    longest = MAX_RESULT_LENGTH + 30 * len(rows)
    inputs = {"names": list(columns), "rows": json.dumps(rows), "longest": longest, "math_names": MATH_NAMES}
    try:
        return _read(interpreter.run(EVALUATE, inputs, expression.strip(), seconds)[0], longest)
    except TimeoutError:
        raise OverrunError(f"This took more than {seconds:g} s to work out.") from None


def _check_length(source: str) -> None:
    if len(source) > MAX_SOURCE_LENGTH:
        raise ScriptError(f"A script can have at most {MAX_SOURCE_LENGTH:,} characters, and this has {len(source):,}.")
    if unreadable := re.search(r"[\x00\ud800-\udfff]", source):
        raise ScriptError("There is a character here that isn't text.", source.count("\n", 0, unreadable.start()) + 1)


def _read(text: str, longest: int) -> Any:
    if len(text) > longest:
        raise ScriptError(f"What it returned is too large: the limit is {longest:,} characters.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ScriptError("What it returned is too large a number, or too deeply nested.") from None
