"""Where the treasure lies, and the limits that a path must keep to."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from pydantic import field_validator

from evolution.arrays import Floats
from evolution.problems.waves.canvas import LARGEST, Canvas, has_room
from evolution.problems.waves.points import MAX_POINTS, Point, read_points
from evolution.settings import Settings, setting

SAMPLE_POINTS = tuple(
    zip(
        map(float, (40, 105, 170, 230, 300, 370, 430, 505, 570, 640, 700, 765)),
        map(float, (246, 302, 281, 219, 122, 103, 139, 247, 295, 288, 205, 131)),
        strict=True,
    )
)


class Map(NamedTuple):
    """The points as arrays, and the canvas that they lie on."""

    x: Floats
    y: Floats
    canvas: Canvas


class WavesSettings(Settings):
    points: tuple[Point, ...] = setting(
        SAMPLE_POINTS,
        "Treasure",
        "One point a line, x then y, in any units. You can paste two columns from a spreadsheet.",
        max_length=MAX_POINTS,
    )
    canvas: tuple[float, ...] = setting(
        (), "Canvas", "Its left, bottom, right and top edges. Leave this empty to suit the points.", max_length=4
    )
    turn_radius: float = setting(
        20, "Tightest turn", "No bend has a smaller radius than this many pixels; 0 allows any.", between=(0, 10_000)
    )
    stay_on_canvas: bool = setting(
        True, "Stay on the canvas", "The path never leaves it, and a wave is 100 to 1,600 pixels long."
    )
    phase_step: float = setting(
        math.tau / 100, "Sideways step", "Radians that h_shift moves for each step of a mutation.", between=(0, 10)
    )

    @property
    def map(self) -> Map:
        return _lay_out(self.points, self.canvas)

    @field_validator("points", mode="before")
    @classmethod
    def _read_points(cls, value: Any) -> Any:
        if isinstance(value, str):
            return read_points(value)
        if not (isinstance(value, list | tuple) and _are_pairs(value)):
            raise ValueError("Give each point as x and y, such as [[3, 2], [5, 7]], or as text with one point a line")
        if len(value) > MAX_POINTS:
            raise ValueError(f"There can be at most {MAX_POINTS:,} points")
        return value

    @field_validator("points")
    @classmethod
    def _check_points(cls, points: tuple[Point, ...]) -> tuple[Point, ...]:
        too_far = np.flatnonzero(np.abs(_columns(points)).max(axis=0) > LARGEST)
        if len(too_far):
            raise ValueError(f"Point {too_far[0] + 1} is too far out: x and y must be within ±{LARGEST:g}")
        return points

    @field_validator("canvas", mode="before")
    @classmethod
    def _read_canvas(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("canvas")
    @classmethod
    def _check_canvas(cls, edges: tuple[float, ...]) -> tuple[float, ...]:
        if edges and not (len(edges) == 4 and has_room(*edges[::2]) and has_room(*edges[1::2])):
            raise ValueError("Give left, bottom, right and top, with the last two larger, such as 0, 0, 800, 400")
        if max(map(abs, edges), default=0) > 10 * LARGEST:
            raise ValueError(f"The edges must be within ±{10 * LARGEST:g}")
        return edges


def _are_pairs(values: Sequence[Any]) -> bool:
    return set(map(type, values)) <= {list, tuple} and set(map(len, values)) <= {2}


def _columns(points: tuple[Point, ...]) -> Floats:
    """A row of x and a row of y."""
    return np.fromiter(chain.from_iterable(points), float).reshape(-1, 2).T.copy()


@lru_cache(maxsize=32)
def _lay_out(points: tuple[Point, ...], edges: tuple[float, ...]) -> Map:
    x, y = _columns(points)
    return Map(x, y, Canvas(*edges) if edges else Canvas.around(x, y))
