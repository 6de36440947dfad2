"""Who becomes a parent.

Each function takes the fitness of the candidates, sorted best first, and works in their ranks. It returns two parents
for each of `count` children, and the pool that each parent came from, which is empty where there are no pools.
"""

import numpy as np
from numpy.random import Generator

from evolution.arrays import Floats, Ints
from evolution.operators import Operator


def pool(rng: Generator, fitness: Floats, count: int, size: int, chance: float) -> tuple[Ints, Ints]:
    """Draw a pool, then walk it from best to worst, taking each with `chance` and the last if none was taken."""
    size = min(size, len(fitness))
    pools = _draw_distinct(rng, len(fitness), size, 2 * count)
    pools.sort(axis=1)
    passed_over = np.minimum(rng.geometric(chance, 2 * count), size) - 1 if chance else size - 1
    parents = pools.take(np.arange(0, pools.size, size) + passed_over)
    return parents.reshape(count, 2), pools.reshape(count, 2, size)


def best(rng: Generator, fitness: Floats, count: int, size: int, chance: float) -> tuple[Ints, Ints]:
    """The best few take turns as first parent, each time with another of them as the second."""
    size = min(size, len(fitness))
    first = np.arange(count) % size
    second = (first + rng.integers(1, max(2, size), count)) % size
    return _without_pools(np.column_stack([first, second]))


def roulette(rng: Generator, fitness: Floats, count: int, size: int, chance: float) -> tuple[Ints, Ints]:
    """A spin of the wheel for each parent."""
    return _without_pools(rng.choice(len(fitness), (count, 2), p=wheel(fitness)))


def wheel(fitness: Floats) -> Floats:
    """Each has a chance in proportion to its fitness, counted up from the worst where some are negative."""
    scored = fitness[np.isfinite(fitness)]
    weights = np.zeros(len(fitness))
    weights[: len(scored)] = scored - scored.min(initial=0)
    if not weights.any():
        weights[: len(scored) or None] = 1
    return weights / weights.sum()


def random(rng: Generator, fitness: Floats, count: int, size: int, chance: float) -> tuple[Ints, Ints]:
    """Anyone, whatever their score."""
    return _without_pools(rng.integers(len(fitness), size=(count, 2)))


def _without_pools(parents: Ints) -> tuple[Ints, Ints]:
    return parents, np.empty((len(parents), 2, 0), int)


def _draw_distinct(rng: Generator, among: int, size: int, count: int) -> Ints:
    """`count` rows of `size` different numbers below `among`, by Floyd's sampling algorithm."""
    choices = np.arange(among - size + 1.0, among + 1)
    drawn = (rng.random((size, count)) * choices[:, None]).astype(np.int16)
    for place in range(1, size):
        row = drawn[place]
        row[(drawn[:place] == row).any(axis=0)] = among - size + place
    return drawn.T.copy()


SELECTIONS = {
    "pool": Operator(pool, "From random pools"),
    "best": Operator(best, "Only the best few"),
    "roulette": Operator(roulette, "Roulette wheel"),
    "random": Operator(random, "At random"),
}
