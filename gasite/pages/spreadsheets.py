"""CSV for spreadsheets, in which numbers open as numbers and text as text."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    """The first row is the header. Give numbers as numbers: text that a spreadsheet would run gets an apostrophe."""
    file = io.StringIO()
    csv.writer(file).writerows([_as_text(each) if isinstance(each, str) else each for each in row] for row in rows)
    return file.getvalue()


def csv_download(name: str, rows: Iterable[Iterable[Any]]) -> HttpResponse:
    text = csv_text(rows)
    # Excel garbles accents without a byte-order mark, and scripts trip over one, so only accents bring it.
    content = text.encode("ascii" if text.isascii() else "utf-8-sig")
    return HttpResponse(content, "text/csv; charset=utf-8", headers=attachment(name, "csv"))


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header that makes a response a download, named after whatever a visitor called the thing."""
    return {"Content-Disposition": content_disposition_header(True, f"{slugify(name) or 'export'}.{extension}") or ""}


def _as_text(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
