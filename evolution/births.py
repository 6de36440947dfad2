"""The record of how each strategy of a generation came to be."""

from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.operators.crossover import Shares


class Origin(IntEnum):
    RANDOM = 0  # a founder
    CHILD = 1
    ELITE = 2  # carried over unchanged
    KEPT = 3  # the best from before a restart: it stays in view but never breeds, or the restart would be undone
    SUPPLIED = 4  # put in by someone


NOBODY = -1


class Births(NamedTuple):
    """One row for each strategy. Parents and pools are places in the generation before, or NOBODY."""

    origins: Ints
    parents: Ints  # two each; the same one twice for a copy
    pools: Ints  # one for each parent, best first: those ahead of the parent were passed over
    shares: Shares  # the second parent's share in each gene
    steps: Floats  # what mutation added to each gene, before any reflection off a bound

    @classmethod
    def founders(cls, count: int, length: int) -> Self:
        return cls(
            np.zeros(count, np.int8),
            np.full((count, 2), NOBODY, np.int16),
            np.empty((count, 2, 0), np.int16),
            np.zeros((count, length), bool),
            np.zeros((count, length)),
        )

    def rewrite(self, rows: slice, origin: Origin, parents: Ints | int = NOBODY) -> None:
        """Mark some rows as not bred after all."""
        self.origins[rows], self.parents[rows], self.pools[rows] = origin.value, parents, NOBODY
        self.shares[rows] = self.steps[rows] = 0
