"""One run of an experiment: a process of which only a few figures are kept."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from evolution.arrays import Floats
from evolution.engine import Generation, step
from evolution.errors import EvolutionError
from evolution.plan import Plan
from evolution.trials import Scorer, score_here

MAX_CURVE_POINTS = 100


class Outcome(NamedTuple):
    """How a run ended. One that failed has an error, and no figures but its curve so far."""

    curve: Floats  # the score of its best strategy so far, at each of `curve_generations`
    best: float | None = None
    last_best: float | None = None  # this and the rest describe its last generation
    last_mean: float | None = None
    diversity: float | None = None
    error: str = ""


@lru_cache(maxsize=64)
def curve_generations(generations: int) -> tuple[int, ...]:
    """Evenly spaced, from the first to the last."""
    return tuple(np.linspace(0, generations - 1, min(generations, MAX_CURVE_POINTS)).round().astype(int).tolist())


@dataclass(eq=False)
class Run:
    plan: Plan
    generations: int
    latest: Generation | None = None
    curve: list[float | None] = field(default_factory=list)
    outcome: Outcome | None = None

    def advance(self, scorer: Scorer) -> None:
        """Add one generation. If the scorer gives up, the run stays as it was."""
        try:
            self.latest = step(self.plan, self.latest, scorer)
        except EvolutionError as error:
            self.outcome = Outcome(np.array(self.curve, float), error=str(error))
            return
        population, contenders = self.latest
        if population.number == curve_generations(self.generations)[len(self.curve)]:
            self.curve.append(contenders[0].score)
        if population.number == self.generations - 1:
            curve, last = np.array(self.curve, float), population.summary()
            self.outcome = Outcome(curve, contenders[0].score, last["best"], last["mean"], last["diversity"])


def complete(plan: Plan, generations: int, scorer: Scorer = score_here) -> Outcome:
    run = Run(plan, generations)
    while not run.outcome:
        run.advance(scorer)
    return run.outcome
