"""How far apart the values of a loop are, for operators that prefer short joins."""

from functools import cached_property

import numpy as np

from evolution.arrays import Ints

NEIGHBOURS = 10


class Distances:
    def __init__(self, between: Ints) -> None:
        self.between = between  # whole numbers, the same in both directions

    @cached_property
    def nearest(self) -> Ints:
        """For each value, the few others that are nearest to it, the nearest first."""
        count = len(self.between)
        kept = min(NEIGHBOURS, count - 1)
        keys = self.between * count + np.arange(count)  # each holds its value, and the lower of two wins a tie
        np.fill_diagonal(keys, keys.max() + 1)
        keys.partition(kept - 1)
        return np.sort(keys[:, :kept]) % count
