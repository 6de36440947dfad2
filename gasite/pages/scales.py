"""Axes, ticks and colours for the charts that the server draws."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

from evolution.arrays import Floats
from evolution.trials import Record
from gasite.wording import with_minus

# Of middling lightness, to read on a light page, on a dark one and in print.
COLOURS = ["#2f7ed8", "#dd7618", "#17a076", "#d6456b", "#8a63e0", "#12a3b8", "#a88d00", "#c455b0", "#6a9e2c", "#b0714f"]
LOGARITHMIC_FROM = 300  # the ratio of the highest score to the lowest
HUGE = 1e300


class Scale(NamedTuple):
    low: float
    high: float
    logarithmic: bool = False

    @classmethod
    def around(cls, values: Floats, *, linear: bool = False) -> Self:
        values = values[np.isfinite(values)]
        low, high = (values.min(), values.max()) if len(values) else (0, 1)
        if logarithmic := bool(not linear and low > 0 and high / low > LOGARITHMIC_FROM):
            low, high = math.log10(low), math.log10(high)
        margin = 0.05 * (high - low) if high - low > 1e-9 * abs(high) else max(1, 0.05 * abs(high))
        return cls(low - margin, high + margin, logarithmic)

    def share(self, value: Any) -> Any:
        return ((np.log10(value) if self.logarithmic else value) - self.low) / (self.high - self.low)

    def ticks(self, most: int, *, whole: bool = False) -> list[tuple[float, str]]:
        """Round values, each as its share of the axis and its label."""
        step = round_up(max((self.high - self.low) / most, whole or self.logarithmic))
        values = [count * step for count in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        values = [10**value for value in values] if self.logarithmic else values
        return [(self.share(value), _tick_label(value)) for value in values]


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


def percentages(ticks: list[tuple[float, str]]) -> list[tuple[str, str]]:
    return [(f"{100 * share:.2f}", label) for share, label in ticks]


def _tick_label(value: float) -> str:
    size, suffix = (1e6, "M") if abs(value) >= 1e6 else (1e3, "k") if abs(value) >= 1e4 else (1, "")
    return with_minus(f"{value / size:,.10g}{suffix}")
