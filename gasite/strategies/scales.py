"""Scales for small pictures of numbers."""

import math
from typing import NamedTuple

from evolution.trials import Record

HUGE = 1e300


class ErrorBar(NamedTuple):
    """Places on a scale from 0 to `reach`, in percent."""

    reach: float
    low: float
    mean: float
    high: float


def error_bar(record: Record, reach: float | None = None) -> ErrorBar:
    """A mean, and one standard error each way."""
    places = [record.mean + side * record.standard_error for side in (-1, 0, 1)]
    reach = reach or round_up(places[-1])
    return ErrorBar(reach, *(round(100 * min(max(place / reach, 0), 1), 1) for place in places))


def round_up(number: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    if number < 1 / HUGE:
        return 1
    power = 10.0 ** math.floor(math.log10(number))
    return next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= number)
