"""Numbers and settings as people read them, on pages and in the terminal."""

import json
import math
import re
from collections.abc import Iterator

from evolution.settings import Settings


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


def in_words(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each setting's label and value."""
    for name, value in settings.model_dump(mode="json").items():
        if options := settings.limits(name)["options"]:
            value = ", ".join(options[each] for each in (value if isinstance(value, list) else [value]))
        elif named := settings.limits(name)["named"]:
            value = named[value] if isinstance(value, str) else "Your own"
        elif isinstance(value, int | float) and not isinstance(value, bool):
            value = f"{value:,.12g}"
        yield type(settings).model_fields[name].title or name, value if isinstance(value, str) else json.dumps(value)
