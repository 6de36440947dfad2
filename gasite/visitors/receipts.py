"""Doing an action once, however often it is sent.

A page can't tell a lost request from a lost answer, so it gives each action an id and sends the same one when it tries
again (static/js/actions.js). The first arrival leaves a receipt. A later one is only shown where the first led.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib import messages
from django.db import Error
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, Prepared
from gasite.visitors.middleware import Request, digest_of
from gasite.visitors.models import Receipt

ID_FIELD = "action_id"

View = TypeVar("View", bound=Callable[..., HttpResponse])


def repeatable(view: View) -> View:
    """For a view that does its work in the browser's cookies, so that a lost answer means that it was not done."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


class ReceiptMiddleware:
    """No action fails for the sake of its receipt: on a full disk, Delete must still be tried."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.receipt = None
        response = self.get_response(request)
        if request.receipt:
            with suppress(Error):
                _settle(request, request.receipt, response)
        return response

    def process_view(self, request: Request, view: Callable[..., HttpResponse], *_: Any) -> HttpResponse | None:
        if request.content_type != "application/x-www-form-urlencoded" or ID_FIELD not in request.POST:
            return None
        posted = request.POST.copy()
        action = f"{request.identity.digest} {request.path} {posted.pop(ID_FIELD)}"
        request.POST = posted  # type: ignore[assignment]
        if getattr(view, "repeatable", False):
            return None
        with suppress(Error):
            receipt, is_first = Receipt.objects.get_or_create(digest=digest_of(action))
            if not is_first:
                return _show_outcome(request, receipt)
            request.receipt = receipt
        return None


def _settle(request: Request, receipt: Receipt, response: HttpResponse) -> None:
    """A plain form that acts always redirects. Any other answer to one is a refusal, a preview or a download."""
    if response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR:
        return  # the crash may have come after the action
    led_to = response.get("HX-Redirect") or (not request.htmx and response.get("Location"))
    if led_to:
        _note_where_it_led().run(receipt.pk, led_to)
    elif not request.htmx or response.status_code >= HTTPStatus.BAD_REQUEST:
        receipt.delete()


@cache
def _note_where_it_led() -> Prepared:
    return Prepared.update(Receipt.objects.filter(pk=ARGUMENT), led_to=SECOND_ARGUMENT)


def _show_outcome(request: Request, receipt: Receipt) -> HttpResponse:
    messages.info(request, "The server already had that request, so it was not repeated.")
    if request.htmx:
        return HttpResponseClientRedirect(receipt.led_to) if receipt.led_to else HttpResponseClientRefresh()
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
    return HttpResponseRedirect(receipt.led_to or (came_from if is_ours else "/"))
