"""Trying a learner's code on cases. The code and the lesson's own expressions run only in the sandbox."""

import ast
import math
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, model_validator

from evolution import sandbox
from evolution.sandbox import OverrunError, Program, Result, ScriptError, UnavailableError
from gasite.lessons.blocks import Block

CASE_SECONDS = 0.5
LONGEST_VALUE = 120  # characters, as it is shown
# The lesson's code sees a copy of the learner's globals, so its names can't disturb theirs.
PRELUDE = """
def _work_out(names, random, source, helpers, expression):
    ours = {**names, "random": random, "source": source}
    exec(helpers, ours)
    return eval(expression, ours)
"""


def _parsed(source: str, mode: str) -> str:
    try:
        ast.parse(source, mode=mode)
    except SyntaxError as error:
        raise ValueError(f"Python can't read line {error.lineno} of this: {error.msg}") from None
    return source


Python = Annotated[str, AfterValidator(lambda source: _parsed(source, "exec"))]
Expression = Annotated[str, AfterValidator(lambda source: _parsed(source.strip(), "eval"))]


class Case(Block):
    call: Expression
    label: str = ""  # shown in place of the call
    expect: Any = None  # the right value or, with a check, what is wanted in words
    check: Expression | None = None  # of the value, which it knows as `got`
    reply: str = ""  # if this is the first case to fail

    @model_validator(mode="after")
    def _says_what_is_expected(self) -> Self:
        if self.expect is None:
            raise ValueError("A case needs `expect`: the right value or, beside a `check`, what is wanted in words")
        return self

    @property
    def expected(self) -> str:
        return str(self.expect) if self.check else shown(self.expect)

    def accepts(self, got: Any) -> bool:
        if not self.check:
            return _same(got, self.expect)
        try:
            return sandbox.evaluate(self.check, {"got": [got]})[0] is True
        except UnavailableError:
            raise
        except ScriptError:
            return False  # it is not the kind of value that the check can read


class Mistake(Block):
    when: Expression
    reply: str


class CaseResult(NamedTuple):
    """What happened on one case."""

    passed: bool
    got: Any = None
    printed: str = ""
    error: ScriptError | None = None


class Submission:
    """The `source` that a learner wrote, with the lesson's `helpers` for its expressions to use."""

    def __init__(self, source: str, helpers: str) -> None:
        self.lines = source.count("\n") + 1
        self.program = Program(source + "\n", PRELUDE)
        self.runnable, self.helpers = sandbox.rewritten(source), helpers

    def missing(self, functions: tuple[str, ...]) -> list[str]:
        """Raises `ScriptError` if the source can't be run at all."""
        kinds = self._inspect(f"[type(names.get(name)).__name__ for name in {functions!r}]").value
        return [name for name, kind in zip(functions, kinds, strict=False) if kind not in ("function", "partial")]

    def attempt(self, case: Case) -> CaseResult:
        try:
            got, printed = self._work_out(case.call)
        except UnavailableError:
            raise
        except ScriptError as error:
            return CaseResult(False, None, error.printed, error)
        return CaseResult(case.accepts(got), got, printed)

    def makes(self, mistake: Mistake) -> bool:
        with suppress(ScriptError):
            return self._work_out(mistake.when).value is True
        return False

    def _work_out(self, expression: str) -> Result:
        below = "\n" * self.lines
        texts = self.runnable, below + self.helpers, f"({below}{expression})"
        return self._inspect(f"names['_work_out'](names, random, *{texts!r})")

    def _inspect(self, expression: str) -> Result:
        """Our own code is numbered from below the source's end, so that no line of the source is blamed for it."""
        try:
            return self.program.inspect(expression, CASE_SECONDS)
        except ScriptError as error:
            if error.line and error.line > self.lines:
                is_unfinished = error.reason.startswith(("SyntaxError", "IndentationError"))
                raise type(error)(error.reason, self.lines if is_unfinished else None, error.printed) from None
            raise


def ends_the_check(result: CaseResult) -> bool:
    """An endless loop is waited for only once."""
    return isinstance(result.error, OverrunError)


def shown(value: Any) -> str:
    text = repr([_rounded(each) for each in value] if isinstance(value, list) else _rounded(value))
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"


def _rounded(value: Any) -> Any:
    return round(value, 6) if isinstance(value, float) else value


def _same(got: Any, expected: Any) -> bool:
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(map(_same, got, expected))
    if isinstance(got, float) and isinstance(expected, int | float):
        return math.isclose(got, expected, abs_tol=1e-9)
    return bool(got == expected)
