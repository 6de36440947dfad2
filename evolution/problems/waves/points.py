"""Reading points from text, as people type it, paste it from a spreadsheet or save it as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

Point = tuple[float, float]

MAX_POINTS = 10_000
MAX_TEXT_LENGTH = 1_000_000
SEPARATORS = "\t;| ,"  # the comma is last, because it may also be a decimal mark
ROWS_SAMPLED = 200  # to find the separator
SUMMARY_LABELS = {"total", "totals", "grand total", "subtotal", "sum", "average", "mean"}


def _number_pattern(decimal_mark: str, thousands_marks: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d?\d?([{thousands_marks}]\d\d\d)+)"
    fraction = rf"[{decimal_mark}]\d+"
    # "3." is a number, but the comma of "3, 4" only ever separates.
    bare_point = r"|\d+\." if decimal_mark == "." else ""
    return re.compile(rf"[-+]?({whole}({fraction})?|{fraction}{bare_point})([eE][-+]?\d+)?", re.ASCII)


NUMBERS = {".": _number_pattern(".", ", '’"), ",": _number_pattern(",", ". '’")}  # by decimal mark
BRACKETED_PAIR = re.compile(r"[(\[]([^()\[\]\n]*)[)\]]")


class Row(NamedTuple):
    line: int
    cells: list[str]
    number_columns: tuple[int, ...]


def read_points(text: str) -> list[Point]:
    """One point a row. Titles, a header and empty rows are passed over; any other row must hold a point."""
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"This can be at most {MAX_TEXT_LENGTH:,} characters long")
    text = text.translate({0xFEFF: "", 0x2212: "-", 0xA0: " ", 0x202F: " "})
    if not BRACKETED_PAIR.sub("", text).strip("[],; \t\r\n"):  # as in a maths book: (3, 2), (5, 7)
        text = "\n".join(BRACKETED_PAIR.findall(text))
    separator = max(SEPARATORS, key=lambda each: _count_likely_points(text, each))
    rows = list(islice(_rows(text, separator), MAX_POINTS + ROWS_SAMPLED))
    if not rows:
        return []
    first = next((place for place, row in enumerate(rows) if len(row.number_columns) > 1), None)
    if first is None:
        raise _not_a_point(next((row for row in rows if row.number_columns), rows[-1]))
    if len(rows) - first > MAX_POINTS:
        raise ValueError(f"There can be at most {MAX_POINTS:,} points")

    columns = _find_columns(rows[:first], rows[first:])
    _check_rows(rows[:first], rows[first:], columns, separator)
    cells = [(row.line, row.cells[column]) for row in rows[first:] for column in columns]
    mark = _find_decimal_mark(cells, separator)
    numbers = [_to_float(cell, mark) for _, cell in cells]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(reader.line_num, stripped, tuple(at for at, cell in enumerate(stripped) if _is_number(cell)))
    except csv.Error as error:
        raise ValueError(f"Line {reader.line_num} can't be read: {error}") from None


def _count_likely_points(text: str, separator: str) -> int:
    return sum(len(row.number_columns) > 1 for row in islice(_rows(text, separator), ROWS_SAMPLED))


def _find_columns(headings: list[Row], body: list[Row]) -> tuple[int, ...]:
    """The columns that a header calls x and y, or else the only two that hold numbers."""
    for row in reversed(headings):
        names = [re.split(r"[ (\[]", cell.lower())[0] for cell in row.cells]  # "X (cm)" is x
        if names.count("x") == names.count("y") == 1:
            _refuse_extra_numbers(body, room=len(names))
            return names.index("x"), names.index("y")
    _refuse_extra_numbers(body, room=2)
    return Counter(row.number_columns for row in body if len(row.number_columns) > 1).most_common(1)[0][0]


def _refuse_extra_numbers(body: list[Row], room: int) -> None:
    for row in body:
        if len(row.number_columns) > room:
            raise ValueError(
                f"Line {row.line} has {len(row.number_columns)} numbers. Keep only x and y, or head their columns "
                "x and y. If commas are decimal marks, put a semicolon between x and y"
            )


def _check_rows(headings: list[Row], body: list[Row], columns: tuple[int, ...], separator: str) -> None:
    """A mistyped point must not pass for a heading, nor a total for a point."""
    for row in headings:
        is_sentence = separator == " " and not re.search(r"\d", row.cells[0])
        if set(columns) & set(row.number_columns) and not is_sentence:
            raise _not_a_point(row)
    for row in body:
        if set(columns) - set(row.number_columns):
            raise _not_a_point(row)
        if label := next((cell for cell in row.cells if cell.lower().rstrip(":") in SUMMARY_LABELS), None):
            raise ValueError(f"Line {row.line} is marked {label!r}, so it seems not to be a point. Remove it")


def _find_decimal_mark(cells: list[tuple[int, str]], separator: str) -> str:
    """Alone, 1,234 could be about one or about a thousand. Any number such as 2,5 or 2.5 settles it."""
    against = {mark: next((each for each in cells if not NUMBERS[mark].fullmatch(each[1])), None) for mark in NUMBERS}
    if against["."] and against[","]:
        (line, cell), (other_line, other_cell) = against["."], against[","]
        raise ValueError(
            f"Line {line} has {cell:.30} but line {other_line} has {other_cell:.30}. Use one decimal mark throughout"
        )
    if against["."] or against[","]:
        return "," if against["."] else "."
    for line, cell in cells:
        if "," in cell or ("." in cell and separator == ";"):
            raise ValueError(
                f"On line {line}, {cell} could be a decimal or thousands. Write {_to_float(cell, ''):.0f} or {cell}0"
            )
    return "."


def _is_number(cell: str) -> bool:
    return bool(NUMBERS["."].fullmatch(cell) or NUMBERS[","].fullmatch(cell))


def _to_float(cell: str, mark: str) -> float:
    return float(re.sub(rf"[^-+\deE{mark}]", "", cell).replace(",", "."))


def _not_a_point(row: Row) -> ValueError:
    return ValueError(f"Line {row.line} should have two numbers, x and y, but has: {' '.join(row.cells).strip():.60}")
