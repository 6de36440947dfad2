"""Places as text: a table or a TSPLIB file."""

import csv
import io
import re

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, ValidationError

from evolution.errors import InputError
from evolution.problems.salesperson.places import MAX_CITIES, RULES, Places
from evolution.problems.salesperson.tsplib import is_tsplib, read_tsplib, write_tsplib
from evolution.tables import Column, Notation, Selection, Table, read_table, write_numbers

MAX_CHARACTERS = 6_000_000  # room for every distance between a thousand cities
LONGEST_NAME = 80
LONGITUDE = ("longitude", "lon", "long", "lng")
LATITUDE = ("latitude", "lat")
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
NAME = ("name", "city", "place", "town", "label")


class Edited(BaseModel):
    """Places as a page has left them."""

    rule: str
    points: list[tuple[float, float]]
    names: tuple[str, ...] = ()


def read_places(text: str, decimal_mark: str) -> Places:
    if is_tsplib(text):
        return read_tsplib(text)
    table = read_table(text, MAX_CITIES, Notation(decimal_mark=decimal_mark))
    x, y, rule = choose_columns(table)
    return places_in(table, table.select(x, y), rule)


def choose_columns(table: Table) -> tuple[Column, Column, str]:
    """The columns of x and y, and the name of the rule that their headings call for."""
    east, north = _angles(table, LONGITUDE), _angles(table, LATITUDE)
    if east and north:
        return east, north, "globe"
    x, y = table.headed("x"), table.headed("y")
    if x and y:
        return x, y, "km" if x.name.endswith("(km)") and y.name.endswith("(km)") else "plane"
    numbers = [column for column in table.columns if column.kind == "number"]
    if len(numbers) == 3 and _counts_rows(table, numbers[0]):
        numbers = numbers[1:]
    if len(numbers) != 2 or east or north:
        raise InputError("Head two columns of numbers x and y, or latitude and longitude.")
    return numbers[0], numbers[1], "plane"


def places_in(table: Table, selection: Selection, rule: str) -> Places:
    for column in selection.columns:
        if column.kind != "number":
            raise InputError(f"{column.title} should hold plain numbers, such as 52.52 or -13.4.")
    texts = (column for column in table.columns if column.kind == "text")
    named_by = next(filter(None, map(table.headed, NAME)), None) or next(texts, None)
    names = tuple(row.cell(named_by.place)[:LONGEST_NAME] for row in selection.rows) if named_by else ()
    x, y = selection.columns
    guessed = rule == "plane" and x.name and not table.headed("x")
    notes = [f"x is {x.title} and y is {y.title}." if guessed else "", selection.passed_over_in_words]
    return Places(RULES[rule], np.column_stack(selection.values), names, left_out=" ".join(filter(None, notes)))


def write_places(places: Places) -> str:
    """Text that reads back as the same places."""
    if not places.rule.headings:
        return write_tsplib(places)
    columns = [write_numbers(each) for each in places.points.T.tolist()]
    headings = [*places.rule.headings, *(["name"] if places.names else [])]
    text = io.StringIO()
    rows = zip(*columns, *([places.names] if places.names else []), strict=True)
    csv.writer(text, lineterminator="\n").writerows([headings, *rows])
    return text.getvalue().strip("\n")


def write_pairs(pairs: ArrayLike) -> str:
    """A list or an array of x and y."""
    try:
        points = np.array(pairs, float).reshape(np.shape(pairs)[0], 2)
    except (TypeError, ValueError):
        raise InputError("Give each place as x and y, such as [[3, 2], [5, 7], …], or give a table as text.") from None
    return write_places(Places(RULES["plane"], points))


def write_edited(json: str) -> str:
    try:
        edited = Edited.model_validate_json(json)
    except ValidationError:
        raise InputError("Give a table of places, or a TSPLIB file's text.") from None
    if edited.rule not in RULES.keys() - {"EXPLICIT"} or len(edited.names) not in (0, len(edited.points)):
        raise InputError("These places can't be moved.")
    return write_places(Places(RULES[edited.rule], np.array(edited.points), edited.names))


def _angles(table: Table, names: tuple[str, ...]) -> Column | None:
    """The column with such a heading, or else the only one with such a word, as in lat_deg or decimalLatitude."""
    numbers = (column for column in table.columns if column.kind == "number")
    alike = [column for column in numbers if any(word.lower() in names for word in WORD.findall(column.name))]
    return table.headed(*names) or (alike[0] if len(alike) == 1 else None)


def _counts_rows(table: Table, column: Column) -> bool:
    cells = [row.cell(column.place) for row in table.rows]
    return any(cells == [str(first + each) for each in range(len(cells))] for first in (0, 1))
