"""Points from the columns of a table, and back again."""

import csv
import io
from datetime import datetime, time
from functools import lru_cache
from typing import Any, NamedTuple

from evolution.errors import InputError
from evolution.tables import DAY, UNDATED, Column, Notation, Selection, Table, read_table, write_numbers
from evolution.tables.dates import read_times
from evolution.tables.notation import Cell

Point = tuple[float, float]

MAX_POINTS = 10_000
TABLES_KEPT = 8
ROW_LABELS = {"", "#", "id", "index", "no", "no.", "nr", "row"}


class TablePoints(NamedTuple):
    """What a table gave."""

    points: list[Point]
    x_column: str = ""
    y_column: str = ""
    first_date: str = ""
    left_out: str = ""

    @property
    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "left_out"}


@lru_cache(maxsize=TABLES_KEPT)  # a form, a playground or an experiment reads the same text again and again
def read_points(text: str, x_column: str, y_column: str, notation: Notation) -> TablePoints:
    if not text.strip():
        return TablePoints([])
    table = read_table(text, MAX_POINTS, notation)
    x, y = choose_columns(table, x_column, y_column)
    return points_in(table, table.select(x, y))


def has_column(text: str, heading: str) -> bool:
    try:
        return read_table(text, MAX_POINTS, Notation()).find(heading) is not None
    except InputError:
        return False  # reading its points will say why


def choose_columns(table: Table, x_column: str, y_column: str) -> tuple[Column, Column]:
    """Those asked for, or those headed x and y. Otherwise x is the dates or the first numbers, and y is the next."""
    if _are_left_over(table, x_column, y_column):
        x_column = y_column = ""
    x = table.column(x_column) if x_column else table.headed("x")
    y = table.column(y_column) if y_column else table.headed("y")
    free = [column for column in table.columns if column.kind != "text" and column not in (x, y)]
    if len(free) > [x, y].count(None) and any(column.name for column in free) and free[0].name.lower() in ROW_LABELS:
        free = free[free[0].kind == "number" :]
    x = x or min(free, key=lambda column: column.kind == "number", default=None)
    y = y or next((column for column in free if column.kind == "number" and column != x), None)
    if not (x and y):
        raise InputError("There should be a column of numbers, dates or times for x, and a column of numbers for y.")
    if x.kind == "text" or y.kind != "number":
        wrong, wanted = (x, "x needs numbers, dates or times") if x.kind == "text" else (y, "y needs numbers")
        raise InputError(f"{wanted}, and {wrong.title} doesn't hold those. Choose another column.")
    if x == y:
        raise InputError(f"x and y are both {x.title}. Choose another column for one of them.")
    if table.may_be_split_at_decimal_commas and not (x_column or y_column):
        raise InputError(
            "The rows hold more than two numbers. If their commas are decimal marks, put a semicolon between x and y. "
            "If not, choose the columns."
        )
    return x, y


def _are_left_over(table: Table, *names: str) -> bool:
    """Whether both names are the headings of some earlier table, and this one leaves no choice anyway."""
    usable = [column for column in table.columns if column.kind != "text"]
    return len(usable) == 2 and all(name and not table.find(name) for name in names)


def points_in(table: Table, selection: Selection) -> TablePoints:
    """Dates and times are counted in days from the earliest."""
    (x, y), (across, up), first_date = selection.columns, selection.values, ""
    if x.kind != "number":
        origin = min(across)
        across, first_date = [(moment - origin) / DAY for moment in across], _write_moment(origin, x.kind == "time")
    notes = [f"x is {x.title} and y is {y.title}." if len(table.columns) > 2 else "", selection.passed_over_in_words]
    names = (x.name, y.name) if x.name and y.name and x.name != y.name else ("", "")
    return TablePoints(list(zip(across, up, strict=True)), *names, first_date, " ".join(filter(None, notes)))


def read_first_date(text: str) -> datetime:
    try:
        moment = (
            datetime.combine(UNDATED, time.fromisoformat(text)) if ":" in text[:3] else datetime.fromisoformat(text)
        )
    except ValueError:
        raise ValueError("Write this like 2025-03-13, 2025-03-13 14:30 or 14:30") from None
    return moment.replace(tzinfo=None)


def write_points(points: tuple[Point, ...], x_column: str, y_column: str, first_date: str) -> str:
    """One point a line, as text that reads back as the same points."""
    across, up = ([point[axis] for point in points] for axis in (0, 1))
    dates = _write_dates(across, first_date) if first_date and points else None
    if first_date and not dates:  # as a list, the points leave their first date alone
        return str([list(point) for point in points])
    heading = io.StringIO()
    if x_column and y_column:
        csv.writer(heading, lineterminator="\n").writerow([x_column, y_column])
    rows = zip(dates or write_numbers(across), write_numbers(up), strict=True)
    return (
        heading.getvalue() + "\n".join(map(", ".join, rows)) if points else "[]"
    )  # a blank box means the preset's points


def _write_dates(days: list[float], first_date: str) -> list[str] | None:
    """None if no dates would give exactly these days."""
    origin = read_first_date(first_date)
    undated = origin.date() == UNDATED
    if min(days) != 0 or max(days) >= (datetime.max - origin).days:
        return None
    moments = [origin + each * DAY for each in days]
    texts = [_write_moment(moment, undated) for moment in moments]
    if undated:  # only their order says which day each is on
        moments = read_times([Cell(line, text) for line, text in enumerate(texts)])
    return texts if [(moment - origin) / DAY for moment in moments] == days else None


def _write_moment(moment: datetime, undated: bool) -> str:
    clock = moment.time().isoformat().removesuffix(":00")
    return clock if undated else f"{moment.date()} {clock}".removesuffix(" 00:00")
