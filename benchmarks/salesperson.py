"""How close the default preset comes to the shortest tour. Run: python -m benchmarks.salesperson"""

import time
from typing import Any

import numpy as np

from evolution import Plan, evolve
from evolution.problems.salesperson.maps import make_map

SEEDS = range(20)
CLOSE = 0.02
SEARCHES = 300


def untangle(distances: np.ndarray, tour: np.ndarray) -> float:
    """2-opt: make the best of all reversals until none helps, and give the length."""
    while True:
        following = np.roll(tour, -1)
        legs = distances[tour, following]
        new_legs = distances[np.ix_(tour, tour)] + distances[np.ix_(following, following)]
        savings = np.triu(legs[:, None] + legs - new_legs, 2)
        first, last = np.unravel_index(savings.argmax(), savings.shape)
        if savings[first, last] < 1e-9:
            return float(legs.sum())
        tour[first + 1 : last + 1] = tour[last:first:-1].copy()


def best_known(shape: str, cities: int, map_seed: int) -> float:
    """The shortest tour, or else the best that many searches find without the engine."""
    places, _, shortest = make_map(shape, cities, map_seed)
    distances, rng = np.linalg.norm(places[:, None] - places, axis=2), np.random.default_rng(0)
    return shortest or min(untangle(distances, rng.permutation(cities)) for _ in range(SEARCHES))


def evolved(seed: int, generations: int | None = None, **settings: Any) -> float:
    plan = Plan.create("salesperson", settings=settings, seed=seed)
    return min(each.population.scores.min() for each in evolve(plan, generations or plan.default_generations))


def main() -> None:
    for shape in ("scattered", "circle", "grid"):
        bests = [best_known(shape, 30, 1000 + seed) for seed in SEEDS]
        start = time.process_time()
        excess = np.array([evolved(seed, map=shape, map_seed=1000 + seed) for seed in SEEDS]) / bests - 1
        print(
            f"{shape:9}: {(excess <= CLOSE).sum()} of {len(SEEDS)} within {CLOSE:.0%}, {excess.max():.1%} over at "
            f"worst, {(time.process_time() - start) / len(SEEDS):.2f} s of CPU each"
        )


if __name__ == "__main__":
    main()
