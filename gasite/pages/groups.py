"""The problems in a few groups, so that a newcomer has few things to choose between."""

from functools import cache
from typing import NamedTuple

from evolution.problem import AnyProblem
from evolution.problems import all_problems, shipped_problems
from gasite.pages.problems import has_part


class ProblemGroup(NamedTuple):
    name: str
    title: str
    summary: str


PLAYERS = ProblemGroup("players", "Players", "Watch a whole generation try, fail and get better.")
PUZZLES = ProblemGroup("puzzles", "Puzzles", "Small enough to solve in seconds, and to change while they run.")
OWN = ProblemGroup("own", "Anything else", "If you can give it a score, you can evolve it.")


def grouped_problems() -> dict[ProblemGroup, list[AnyProblem]]:
    problems = all_problems()
    return {group: [each for each in problems if _group_of(each) is group] for group in (PLAYERS, PUZZLES, OWN)}


@cache  # every page's menu asks
def _group_of(problem: AnyProblem) -> ProblemGroup:
    if problem not in shipped_problems() or problem.settings_type.script_name:
        return OWN
    return PLAYERS if has_part(problem, "racers") else PUZZLES
