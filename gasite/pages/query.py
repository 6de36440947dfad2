from django.http import HttpRequest

from evolution import InputError


def number_in(request: HttpRequest, name: str, default: int, *, low: int = 0, high: int = 10**9) -> int:
    """A whole number from the address's query."""
    text = request.GET.get(name, "").strip()
    if not text:
        return default
    if not (len(text) < 30 and text.removeprefix("-").isdecimal() and low <= int(text) <= high):
        raise InputError(**{name: f"This must be a whole number between {low:,} and {high:,}."})
    return int(text)
