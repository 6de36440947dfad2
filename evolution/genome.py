"""What a strategy's genes are, and which values evolution may give them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from evolution.arrays import Floats, Ints

# "real" genes are numbers, "bit" genes are 0 or 1, and "order" genes are a permutation of 0, 1, 2, …
Kind = Literal["real", "bit", "order"]


class Gene(NamedTuple):
    name: str
    bounds: tuple[float, float] = (0, 1)  # finite; evolution never leaves them
    start: tuple[float, float] | None = None  # the range of a random strategy, if narrower than the bounds
    step: float = 1  # multiplies the mutation size, for genes whose units differ


class Coordinates(NamedTuple):
    """Other numbers for the same strategies, in which small changes do less harm. They share the genes' ranges."""

    encode: Callable[[Floats], Floats] = np.asarray
    decode: Callable[[Floats], Floats] = np.asarray


PLAIN = Coordinates()


@dataclass(frozen=True)
class Genome:
    genes: tuple[Gene, ...]
    kind: Kind = "real"
    group: int = 1  # this many neighbouring genes cross over as one, like the x and y of a jump
    coordinates: Coordinates = PLAIN  # strategies are drawn, crossed, mutated, averaged and compared in these
    loop: bool = False  # an order in which only neighbours matter, like the stops of a tour

    def __len__(self) -> int:
        return len(self.genes)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(gene.name for gene in self.genes)

    @cached_property
    def bounds(self) -> Floats:
        """Two rows: the lowest and the highest value of each gene."""
        return np.array([gene.bounds for gene in self.genes], float).T.copy()

    @cached_property
    def start(self) -> Floats:
        return np.array([gene.start or gene.bounds for gene in self.genes], float).T.copy()

    @cached_property
    def step(self) -> Floats:
        return np.array([gene.step for gene in self.genes], float)

    def random(self, rng: np.random.Generator, count: int) -> Floats:
        draws = rng.random((count, len(self)))
        if self.kind == "bit":
            return draws.round()
        if self.kind == "order":
            return draws.argsort(axis=1).astype(float)
        low, high = self.start
        return self.confine(self.coordinates.decode(low + (high - low) * draws))

    def mean(self, genes: Floats) -> Floats:
        encode, decode = self.coordinates
        return decode(encode(genes).mean(axis=0, keepdims=True))[0]

    def confine(self, genes: Floats) -> Floats:
        """Reflect stray genes back off their bounds. Clipping would pile them up there."""
        if self.kind != "real":
            return genes
        low, high = self.bounds
        stray = (genes < low) | (genes > high)
        if not np.count_nonzero(stray):
            return genes
        width = high - low
        reflected = high - np.abs((genes - low) % np.where(width, 2 * width, 1) - width)
        return np.where(stray, reflected.clip(low, high), genes)

    def diversity(self, genes: Floats) -> float:
        """How unlike each other the strategies are: about 1 when random, and 0 when all are the same."""
        count, length = genes.shape
        if self.loop:
            return _unshared_joins(genes.astype(int))
        if self.kind == "order":
            shares = np.bincount((genes.astype(int) + length * np.arange(length)).ravel()) / count
            return max(0.0, float(length - shares @ shares) / max(1, length - 1))
        if self.kind == "bit":
            ones = genes.sum(axis=0)
            return 2 * float(np.sqrt(ones * (count - ones)).sum()) / count / length
        genes = self.coordinates.encode(genes)
        # Measured from the first strategy, so that equal genes give exactly 0.
        offsets = genes - genes[0]
        offsets -= offsets.sum(axis=0) / count
        spread = np.sqrt((offsets * offsets).sum(axis=0) / count)
        return float((spread / self._random_spread).sum()) / length

    @cached_property
    def _random_spread(self) -> Floats:
        low, high = self.start
        return np.where(high > low, high - low, 1) / 12**0.5


def _unshared_joins(loops: Ints) -> float:
    """How many pairs of neighbours two of the loops don't share, over how many two random loops wouldn't."""
    count, length = loops.shape
    following = np.roll(loops, -1, axis=1)
    shares = np.bincount((np.minimum(loops, following) * length + np.maximum(loops, following)).ravel()) / count
    shared_by_chance = 2 * length / (length - 1)
    return max(0.0, float(length - shares @ shares) / max(1, length - shared_by_chance))
