"""Two goals. A trial that gives a pair of scores has the first as its "score", and the other as its "second_score"."""

import ast
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from evolution.arrays import Arrays

SECOND_SCORE = "second_score"
ONE_OR_TWO = "Some strategies got a pair of scores, and others one number. Give a pair every time, or never."


class Goal(NamedTuple):
    name: str
    maximises: bool = True
    reference: float | None = None  # hypervolume is measured from here, or else from beyond the first worst score

    @property
    def as_unit(self) -> str:
        """For the first goal, which stands in wherever one score is needed."""
        return f"{self.name} (goal 1 of 2)"


Goals = tuple[Goal, Goal]


def unnamed_goals(*, maximises: bool) -> Goals:
    return Goal("First score", maximises), Goal("Second score", maximises)


def as_results(values: Sequence[float | Sequence[float]]) -> Arrays:
    """Each trial's number or pair, as a problem returns them. A pair with half missing is no score at all."""
    are_pairs = [isinstance(each, list | tuple) for each in values]
    if not any(are_pairs):
        return {"score": np.array(values, float)}
    pairs = [each if is_pair else (each, math.nan) for each, is_pair in zip(values, are_pairs, strict=True)]
    first, second = np.array(pairs, float).T
    lacks_second = np.array(are_pairs) & ~np.isfinite(second)
    return {"score": np.where(lacks_second, np.nan, first), SECOND_SCORE: second}


@lru_cache(maxsize=1024)
def goals_in(reward: str) -> Goals | None:
    """Those of a reward that is written as `a, b`, named as they are written. It is only parsed, and never run."""
    try:
        whole = ast.parse(reward, mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        return None
    if not isinstance(whole, ast.Tuple | ast.List) or len(whole.elts) != 2:
        return None
    first, second = (Goal(ast.get_source_segment(reward, part) or "") for part in whole.elts)
    return first, second
