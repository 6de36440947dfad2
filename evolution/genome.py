"""What a strategy's genes are. Each kind of gene is one class, which draws, checks and compares them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from evolution.arrays import Floats, Genes, Ints
from evolution.distances import Distances
from evolution.errors import InputError
from evolution.variety import straight_gaps

Kind = Literal["real", "integer", "bit", "order"]
LARGEST_INTEGER = 10**9


class Gene(NamedTuple):
    name: str
    bounds: tuple[float, float] = (0, 1)  # finite; evolution never leaves them
    start: tuple[float, float] | None = None  # the range of a random strategy, if narrower than the bounds
    step: float = 1  # multiplies the mutation size, for genes whose units differ


class Coordinates(NamedTuple):
    """Other numbers for the same strategies, in which small changes do less harm. They share the genes' ranges."""

    encode: Callable[[Genes], Genes] = np.asarray
    decode: Callable[[Genes], Genes] = np.asarray


PLAIN = Coordinates()


@dataclass(frozen=True)
class Genome:
    """`Genome(genes, "bit")` is a `BitGenome`, and so on. Arrays of genes have a row for each strategy."""

    genes: tuple[Gene, ...]
    kind: Kind = "real"
    group: int = 1  # this many neighbouring genes cross over as one, like the x and y of a jump
    coordinates: Coordinates = PLAIN  # reals are drawn, crossed, mutated, averaged and compared in these
    loop: bool = False  # an order in which only neighbours matter, like the stops of a tour
    alphabet: str = ""  # of a text: each gene is a letter's place in it
    distances: Distances | None = None  # between a loop's values, if a shorter loop is what the problem wants

    continuous: ClassVar[bool] = False  # whether genes are amounts to plot and average, or choices to count

    def __new__(cls, genes: tuple[Gene, ...] = (), kind: Kind = "real", *others: Any, **named: Any) -> "Genome":
        if kind not in KINDS:
            raise InputError(f"There are no genes of the kind {kind!r}. Choose from: {', '.join(KINDS)}.")
        return object.__new__(KINDS[kind] if cls is Genome else cls)

    def __post_init__(self) -> None:
        if not self.genes or len(self.genes) % self.group:
            raise InputError(f"A genome needs at least one gene, and a whole number of groups of {self.group}.")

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

    @property
    def dtype(self) -> type[np.number]:
        """The smallest type that holds these genes. They are bred and stored in it, and scored as floats."""
        raise NotImplementedError

    def random(self, rng: Generator, count: int) -> Floats:
        raise NotImplementedError

    def check(self, genes: Genes) -> None:
        """Refuse genes that evolution could not have made."""
        raise NotImplementedError

    def diversity(self, genes: Floats) -> float:
        """How unlike each other the strategies are: about 1 when random, and 0 when all are the same."""
        raise NotImplementedError

    def gaps(self, genes: Floats, others: Floats) -> Floats:
        """How unlike each of the others each strategy is, from 0 to 1: here, the share of its genes that differ."""
        differing = np.zeros((len(genes), len(others)), np.min_scalar_type(len(self)))  # small types are far quicker
        columns, other_columns = (np.ascontiguousarray(each.T, self.dtype) for each in (genes, others))
        for gene, other_gene in zip(columns, other_columns, strict=True):
            differing += gene[:, None] != other_gene
        return differing / len(self)

    def has_genes_of(self, other: "Genome") -> bool:
        """Whether a population can pass from one to the other. Bounds may differ, since genes are kept within them."""
        return (self.names, self.alphabet) == (other.names, other.alphabet)

    def check_one(self, genes: Floats | tuple[float, ...]) -> None:
        """For a strategy from outside. Clipping its genes would silently change it."""
        if len(genes) != len(self):
            raise InputError(f"This strategy has {len(genes)} genes, and this process needs {len(self)}.")
        self.check(np.array([genes]))

    def confine(self, genes: Genes) -> Floats:
        """A copy in which every gene is within its bounds."""
        return genes.astype(float)

    def as_values(self, genes: Genes) -> Genes:
        """A copy as people write them: whole numbers have no decimal point."""
        return genes.astype(int)


class RealGenome(Genome):
    """Any numbers within their bounds."""

    continuous = True

    @property
    def dtype(self) -> type[np.number]:
        return np.float64

    def random(self, rng: Generator, count: int) -> Floats:
        low, high = self.start
        return self.confine(self.coordinates.decode(low + (high - low) * rng.random((count, len(self)))))

    def check(self, genes: Genes) -> None:
        low, high = self.bounds
        for row, place in np.argwhere(~((low <= genes) & (genes <= high)))[:1]:
            limits = f"evolution keeps it between {low[place]:g} and {high[place]:g}"
            raise InputError(f"The gene {self.names[place]!r} is {genes[row, place]:g}, and {limits}.")

    def diversity(self, genes: Floats) -> float:
        count, length = genes.shape
        genes = self.coordinates.encode(genes)
        # Measured from the first strategy, so that equal genes give exactly 0.
        offsets = genes - genes[0]
        offsets -= offsets.sum(axis=0) / count
        spread = np.sqrt((offsets * offsets).sum(axis=0) / count)
        return float((spread / self._random_spread).sum()) / length

    def gaps(self, genes: Floats, others: Floats) -> Floats:
        """The root mean square of the genes' differences, each as a share of the range of a random strategy's."""
        low, high = self.start
        scale = np.where(high > low, high - low, 1) * len(self) ** 0.5
        return straight_gaps(self.coordinates.encode(genes) / scale, self.coordinates.encode(others) / scale)

    def confine(self, genes: Genes) -> Floats:
        """Stray genes are reflected back off their bounds. Clipping would pile them up there."""
        low, high = self.bounds
        stray = (genes < low) | (genes > high)
        if not np.count_nonzero(stray):
            return genes.astype(float)
        width = high - low
        reflected = high - np.abs((genes - low) % np.where(width, 2 * width, 1) - width)
        return np.where(stray, reflected.clip(low, high), genes)

    def as_values(self, genes: Genes) -> Genes:
        return genes.astype(float)

    def mean(self, genes: Floats) -> Floats:
        encode, decode = self.coordinates
        return decode(encode(genes).mean(axis=0, keepdims=True))[0]

    @cached_property
    def _random_spread(self) -> Floats:
        low, high = self.start
        return np.where(high > low, high - low, 1) / 12**0.5


