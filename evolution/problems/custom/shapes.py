"""What a script's `draw` may return, checked and turned into SVG elements. It can write no markup of its own."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from evolution.errors import InputError, in_brief, suggest
from evolution.typed_values import UNSTORABLE

MAX_SHAPES = 2_000
MAX_CORNERS = 10_000  # of all the shapes together
MAX_LABEL = 200  # characters
FARTHEST = 1e12
SIDE = 1_000  # a picture is scaled so that its longer side is this long
LINE_WIDTH = 8  # in those units, for a line that gives none
LETTER_WIDTH = 0.6  # of a label's size

# Pictures stand on a dark stage in both themes. A whole number counts through the first ten.
COLOURS = {
    "green": "#55dba9",
    "blue": "#7fb0ff",
    "yellow": "#f7ce55",
    "purple": "#b89cff",
    "orange": "#f7a057",
    "cyan": "#5ccfe6",
    "pink": "#f08fdd",
    "lime": "#a3d468",
    "brown": "#c08a66",
    "red": "#ff6b6b",
    "white": "#f2f6f4",
    "grey": "#7d8f98",
    "gray": "#7d8f98",
    "black": "#0a1013",
}
PALETTE = list(COLOURS.values())[:10]

# These run in the sandbox, before the script. They take either spelling of colour.
FUNCTIONS = """
def rect(x, y, width, height, colour="green", opacity=1, color=None):
    return {"rect": [x, y, width, height, colour if color is None else color, opacity]}
def circle(x, y, radius, colour="green", opacity=1, color=None):
    return {"circle": [x, y, radius, colour if color is None else color, opacity]}
def line(x1, y1, x2, y2, colour="green", width=None, opacity=1, color=None):
    return {"line": [x1, y1, x2, y2, width, colour if color is None else color, opacity]}
def polygon(points, colour="green", opacity=1, color=None):
    return {"polygon": [list(points), colour if color is None else color, opacity]}
def label(x, y, words, colour="white", size=1, opacity=1, color=None):
    return {"label": [x, y, str(words), size, colour if color is None else color, opacity]}
