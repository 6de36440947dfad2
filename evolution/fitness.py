"""Fitness: what breeding goes by, where higher is better. It changes no score that is reported.

Usually it is just the score. Two goals, fitness sharing, novelty search and a problem's `breeding_fitness` change it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.fronts import fitness_by_front
from evolution.stage import Stage
from evolution.variety import crowds, leads, novelty, straight_gaps


@dataclass(eq=False)
class Fitness:
    """That of some strategies among themselves, with the figures that lead to it."""

    stage: Stage
    genes: Floats
    signed_scores: Floats
    signed_pairs: Floats | None  # with two goals
    behaviours: Floats
    archive: Floats | None  # with novelty search
    own_rule: Callable[[Floats, Floats], Floats] | None  # the plan's `own_fitness`

    @cached_property
    def values(self) -> Floats:
        match self.stage.settings.variety:
            case "sharing":
                return leads(self.merit) / self.crowds
            case "novelty":
                return self.novelty
            case _:
                return self.merit

    @cached_property
    def merit(self) -> Floats:
        """Fitness before anything is done to keep variety."""
        if self.own_rule:
            return self.own_rule(self.genes, self.signed_scores if self.signed_pairs is None else self.signed_pairs)
        if self.signed_pairs is not None:
            return fitness_by_front(self.signed_pairs)
        return self.stage.problem.breeding_fitness(self.stage.settings, self.genes, self.signed_scores)

    @cached_property
    def crowds(self) -> Floats:
        return crowds(self.gaps, best_first(self.merit), self.stage.settings.sharing_radius)

    @cached_property
    def gaps(self) -> Floats:
        """How unlike each other's each strategy's genes are."""
        return self.stage.genome.gaps(self.genes, self.genes)

    @cached_property
    def novelty(self) -> Floats:
        known = self.behaviours if self.archive is None else np.concatenate([self.behaviours, self.archive])
        gaps_between = straight_gaps if self.stage.behaviour else self.stage.genome.gaps
        novelties = novelty(gaps_between(self.behaviours, known), self.stage.settings.neighbours)
        return np.where(np.isfinite(self.signed_scores), novelties, -np.inf)


def best_first(values: Floats) -> Ints:
    """Places, with the highest value first. A tie goes to the earlier place."""
    return (-values).argsort(kind="stable")
