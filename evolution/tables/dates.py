"""Dates, times of day and the names of months. The patterns only say which a cell is; dateutil reads it."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import accumulate, pairwise

from dateutil import parser

from evolution.errors import InputError
from evolution.tables.notation import AmbiguousError, Cell, Notation

DAY = timedelta(days=1)
UNDATED = date(4, 1, 1)  # the day on which a time without a date falls
WORDS = parser.parserinfo()
MONTH = "|".join(name for names in WORDS.MONTHS for name in names)
WEEKDAY = "|".join(name for names in WORDS.WEEKDAYS for name in names)
CLOCK = r"(\d\d?:\d\d(:\d\d([.]\d+)?)?( ?[ap]m)?|\d\d? ?[ap]m)( ?(Z|UTC|GMT|[-+]\d\d:?\d\d|[-+]\d\d))?"
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
QUARTER = re.compile(r"(?=.*(\d{4}))(?:\d{4}[- ]?Q([1-4])|Q([1-4])[- /]?\d{4})", re.I)
CALENDAR = "|".join(
    [
        r"\d{4}[-/]\d\d?([-/]\d\d?)?|\d{4}\.\d\d?\.\d\d?|\d\d?[-/]\d{4}",
        r"\d\d?[-/.] ?\d\d?[-/.] ?(\d{4}|\d\d)",
        rf"(\d+(st|nd|rd|th)?[-/. ]*)?({MONTH})([-/., ]*\d+(st|nd|rd|th)?){{0,2}}(?<![a-z]{{3}})",
        rf"\d+[-/. ]*({MONTH})",
    ]
)
DATE = re.compile(rf"(({WEEKDAY}),? )?({CALENDAR})((T|,? +){CLOCK})?", re.I | re.ASCII)
TIME = re.compile(CLOCK, re.I | re.ASCII)
ISO = re.compile(r"[12]\d{3}-\d\d-\d\d([T ]([01]\d|2[0-3]):\d\d(:\d\d)?)?", re.ASCII)
RUN_TOGETHER = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?")  # 20250313 or 202503
MONTH_DOT_YEAR = re.compile(r"(0[1-9]|1[0-2])\.((?:19|20)\d\d)")


def is_date(text: str) -> bool:
    return bool(DATE.fullmatch(text) or QUARTER.fullmatch(text))


def is_time(text: str) -> bool:
    return bool(TIME.fullmatch(text))


def is_month(text: str) -> bool:
    return WORDS.month(text.removesuffix(".")) is not None


def respell_as_dates(texts: Sequence[str]) -> list[str] | None:
    """A column such as 20250313 or 03.2025 only looks like numbers. Every cell must agree, and not by chance."""
    if len(set(texts)) < 6:
        return None
    if all(map(RUN_TOGETHER.fullmatch, texts)):
        return [RUN_TOGETHER.sub(r"\1-\2-\3", text).rstrip("-") for text in texts]
    if all(map(MONTH_DOT_YEAR.fullmatch, texts)) and min(texts).startswith("0"):
        return [MONTH_DOT_YEAR.sub(r"\2-\1", text) for text in texts]
    return None


def read_dates(cells: Sequence[Cell], notation: Notation) -> list[datetime]:
    day_first = _is_day_first(cells, notation)
    moments = [_parse(cell, day_first) for cell in cells]
    for cell, moment in zip(cells, moments, strict=True):
        if moment.year == UNDATED.year:
            raise InputError(f"On line {cell.line}, {cell.text} has no clear year. Write dates like 2025-03-13.")
    return _in_one_zone(cells, moments)


def read_times(cells: Sequence[Cell]) -> list[datetime]:
    moments = _in_one_zone(cells, [_parse(cell, day_first=False) for cell in cells])
    days = _count_turns([(moment - moments[0]) / DAY for moment in moments], cycle=1)
    return [moment + day * DAY for moment, day in zip(moments, days, strict=True)]


def read_months(cells: Sequence[Cell]) -> list[float]:
    """January is 1, and the January after it 13."""
    months = [float(WORDS.month(cell.text.removesuffix(".")) or 0) for cell in cells]
    return [month + 12 * year for month, year in zip(months, _count_turns(months, cycle=12), strict=True)]


def _count_turns(values: list[float], cycle: float) -> list[int]:
    """How often a clock or a calendar has come round by each value: never, unless they run steadily forwards."""
    steps = [later - earlier for earlier, later in pairwise(values)]
    steady = all(step + cycle <= cycle / 3 for step in steps if step < 0)
    return list(accumulate([0, *(int(steady and step < 0) for step in steps)]))


def _is_day_first(cells: Sequence[Cell], notation: Notation) -> bool:
    """One date such as 13/03/2025 settles it for all. So do dots, which nobody uses with the month first."""
    found = [(cell, match) for cell in cells if (match := YEAR_LAST.search(cell.text)) and not cell.text[:3].isdigit()]
    for cell, match in found:
        if match[2] == "-" and len(match[4]) == 2:
            raise InputError(f"On line {cell.line}, either end of {match[0]} could be the year. Write years in full.")
    by_day = next((cell for cell, match in found if int(match[1]) > 12), None)
    by_month = next((cell for cell, match in found if int(match[3]) > 12), None)
    if by_day and by_month:
        raise InputError(
            f"Line {by_day.line} has the day first ({by_day.text}) but line {by_month.line} has the month first "
            f"({by_month.text}). Write all dates one way."
        )
    if by_day or by_month:
        return bool(by_day)
    if notation.date_order != "auto":
        return notation.date_order == "day_first"
    for cell, match in found:
        if match[2] != "." and int(match[1]) != int(match[3]):
            days = {"day_first": _parse(cell, True), "month_first": _parse(cell, False)}
            raise AmbiguousError(cell, "date_order", {name: f"{day.day} {day:%B %Y}" for name, day in days.items()})
    return True


def _parse(cell: Cell, day_first: bool) -> datetime:
    text = cell.text
    if quarter := QUARTER.fullmatch(text):
        text = f"{quarter[1]}-{3 * int(quarter[2] or quarter[3]) - 2:02}"
    try:
        if ISO.fullmatch(text):  # the commonest in long tables, and a hundred times quicker this way
            return datetime.fromisoformat(text)
        # dateutil would apply the day's place to 2025-03-04 too.
        day_first = day_first and not text[:3].isdigit()
        moment = parser.parse(text.upper(), default=datetime.combine(UNDATED, datetime.min.time()), dayfirst=day_first)
        moment.utcoffset()  # an impossible zone only fails when it is used
    except (ValueError, OverflowError):
        raise InputError(f"On line {cell.line}, there is no such date or time as {cell.text:.40}.") from None
    return moment


def _in_one_zone(cells: Sequence[Cell], moments: list[datetime]) -> list[datetime]:
    """As the clock of the first row would show them."""
    for cell, moment in zip(cells, moments, strict=True):
        if bool(moment.tzinfo) != bool(moments[0].tzinfo):
            raise InputError(f"Only one of lines {cells[0].line} and {cell.line} has a time zone. Give all or none.")
    first = moments[0].replace(tzinfo=None)
    return [first + (moment - moments[0]) for moment in moments]
