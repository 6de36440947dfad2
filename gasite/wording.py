"""Numbers as people read them, on pages and in the terminal."""

import math
import re


def readable(number: float | None) -> str:
    """Whole numbers from 100 up, and three significant digits below."""
    if number is None or not math.isfinite(number):
        return "–"
    return with_minus(f"{number:,.0f}" if abs(number) >= 100 else f"{number:z.3g}")


def with_minus(number: str) -> str:
    """A true minus sign in front. One in an exponent stays a hyphen."""
    return re.sub("^-", "−", number)


def read_number(text: str) -> float:
    """NaN if it is none. People copy the true minus sign from pages, and much of the world writes a decimal comma."""
    try:
        return float(text.replace("−", "-").replace("–", "-").replace(",", "."))
    except ValueError:
        return math.nan


def rough_duration(seconds: float) -> str:
    for unit, length in [("day", 86_400), ("hour", 3_600), ("minute", 60)]:
        if seconds >= 1.5 * length:
            return f"{round(seconds / length):,} {unit}s"
    return f"{round(seconds)} seconds" if seconds >= 1.5 else "a second"