"""

Point = tuple[float, float]


class Element(NamedTuple):
    tag: str
    attributes: dict[str, Any]
    text: str = ""


class Picture(NamedTuple):
    width: float
    height: float
    elements: list[Element]


class Frame(NamedTuple):
    """Takes the script's units to the picture's."""

    left: float
    top: float
    scale: float

    def length(self, length: float) -> float:
        return round(length * self.scale, 1)

    def place(self, point: Point) -> Point:
        return self.length(point[0] - self.left), self.length(point[1] - self.top)

    def path(self, points: list[Point]) -> str:
        return "M" + " ".join(f"{x:g},{y:g}" for x, y in map(self.place, points))


class Shape(NamedTuple):
    corners: list[Point]  # it lies within these
    element: Callable[[Frame], Element]


def shades(stops: list[str], count: int) -> list[str]:
    """Colours that run evenly through the stops."""
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    mixed = [np.interp(np.linspace(0, len(stops) - 1, count), range(len(stops)), each) for each in channels]
    return [f"#{bytes(levels).hex()}" for levels in np.array(mixed).T.round().astype(int).tolist()]


def read_drawing(drawn: Any) -> Picture:
    """A list of shapes, or a text, as a picture that just holds them."""
    if isinstance(drawn, str):
        drawn = list(_lines_of(drawn))
    if isinstance(drawn, dict):
        drawn = [drawn]
    if not isinstance(drawn, list | tuple):
        raise InputError(f"draw must return a list of shapes, or a text. It returned {in_brief(drawn)}.")
    if len(drawn) > MAX_SHAPES:
        raise InputError(f"draw returned {len(drawn):,} shapes or lines, and the most is {MAX_SHAPES:,}.")
    shapes, corners = [], []
    for number, each in enumerate(drawn, 1):
        shapes.append(_read_shape(number, each))
        corners += shapes[-1].corners
        if len(corners) > MAX_CORNERS:
            raise InputError(f"The shapes that draw returned have more than {MAX_CORNERS:,} corners.")
    across, down = zip(*(corners or [(0, 0)]), strict=True)
    width, height = max(across) - min(across), max(down) - min(down)
    frame = Frame(min(across), min(down), SIDE / max(width, height, 1 / FARTHEST))
    return Picture(frame.length(width), frame.length(height), [shape.element(frame) for shape in shapes])


def _lines_of(text: str) -> Iterator[dict[str, list[Any]]]:
    """Labels that start at the same left edge."""
    for row, words in enumerate(text.expandtabs().splitlines()[: MAX_SHAPES + 1]):
        yield {"label": [LETTER_WIDTH * len(words) / 2, 1.2 * row, words, 1, "white", 1]}


def _read_shape(number: int, drawn: Any) -> Shape:
    kind, parts = next(iter(drawn.items()), (None, None)) if isinstance(drawn, dict) else (None, None)
    if kind not in READERS or not isinstance(parts, list) or len(parts) != READERS[kind][1] + 2:
        advice = "Make each with rect, circle, line, polygon or label, and put them all in one list."
        raise InputError(f"Shape {number:,} from draw is no shape: it is {in_brief(drawn)}. {advice}")
    *measures, colour, opacity = parts
    try:
        paint = {"stroke" if kind == "line" else "fill": _colour(colour)}
        if (opacity := _number("opacity", opacity)) < 1:
            paint["opacity"] = f"{max(opacity, 0):.2f}"
        return READERS[kind][0](paint, *measures)
    except InputError as error:
        raise InputError(f"Shape {number:,} from draw is a {kind}. {error}") from None


def _rect(paint: dict[str, str], x: Any, y: Any, width: Any, height: Any) -> Shape:
    left, top = _point(x, y)
    right, bottom = left + _number("width", width), top + _number("height", height)
    return _filled(paint, [(left, top), (right, top), (right, bottom), (left, bottom)])


def _polygon(paint: dict[str, str], points: Any) -> Shape:
    if not isinstance(points, list) or not all(isinstance(each, list | tuple) and len(each) == 2 for each in points):
        raise InputError("Its points must be a list of pairs, such as [(0, 0), (4, 0), (2, 3)].")
    return _filled(paint, [_point(*each) for each in points[: MAX_CORNERS + 1]])


def _filled(paint: dict[str, str], corners: list[Point]) -> Shape:
    return Shape(corners, lambda frame: Element("path", {"d": f"{frame.path(corners)}z" if corners else "", **paint}))


def _circle(paint: dict[str, str], x: Any, y: Any, radius: Any) -> Shape:
    centre, radius = _point(x, y), _size("radius", radius)

    def element(frame: Frame) -> Element:
        across, down = frame.place(centre)
        return Element("circle", {"cx": across, "cy": down, "r": frame.length(radius), **paint})

    return Shape(_around(centre, radius, radius), element)


def _line(paint: dict[str, str], x1: Any, y1: Any, x2: Any, y2: Any, width: Any) -> Shape:
    ends, width = [_point(x1, y1), _point(x2, y2)], 0 if width is None else _size("width", width)

    def element(frame: Frame) -> Element:
        return Element("path", {"d": frame.path(ends), "stroke-width": frame.length(width) or LINE_WIDTH, **paint})

    return Shape([corner for end in ends for corner in _around(end, width / 2, width / 2)], element)


def _label(paint: dict[str, str], x: Any, y: Any, words: Any, size: Any) -> Shape:
    centre, size = _point(x, y), _size("size", size)
    if not isinstance(words, str) or len(words) > MAX_LABEL:
        raise InputError(f"Its words must be a text of at most {MAX_LABEL} characters.")

    def element(frame: Frame) -> Element:
        across, down = frame.place(centre)
        attributes = {"x": across, "y": down, "font-size": frame.length(size), **paint}
        return Element("text", attributes, UNSTORABLE.sub("?", words))

    return Shape(_around(centre, LETTER_WIDTH * size * len(words) / 2, size / 2), element)


# Each with the number of its measures.
READERS: dict[Any, tuple[Callable[..., Shape], int]] = {
    "rect": (_rect, 4),
    "circle": (_circle, 3),
    "line": (_line, 5),
    "polygon": (_polygon, 1),
    "label": (_label, 4),
}


def _around(centre: Point, across: float, down: float) -> list[Point]:
    return [(centre[0] - across, centre[1] - down), (centre[0] + across, centre[1] + down)]


def _point(x: Any, y: Any) -> Point:
    return _number("x", x), _number("y", y)


def _number(name: str, value: Any) -> float:
    if not isinstance(value, int | float) or not abs(value) <= FARTHEST:
        shown = "too large" if isinstance(value, int) else "None" if value is None else in_brief(value)
        raise InputError(f"Its {name} must be a number within ±10¹², and is {shown}.")
    return float(value)


def _size(name: str, value: Any) -> float:
    if (size := _number(name, value)) < 0:
        raise InputError(f"Its {name} can't be negative, and is {size:g}.")
    return size


def _colour(colour: Any) -> str:
    if isinstance(colour, int):
        return PALETTE[colour % len(PALETTE)]
    if isinstance(colour, list | tuple) and len(colour) == 3:
        levels = (_number("red, green or blue", level) for level in colour)
        return "#" + "".join(f"{min(255, max(0, math.floor(level))):02x}" for level in levels)
    if not isinstance(colour, str):
        raise InputError('Its colour must be a name, "#rrggbb", a whole number, or (red, green, blue) from 0 to 255.')
    if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
        return colour
    if colour.lower() not in COLOURS:
        raise InputError(f"There is no colour called {colour[:30]!r}. {suggest(colour[:30], COLOURS)}")
    return COLOURS[colour.lower()]
