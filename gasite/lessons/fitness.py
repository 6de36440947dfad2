"""A lesson's own rule for fitness, through which a learner's code can decide who breeds and who survives."""

from functools import lru_cache

import numpy as np

from evolution.arrays import Floats
from evolution.errors import in_brief
from evolution.rewards import LARGEST
from evolution.sandbox import Program, ScriptError


def fitness_by(script: str, genes: Floats, scores: Floats) -> Floats:
    """What the script's `fitness` makes of the strategies that have a score. The rest count as the worst."""
    scored = np.isfinite(scores).reshape(len(scores), -1).all(axis=1)
    fitness = np.full(len(scores), -np.inf)
    if scored.any():
        values = _program(script).call("fitness", genes[scored].tolist(), scores[scored].tolist()).value
        if not (isinstance(values, list) and len(values) == scored.sum()):
            raise ScriptError(f"fitness returned {in_brief(values)}. It must return a number for each strategy.")
        for value in values:
            if not (isinstance(value, int | float) and abs(value) <= LARGEST):
                raise ScriptError(f"One strategy's fitness came out as {in_brief(value)}. It must be a number.")
        fitness[scored] = values
    return fitness


@lru_cache(maxsize=256)
def _program(script: str) -> Program:
    return Program(script)