class IntegerGenome(RealGenome):
    """Whole numbers within their bounds, both of which are included."""

    def __post_init__(self) -> None:
        super().__post_init__()
        ends = np.concatenate([self.bounds, self.start])
        if (ends != ends.round()).any() or np.abs(ends).max() > LARGEST_INTEGER:
            raise InputError(f"The bounds of an integer gene must be whole numbers within ±{LARGEST_INTEGER:,}.")

    @property
    def dtype(self) -> type[np.number]:
        return np.int64

    def random(self, rng: Generator, count: int) -> Floats:
        low, high = self.start.astype(int)
        return rng.integers(low, high, (count, len(self)), endpoint=True).astype(float)

    def check(self, genes: Genes) -> None:
        super().check(genes)
        if (genes != genes.round()).any():
            raise InputError("These genes must be whole numbers.")

    def as_values(self, genes: Genes) -> Genes:
        return genes.astype(int)

    def mean(self, genes: Floats) -> Floats:
        return super().mean(genes).round()

    @cached_property
    def _random_spread(self) -> Floats:
        low, high = self.start
        return np.sqrt(np.maximum((high - low + 1) ** 2 - 1, 1) / 12)


class TextGenome(IntegerGenome):
    """Letters, held as whole numbers. No two are more alike than any others."""

    gaps = Genome.gaps

    def diversity(self, genes: Floats) -> float:
        """The chance that two strategies differ in a place, over that of two random ones."""
        letters = len(self.alphabet)
        shared = _shared_by_two(genes.astype(int) + letters * np.arange(len(self)))
        return max(0.0, 1 - shared / len(self)) / (1 - 1 / letters)


class BitGenome(Genome):
    """Each gene is 0 or 1."""

    @property
    def dtype(self) -> type[np.number]:
        return np.int8

    def random(self, rng: Generator, count: int) -> Floats:
        return rng.random((count, len(self))).round()

    def check(self, genes: Genes) -> None:
        if not ((genes == 0) | (genes == 1)).all():
            raise InputError("These genes must each be 0 or 1.")

    def diversity(self, genes: Floats) -> float:
        count, length = genes.shape
        ones = genes.sum(axis=0)
        return 2 * float(np.sqrt(ones * (count - ones)).sum()) / count / length


class OrderGenome(Genome):
    """A permutation: the genes are 0, 1, 2, … in some order."""

    @property
    def dtype(self) -> type[np.number]:
        return np.int8 if len(self) <= 128 else np.int16 if len(self) <= 2**15 else np.int32

    def random(self, rng: Generator, count: int) -> Floats:
        return rng.random((count, len(self))).argsort(axis=1).astype(float)

    def check(self, genes: Genes) -> None:
        if (np.sort(genes) != np.arange(len(self))).any():
            raise InputError("These genes must use each value once.")

    def gaps(self, genes: Floats, others: Floats) -> Floats:
        """For a loop, the share of its joins that the other lacks, whichever way round either goes."""
        if not self.loop:
            return super().gaps(genes, others)
        following = _following(genes)
        onwards, backwards = (
            super(OrderGenome, self).gaps(following, _following(each)) for each in (others, others[:, ::-1])
        )
        return np.maximum(0, onwards + backwards - 1)

    def diversity(self, genes: Floats) -> float:
        """What two of the strategies don't share, over what two random ones wouldn't: places, or a loop's joins."""
        length, values = genes.shape[1], genes.astype(int)
        if self.loop:
            following = np.roll(values, -1, axis=1)
            features = np.minimum(values, following) * length + np.maximum(values, following)
            shared_by_chance = 2 * length / (length - 1)
        else:
            features, shared_by_chance = values + length * np.arange(length), 1
        return max(0.0, (length - _shared_by_two(features)) / max(1, length - shared_by_chance))


def _shared_by_two(features: Ints) -> float:
    """How many features two random rows share, on average. In whole numbers, the sum is the same on every computer."""
    counts = np.bincount(features.ravel())
    return int(counts @ counts) / len(features) ** 2


def _following(loops: Floats) -> Floats:
    """In each loop, the value that comes after 0, the one after 1, and so on."""
    return np.take_along_axis(np.roll(loops, -1, axis=1), loops.argsort(axis=1), axis=1)


KINDS: dict[Kind, type[Genome]] = {"real": RealGenome, "integer": IntegerGenome, "bit": BitGenome, "order": OrderGenome}
