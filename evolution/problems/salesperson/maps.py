"""Where the cities are. Every map fits the same field, measured in kilometres with y pointing down."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from evolution.arrays import Floats, Ints

WIDTH, HEIGHT = FIELD = (200, 100)
PLOTS_PER_CITY = 4


class Map(NamedTuple):
    cities: Floats  # a row of x and y for each
    metres: Ints  # between any two. Whole numbers add up exactly, so a loop is as long from any start, either way round
    shortest: float | None  # the length of the best tour, if the shape gives it away


@lru_cache(maxsize=32)
def make_map(shape: str, count: int, seed: int) -> Map:
    if shape == "circle":
        return _circle(count)
    return _grid(count) if shape == "grid" else _scattered(count, seed)


def _scattered(count: int, seed: int) -> Map:
    """Each city has a plot of land to itself, so that no two are drawn on top of each other."""
    rng = np.random.default_rng(seed)
    rows = math.ceil(math.sqrt(PLOTS_PER_CITY * count * HEIGHT / WIDTH))
    plots = np.sort(rng.choice(rows * (rows * WIDTH // HEIGHT), count, replace=False))
    cities = (np.column_stack(np.divmod(plots, rows)) + rng.uniform(0.2, 0.8, (count, 2))) * HEIGHT / rows
    return Map(cities, _metres_between(cities), None)


def _circle(count: int) -> Map:
    """The shortest tour goes round the rim."""
    angles = np.linspace(0, math.tau, count, endpoint=False)
    cities = (FIELD + HEIGHT * np.column_stack([np.sin(angles), -np.cos(angles)])) / 2
    metres = _metres_between(cities)
    return Map(cities, metres, count * metres.item(0, 1) / 1000)


def _grid(count: int) -> Map:
    """With an even number of columns, a tour can snake from neighbour to neighbour. An odd city costs one diagonal."""
    columns = 2 * int(math.sqrt(1.6 * count) / 2)
    down, across = np.divmod(np.arange(count), columns)
    corner = np.array([across.max(), down.max()])
    cities = np.divide(FIELD, 2) + (np.column_stack([across, down]) - corner / 2) * min(FIELD / corner)
    metres = _metres_between(cities)
    side, diagonal = metres.item(0, 1), metres.item(0, columns + 1)
    return Map(cities, metres, ((count - 1) * side + (diagonal if count % 2 else side)) / 1000)


def _metres_between(cities: Floats) -> Ints:
    return (1000 * np.linalg.norm(cities[:, None] - cities, axis=2)).round().astype(np.int64)
