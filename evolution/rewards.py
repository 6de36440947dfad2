"""Rewards: a visitor's Python expression over a trial's tallies, which takes the place of its score.

It runs only in the sandbox. It may name nothing but tallies and a few pure functions, so a trial's reward depends on
that trial alone, and has no loop whose length could depend on how fast a computer is.
"""

import keyword
import re
from functools import lru_cache
from typing import Any

import numpy as np

from evolution import sandbox
from evolution.arrays import Arrays
from evolution.errors import InputError, suggest
from evolution.goals import SECOND_SCORE, as_results, goals_in
from evolution.problem import AnyProblem
from evolution.settings import Settings

PLAIN_SCORE = "plain_score"  # in results, where "score" is the reward
LARGEST = 1e100  # so that any number of rewards can be added up, and squared
FUNCTIONS = {"abs", "min", "max", "round", "int", "float", "bool", "sum", "pow", "len", "any", "all", "sorted"}
FUNCTIONS |= {"math", "sqrt", "log", "exp", "sin", "cos", "floor", "ceil", "pi"}
NAME = re.compile(r"(?<!\w)(?<![\w)\]]\.)[^\W\d]\w*")  # neither the e of 1e5 nor the sqrt of math.sqrt
OWN_NAME = re.compile(r"(?<=\bfor )\w+|\w+(?= ?:=)")
SAFE_DIVISOR = r"[\d.]|\(\s*\w+\s*\+\s*0*\.?0*[1-9][\d.]*\s*\)"  # a number, or a tally kept above 0 as in (b + 1)
MAY_BE_UNDEFINED = re.compile(rf"(/|%)(?![\s/]*({SAFE_DIVISOR}))|\*\*\s*\(?-|\b(log|sqrt|pow|math)\b")
TOO_LARGE = f"In one trial the reward is too large. It must stay within ±{LARGEST:g}."
UNDEFINED = "it divides by zero, or takes something like log(0). Keep the divisor above 0, as in a / (b + 1)."


class RewardError(InputError):
    """A fault in the setting `reward`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reward=reason)
        self.args = (reason,)  # each names the reward, so a process that it stops needs no "reward:" in front


class _TooLargeError(RewardError):
    """Other tallies might not have caused it. It stops a process, because such a trial may well be the best."""


def rewarded(expression: str, results: Arrays) -> Arrays:
    """A batch's results with the reward as their "score". It is NaN, the worst, where either of them has no value."""
    scores = np.asarray(results["score"], float)
    scored = np.isfinite(scores)
    _check_names(expression, list(results))
    columns = {name: results[name][scored].tolist() for name in ("score", *tallies_in(expression))}
    rewards = {}
    for name, values in as_results(_evaluate(expression, columns)).items():
        rewards[name] = np.full(len(scores), np.nan)
        rewards[name][scored] = values
    tallies = {name: values for name, values in results.items() if name != SECOND_SCORE}
    return tallies | rewards | {PLAIN_SCORE: scores}


def check_reward(problem: AnyProblem, settings: Settings) -> None:
    """Refuse whatever is wrong with a reward, as far as that can be known before it meets real trials."""
    if not (expression := settings.reward):
        return
    if "^" in expression:
        raise RewardError("In a reward, as in Python, a power is written ** and not ^.")
    if re.match(r"\w+ ?=(?!=)", expression):
        raise RewardError(_advice_on_syntax(expression))
    if _has_decimal_comma(expression):
        raise RewardError("Write decimals with a point, like 0.5. For two goals, put a space after the comma.")
    if problem.tallies:
        _check_names(expression, ["score", *problem.tallies])
    elif tallies_in(expression) and are_on():
        _check_names(expression, _undeclared_tallies(problem, settings))
    if are_on():
        _try_out(expression)


def are_on() -> bool:
    return sandbox.SWITCH.on


def check_on() -> None:
    if not are_on():
        raise RewardError("Rewards are turned off on this site.")


def tally_help(problem: AnyProblem) -> list[tuple[str, str]]:
    """Each name that a reward may use, and what it counts."""
    return [*problem.tallies.items(), ("score", "The plain score. If lower is better, write -score.")]


def may_be_undefined(expression: str) -> bool:
    """Whether some tallies could leave it without a value, going by how it is written."""
    return bool(MAY_BE_UNDEFINED.search(expression))


def tallies_in(expression: str) -> list[str]:
    """The names that it needs a value for, besides the plain score, in the order of their first use."""
    others = {"score", *FUNCTIONS, *keyword.kwlist, *OWN_NAME.findall(expression)}
    return [name for name in dict.fromkeys(NAME.findall(expression)) if name not in others]


def _has_decimal_comma(expression: str) -> bool:
    """To Python, `0,5 * height` is a pair."""
    if not (pair := goals_in(expression)):
        return False
    first, second = (goal.name for goal in pair)
    return first[-1].isdigit() and second[0].isdigit() and f"{first},{second}" in expression


def _check_names(expression: str, known: list[str]) -> None:
    for name in tallies_in(expression):
        if name not in known:
            raise RewardError(f"The reward has no tally called {name!r}. {suggest(name, known)}")


def _undeclared_tallies(problem: AnyProblem, settings: Settings) -> list[str]:
    """A problem that names none is asked for one trial, to see what comes back."""
    genes = problem.repair(settings, problem.genome(settings).random(np.random.default_rng(0), 1))
    return list(problem.tally(settings, genes, np.zeros(1, np.int64)))


@lru_cache(maxsize=1024)
def _try_out(expression: str) -> None:
    names = {"score", *tallies_in(expression)}
    is_constant = names.isdisjoint(NAME.findall(expression))
    try:
        [value] = _evaluate(expression, {name: [1] for name in names})
    except _TooLargeError:
        if is_constant:
            raise
    else:
        if is_constant and np.isnan(value).any():
            raise RewardError(f"This reward has no value: {UNDEFINED}")


def _evaluate(expression: str, columns: dict[str, list[Any]]) -> list[Any]:
    check_on()
    try:
        values = sandbox.evaluate(expression, columns)
    except sandbox.OverrunError:
        raise RewardError("The reward takes too long, or too much memory, to work out.") from None
    except sandbox.ScriptError as error:
        kind = re.split("[:.]", error.reason)[0]
        if kind == "OverflowError":
            raise _TooLargeError(TOO_LARGE) from None
        if kind == "SyntaxError":
            raise RewardError(_advice_on_syntax(expression)) from None
        raise RewardError(f"The reward can't be worked out. {error.reason}") from None
    for value in values:
        if isinstance(value, list) and len(value) != 2:
            raise RewardError("A reward must be one number, or a pair for two goals. Write decimals like 0.5.")
        for number in value if isinstance(value, list) else [value]:
            if not isinstance(number, int | float):
                raise RewardError(f"A reward must be a number, and this gives {number!r:.40}.")
            if abs(number) > LARGEST:
                raise _TooLargeError(TOO_LARGE)
    return values


def _advice_on_syntax(expression: str) -> str:
    if expression.count("(") != expression.count(")"):
        advice = "Its brackets don't pair up."
    elif re.search(r"(?<![=<>!:])=(?!=)|^return\b", expression):
        advice = "Write only the value, with no return or =. To compare, use ==."
    elif re.search(r"\bif\b", expression):
        advice = "Write a choice like this: 10 if score > 0 else -1."
    else:
        advice = "Put one of + - * / between each two values, as in 2 * score + 1."
    return f"Python can't read this reward. {advice}"
