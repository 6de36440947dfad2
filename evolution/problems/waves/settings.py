"""Where the treasure lies, and the limits that a path must keep to."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple, Self, cast

import numpy as np
from pydantic import (
    ModelWrapValidatorHandler,
    PrivateAttr,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import InitErrorDetails

from evolution.arrays import Floats
from evolution.errors import InputError
from evolution.problems.waves.canvas import GAME_MAP, LARGEST, Canvas, has_room
from evolution.problems.waves.points import MAX_POINTS, Point, has_column, read_first_date, read_points, write_points
from evolution.settings import Settings, setting
from evolution.tables import DATE_ORDERS, DECIMAL_MARKS, MAX_NAME, Notation

GAME_TURN_RADIUS = 20
YES_OR_NO = TypeAdapter(bool)
SAMPLE_POINTS = tuple(
    zip(
        map(float, (40, 105, 170, 230, 300, 370, 430, 505, 570, 640, 700, 765)),
        map(float, (246, 302, 281, 219, 122, 103, 139, 247, 295, 288, 205, 131)),
        strict=True,
    )
)


class PlacedPoints(NamedTuple):
    """The points as arrays, and the canvas that they lie on."""

    x: Floats
    y: Floats
    canvas: Canvas
    anchor: float  # the x at which an evolving wave's phase is measured


class WavesSettings(Settings):
    """The declared defaults are the game's rules, which a file means by saying nothing. Presets choose others."""

    points: tuple[Point, ...] = setting(
        SAMPLE_POINTS,
        "Points",
        "One point a line, x then y, in any units. Or paste columns from a spreadsheet: x may be dates.",
        max_length=MAX_POINTS,
    )
    x_column: str = setting("", "Column of x", "Its heading or number, if it isn't the first.", max_length=MAX_NAME)
    y_column: str = setting("", "Column of y", "Its heading or number, if it isn't the next.", max_length=MAX_NAME)
    date_order: str = setting("auto", "Order of dates", "For dates that could be read both ways.", options=DATE_ORDERS)
    decimal_mark: str = setting(
        "auto", "Decimal mark", "For numbers that could be read both ways.", options=DECIMAL_MARKS
    )
    first_date: str = setting(
        "", "First date", "The date or time at x = 0, if x counts days. Pasted dates fill this in.", max_length=40
    )
    treat_as: str = setting(
        "treasure",
        "Treat the points as",
        "Treasure keeps to the game's limits. Data may be in any units, and have many crests.",
        options={"auto": "Treasure if on the map", "treasure": "Treasure", "data": "Data"},
    )
    canvas: tuple[float, ...] = setting(
        (), "Canvas", "Its left, bottom, right and top edges. Leave this empty to suit the points.", max_length=4
    )
    turn_radius: float | None = setting(
        GAME_TURN_RADIUS,
        "Tightest turn",
        "No bend has a smaller radius than this many pixels; 0 allows any. Empty is 20 for treasure and 0 for data.",
        between=(0, 10_000),
    )
    stay_on_canvas: bool | Literal["auto"] = setting(
        True,
        "Stay on the canvas",
        "The path never leaves it. Among treasure, a wave is then 100 to 1,600 pixels long.",
        named={"auto": "Only among treasure", "true": "Yes", "false": "No"},
    )
    phase_step: float = setting(
        math.tau / 100,
        "Sideways step",
        "Among treasure, radians that h_shift moves for each step of a mutation.",
        between=(0, 10),
    )

    _left_out: str = PrivateAttr("")

    @property
    def is_treasure(self) -> bool:
        if self.treat_as == "auto":
            return self.canvas == GAME_MAP or self.points in (SAMPLE_POINTS, ())
        return self.treat_as == "treasure"

    @property
    def tightest_turn(self) -> float:
        if self.turn_radius is None:
            return GAME_TURN_RADIUS if self.is_treasure else 0
        return self.turn_radius

    @property
    def keeps_to_canvas(self) -> bool:
        return self.is_treasure if self.stay_on_canvas == "auto" else self.stay_on_canvas

    @property
    def map(self) -> PlacedPoints:
        return _lay_out(self.points, self.canvas, self.is_treasure)

    @property
    def left_out(self) -> str:
        return self._left_out

    def as_typed(self, name: str) -> str:
        if name == "points":
            return write_points(self.points, self.x_column, self.y_column, self.first_date)
        if (name, self.canvas) == ("canvas", ()) or (name, self.turn_radius) == ("turn_radius", None):
            return ""
        return super().as_typed(name)

    def edited(self, given: Mapping[str, Any]) -> Self:
        """The old table's headings stay only if the new one has them too."""
        values = dict(given)
        if isinstance(text := given.get("points"), str):
            for name in ("x_column", "y_column"):
                heading = getattr(self, name)
                if heading and given.get(name, heading) == heading and not has_column(text, heading):
                    values[name] = ""
        return super().edited(values)

    @model_validator(mode="wrap")
    @classmethod
    def _read_table(cls, values: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Text gives the points, and with them the names of their columns and their first date."""
        if not (isinstance(values, dict) and isinstance(values.get("points"), str)):
            return validate(values)
        asked = validate(values | {"points": ()})
        notation = Notation(asked.date_order, asked.decimal_mark)
        try:
            reading = read_points(values["points"], asked.x_column, asked.y_column, notation)
        except InputError as error:
            fault = {"type": "value_error", "loc": ("points",), "input": "", "ctx": {"error": error}}
            raise ValidationError.from_exception_data(cls.__name__, [cast(InitErrorDetails, fault)]) from None
        settings = validate(values | reading.settings)
        settings._left_out = reading.left_out
        return settings

    @field_validator("turn_radius", mode="wrap")
    @classmethod
    def _allow_empty(cls, value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        return None if value in (None, "") else validate(value)

    @field_validator("stay_on_canvas", mode="before")
    @classmethod
    def _allow_auto(cls, value: Any) -> Any:
        return value if value == "auto" else YES_OR_NO.validate_python(value)

    @field_validator("first_date")
    @classmethod
    def _check_first_date(cls, text: str) -> str:
        if text:
            read_first_date(text)
        return text

    @field_validator("points", mode="before")
    @classmethod
    def _check_pairs(cls, value: Any) -> Any:
        value = value.tolist() if isinstance(value, np.ndarray) else value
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
        return _first_equal_to(points)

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
def _first_equal_to(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """One object for equal points, so that finding their layout doesn't compare them one by one each time."""
    return points


@lru_cache(maxsize=32)
def _lay_out(points: tuple[Point, ...], edges: tuple[float, ...], is_treasure: bool) -> PlacedPoints:
    x, y = _columns(points)
    if is_treasure:
        canvas = Canvas(*edges) if edges else Canvas.around_treasure(x, y)
        return PlacedPoints(x, y, canvas, anchor=min(max(0.0, canvas.left), canvas.right))
    around = Canvas.around_data(x, y)
    return PlacedPoints(x, y, Canvas(*edges) if edges else around, anchor=(around.left + around.right) / 2)
