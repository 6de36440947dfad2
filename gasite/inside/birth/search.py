"""What a local search did to a child after its mutation."""

import numpy as np

from evolution.arrays import Floats
from evolution.strategy import Strategy
from gasite.inside.birth.record import BirthRecord
from gasite.inside.birth.tables import GeneRow, GeneTable


class SearchStep:
    def __init__(self, record: BirthRecord) -> None:
        self.record, self.before, self.after = record, record.unsearched, record.retelling.mutated
        known = set(_joins(self.before))
        self.new = np.array([join not in known for join in _joins(self.after)])

    @property
    def count(self) -> int:
        """Of the joins that it replaced."""
        return int(self.new.sum())

    @property
    def loops(self) -> list[tuple[str, Strategy, float]]:
        """The child before and after, each with its plain score."""
        population = self.record.population
        both = [population.plan.strategy(population.number, genes) for genes in (self.before, self.after)]
        scores = [each.problem.replay(each.settings, each.genes, 0)["score"] for each in both]
        return list(zip(["Before", "After"], both, scores, strict=True))

    @property
    def unit(self) -> str:
        stage = self.record.stage
        return stage.problem.unit(stage.settings)

    @property
    def tables(self) -> list[GeneTable]:
        layout = self.record.layout
        before, after = layout.texts(self.before, self.after)
        return layout.tables([GeneRow("Before", before), GeneRow("After", after, np.where(self.new, "changed", ""))])


def _joins(loop: Floats) -> list[frozenset[float]]:
    """Each gene's join to the one before it."""
    return list(map(frozenset, zip(np.roll(loop, 1).tolist(), loop.tolist(), strict=True)))
