"""Reading single values as people type them. A table's columns, which can show their own notation, are in `tables`."""

import json
import math
import re
from decimal import Decimal
from typing import Any

PERCENTAGE = re.compile(r"\s*(\d{1,9}\.?\d*|\.\d+)\s*%\s*")
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # NUL, and half of a character: JSON can spell both


def read_value(text: str) -> Any:
    """A value as typed in a command, a form or a link: JSON, or else plain text."""
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
    except (ValueError, RecursionError):
        return text
    return value


def read_number(text: str) -> float:
    """NaN if it is none. People copy the true minus sign from pages, and much of the world writes a decimal comma."""
    try:
        return float(text.replace("−", "-").replace("–", "-").replace(",", "."))
    except ValueError:
        return math.nan


def ungrouped(value: Any) -> Any:
    """A whole number may be typed as pages print it: 1,000. In a fraction, that comma could be the decimal point."""
    grouped = isinstance(value, str) and re.fullmatch(r"\s*[1-9]\d{0,2}(,\d{3})+\s*", value)
    return value.replace(",", "") if grouped else value


def from_percentage(value: Any) -> Any:
    """5% is 0.05. Anything else stays as it is."""
    match = PERCENTAGE.fullmatch(str(value))
    return float(Decimal(match[1]) / 100) if match else value
