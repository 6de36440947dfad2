"""Which parent each gene comes from.

Each function returns, for every gene of every child, the second parent's share in it: 0 is the first parent's gene,
1 is the second's, and ½ is their mean.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from evolution.arrays import Floats
from evolution.operators import Operator

Shares = NDArray[np.bool_] | Floats

BLEND_OVERSHOOT = 0.25


def half(rng: Generator, first: Floats, second: Floats) -> Shares:
    """Half of the genes, chosen at random, from each parent."""
    return rng.random(first.shape).argsort(axis=1) < first.shape[1] // 2


def uniform(rng: Generator, first: Floats, second: Floats) -> Shares:
    """A coin toss for each gene."""
    return rng.integers(2, size=first.shape, dtype=bool)


def one_point(rng: Generator, first: Floats, second: Floats) -> Shares:
    """The first parent's genes up to a random cut, then the second's."""
    count, length = first.shape
    return np.arange(length) >= rng.integers(1, max(2, length), (count, 1))


def pick_or_mean(rng: Generator, first: Floats, second: Floats) -> Shares:
    """Each gene is the first parent's, the second's or their mean."""
    return rng.integers(3, size=first.shape) / 2


def mean(rng: Generator, first: Floats, second: Floats) -> Shares:
    """Halfway between the parents."""
    return np.full(first.shape, 0.5)


def blend(rng: Generator, first: Floats, second: Floats) -> Shares:
    """Each gene lies between the parents' or a little beyond, so that the population doesn't only shrink."""
    return rng.uniform(-BLEND_OVERSHOOT, 1 + BLEND_OVERSHOOT, first.shape)


def cycle(rng: Generator, first: Floats, second: Floats) -> Shares:
    """A coin toss for each set of places in which both parents hold the same values, so an order stays an order."""
    count, length = first.shape
    row = length * np.arange(count)[:, None]
    leader = np.arange(count * length)
    place_in_first = np.empty_like(leader)
    place_in_first[(first.astype(int) + row).ravel()] = leader
    follow = place_in_first[(second.astype(int) + row).ravel()]
    for _ in range(length.bit_length()):  # each pass looks twice as far round the cycle for its lowest place
        leader = np.minimum(leader, leader[follow])
        follow = follow[follow]
    return uniform(rng, first, second).ravel()[leader].reshape(count, length)


def none(rng: Generator, first: Floats, second: Floats) -> Shares:
    """A copy of the first parent."""
    return np.zeros(first.shape, bool)


def mix(first: Floats, second: Floats, shares: Shares) -> Floats:
    """The genes that these shares give. Shares of 0 and 1 copy a gene exactly."""
    from_second = shares.astype(float)
    from_first = 1 - from_second
    from_first *= first  # in place, because making large arrays costs more than the arithmetic
    from_second *= second
    from_first += from_second
    return from_first


CROSSOVERS = {
    "half": Operator(half, "Half from each parent", ("real", "bit")),
    "uniform": Operator(uniform, "A coin toss per gene", ("real", "bit")),
    "one_point": Operator(one_point, "Cut at one point", ("real", "bit")),
    "pick_or_mean": Operator(pick_or_mean, "Either parent's, or their mean", ("real",)),
    "mean": Operator(mean, "The mean of the two", ("real",)),
    "blend": Operator(blend, "A blend of the two", ("real",)),
    "cycle": Operator(cycle, "A coin toss per cycle", ("order",)),
    "none": Operator(none, "None: copy one parent"),
}
