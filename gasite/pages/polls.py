"""What a view tells gasite/server/pacing.py about a page that polls."""

from django.http import HttpResponse

UNHURRIED = ("Poll-Hurry", "no")


def mark_unhurried(response: HttpResponse) -> HttpResponse:
    """The page has a result to show, so in a crowd it can wait its fair share for the next."""
    name, value = UNHURRIED
    response[name] = value
    return response
