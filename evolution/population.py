"""A generation's strategies, once they are scored."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.births import Births
from evolution.errors import EvolutionError
from evolution.plan import Plan
from evolution.strategy import Strategy


@dataclass(frozen=True, eq=False)
class Population:
    """Their genes, their births and the score of every trial."""

    plan: Plan
    number: int
    genes: Floats  # a row for each strategy
    births: Births
    seeds: Ints  # of the trials that all of them ran
    trial_scores: Floats  # a row for each strategy and a column for each seed

    def __repr__(self) -> str:
        return f"<Population: generation {self.number}, {len(self.genes):,} strategies>"

    @cached_property
    def scores(self) -> Floats:
        return self.trial_scores.sum(axis=1) / len(self.seeds) if len(self.seeds) > 1 else self.trial_scores[:, 0]

    @cached_property
    def fitness(self) -> Floats:
        """The scores, turned so that higher is better. A strategy without a finite score is the worst."""
        scored = np.isfinite(self.scores)
        if not np.count_nonzero(scored):
            raise EvolutionError(f"No strategy in generation {self.number} got a score that is a finite number.")
        return np.where(scored, self.scores if self.plan.problem.higher_is_better else -self.scores, -np.inf)

    @cached_property
    def ranking(self) -> Ints:
        """Places, best first. The earlier place wins a tie."""
        return (-self.fitness).argsort(kind="stable")

    def strategy(self, place: int) -> Strategy:
        return self.plan.strategy(self.number, self.genes[place])

    def summary(self) -> dict[str, Any]:
        """This generation's entry in the history."""
        scores = self.scores[np.isfinite(self.scores)]
        return {
            "generation": self.number,
            "best": float(self.scores[self.ranking[0]]),
            "mean": float(scores.sum()) / len(scores),
            "diversity": self.plan.stage(self.number).genome.diversity(self.genes),
        }
