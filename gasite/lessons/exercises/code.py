"""Writing a few lines of Python: some functions, or a reward."""

import re
from itertools import zip_longest
from typing import Annotated, Any, Self

from django.http import QueryDict
from pydantic import Field, model_validator

from evolution import InputError, Plan, sandbox
from evolution.problems import get_problem
from evolution.rewards import RewardError, tally_help
from evolution.sandbox import ScriptError
from evolution.typed_values import UNSTORABLE
from gasite.lessons.exercises.base import Exercise, State, right, wrong
from gasite.lessons.exercises.cases import Case, CaseResult, Mistake, Python, Submission, ends_the_check, shown
from gasite.lessons.learner_code import as_reward
from gasite.lessons.runs import Name

MAX_CODE_LENGTH = 5000
MAX_PRINTED_LENGTH = 1000
CHECK_SECONDS = 2
TOO_SLOW = (
    f"Your code took more than {CHECK_SECONDS} s for these cases. Look for a loop that does more than it needs to."
)
NO_RETURN = (
    "Your function gave back `None`, as one does when it ends without a `return`. Printing a value doesn't return it."
)
# Advice for code that can't be run, by what is in it.
SLIPS = {
    r"(?m)^return\b": "A `return` at the left edge is outside your function. Indent it, like the lines above it.",
    r"(?m)^\s*(if|elif|while) [^=!<>:]*=[^=]": "To test whether two things are equal, write `==` and not `=`.",
    r"(?m)\w\+\+\s*$": "Python has no `++`. To add one, write `+= 1`.",
}
REWARD_FUNCTION = """
import math
def reward(**tallies):
    functions = {{name: getattr(math, name) for name in {functions!r}}}
    return eval({expression!r}, {{"math": math, **functions, **{zeros!r}, **tallies}})
"""


class Code(Exercise):
    template = "lessons/blocks/code_exercise.html"
    makes = "code"
    live = True
    wording = frozenset({"ask", "starter", "hints", "solution", "mistakes"})
    lasting = ("code", "hints")
    functions: tuple[Name, ...] = ()  # that the learner must define
    reward_for: str = ""  # or else the problem for which they write a reward
    starter: str = ""
    helpers: Python = ""
    cases: Annotated[tuple[Case, ...], Field(min_length=1, max_length=20)]
    mistakes: Annotated[tuple[Mistake, ...], Field(max_length=20)] = ()
    hints: tuple[str, ...] = ()
    solution: Python

    @model_validator(mode="after")
    def _asks_for_one_thing(self) -> Self:
        if bool(self.functions) == bool(self.reward_for):
            raise ValueError("Give either the `functions` to write, or the problem to write a `reward_for`")
        if self.reward_for:
            get_problem(self.reward_for)
        return self

    def show(self, state: State) -> dict[str, Any]:
        taken = state.get("hints", 0)
        return {
            "code": state.get("code", self.starter),
            "rows": list(zip_longest(self.cases, state.get("results", []))),
            "passed": sum(each["passed"] for each in state.get("results", [])),
            "hints": self.hints[:taken],
            "next_hint": taken + 1,
            "has_more_hints": taken < len(self.hints),
            "shows_solution": taken > len(self.hints),
        }

    def act(self, state: State, form: QueryDict) -> State:
        if "hint" in form:  # it holds the hint's number, so a second press takes no second hint
            taken = state.get("hints", 0)
            return {"hints": min(taken + (form["hint"] == str(taken + 1)), len(self.hints) + 1)}
        code = UNSTORABLE.sub("?", str(form.get("code", ""))).replace("\r\n", "\n").replace("\r", "\n")
        if len(code) > MAX_CODE_LENGTH:
            raise InputError(f"Your code can have {MAX_CODE_LENGTH:,} characters, and this has {len(code):,}.")
        if state.get("done") and code == state.get("code"):
            return {}
        return {"code": code, "done": False, "results": [], "error": "", "line": None, "printed": ""} | self._judge(
            code
        )

    def made(self, state: State) -> dict[str, Any]:
        return {"code": state.get("code"), "functions": list(self.functions)}

    def _judge(self, code: str) -> State:
        try:
            with sandbox.time_budget(CHECK_SECONDS, TOO_SLOW):
                submission = Submission(self._reward_function(code) if self.reward_for else code, self.helpers)
                if missing := submission.missing(self.functions):
                    return wrong(f"There is no function called `{missing[0]}`. It must begin `def {missing[0]}(`.")
                return self._try_cases(submission)
        except (ScriptError, RewardError) as error:
            advice = next((words for slip, words in SLIPS.items() if re.search(slip, code)), "")
            return wrong(
                advice if self.functions else "", **self._fault(error), printed=_storable(getattr(error, "printed", ""))
            )

    def _reward_function(self, code: str) -> str:
        """Cases call it with some of the tallies, and the rest are 0."""
        if not (expression := as_reward(code)):
            raise RewardError("Write a reward first.")
        problem = Plan.create(self.reward_for, settings={"reward": expression}, seed=0).problem
        zeros = {name: 0 for name, _ in tally_help(problem)}
        return REWARD_FUNCTION.format(expression=expression, zeros=zeros, functions=sandbox.MATH_NAMES)

    def _try_cases(self, submission: Submission) -> State:
        results: list[CaseResult] = []
        for case in self.cases:
            results.append(submission.attempt(case))
            if ends_the_check(results[-1]):
                break
        rows = [{"passed": each.passed, "got": "" if each.error else _storable(shown(each.got))} for each in results]
        failures = [(case, result) for case, result in zip(self.cases, results, strict=False) if not result.passed]
        if not failures:
            return right("Every case passes.", done=True, results=rows, printed=_storable(results[0].printed))
        case, result = failures[-1] if ends_the_check(results[-1]) else failures[0]
        fault = self._fault(result.error) if result.error else {}
        return wrong(self._advice(submission, case, result), results=rows, printed=_storable(result.printed), **fault)

    def _advice(self, submission: Submission, case: Case, result: CaseResult) -> str:
        if ends_the_check(result):
            return ""
        if mistake := next(filter(submission.makes, self.mistakes), None):
            return mistake.reply
        if result.error:
            return ""
        if result.got is None:
            return NO_RETURN
        if type(case.expect) in (int, float) and isinstance(result.got, str | list):
            return f"Your function gave back {'text' if isinstance(result.got, str) else 'a list'}, and not one number."
        return case.reply or "Not yet. Take the first case that fails, and follow your code through it by hand."

    def _fault(self, error: InputError) -> State:
        """A reward's lines are not those of the function that holds it."""
        if isinstance(error, ScriptError) and self.reward_for:
            return {"error": _storable(error.reason)}
        return {"error": _storable(str(error)), "line": getattr(error, "line", None)}


def _storable(text: str) -> str:
    return UNSTORABLE.sub("?", text if len(text) <= MAX_PRINTED_LENGTH else text[:MAX_PRINTED_LENGTH] + "…")
