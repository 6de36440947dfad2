"""Numbers as people read them, on pages and in the terminal."""

import math


def readable(number: float | None) -> str:
    """Whole numbers from 100 up, and three significant digits below."""
    if number is None or not math.isfinite(number):
        return "–"
    return (f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}").replace("-", "−", int(number < 0))


def rough_duration(seconds: float) -> str:
    for unit, length in [("day", 86_400), ("hour", 3_600), ("minute", 60)]:
        if seconds >= 1.5 * length:
            return f"{round(seconds / length):,} {unit}s"
    return f"{round(seconds)} seconds" if seconds >= 1.5 else "a second"
