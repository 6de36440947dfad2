import hashlib
import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from gasite.visitors.models import Key, Visitor

COOKIE = "evolution_lab_visitor"
COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; saving anything renews it
KEY_PATTERN = re.compile(r"[0-9a-f]{40}")


class Identity:
    """The visitor behind a key. Nothing is stored about them until they save something."""

    def __init__(self, key: str = "") -> None:
        self.key = key if KEY_PATTERN.fullmatch(key) else secrets.token_hex(20)
        self.digest = hashlib.sha256(self.key.encode()).hexdigest()
        self.saving = False

    @cached_property
    def visitor(self) -> Visitor | None:
        return Visitor.objects.filter(keys=self.digest).first()

    def save(self) -> Visitor:
        """The visitor, stored if they are new. Their browser gets the key with the response."""
        self.saving = True
        if self.visitor is None:
            with transaction.atomic():
                key, _ = Key.objects.get_or_create(digest=self.digest, defaults={"visitor": Visitor.objects.create})
            self.visitor = key.visitor
        return self.visitor

    def owns(self, owner_id: int | None) -> bool:
        return self.visitor is not None and self.visitor.pk == owner_id

    def must_own(self, owner_id: int | None) -> None:
        if not self.owns(owner_id):
            raise PermissionDenied("This belongs to someone else. You can look at it and make a copy of your own.")


class Request(HttpRequest):
    """What views get, for type checking."""

    identity: Identity
    htmx: HtmxDetails


def visitor_middleware(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    def identify(request: Request) -> HttpResponse:
        sent = request.COOKIES.get(COOKIE, "")
        request.identity = Identity(sent)
        response = get_response(request)
        # Browsers leave the cookie out of what other sites send here, so a new key in reply would replace the real one.
        new = request.identity.key != sent and request.headers.get("Sec-Fetch-Site") != "cross-site"
        if request.identity.saving or (new and request.method == "GET"):
            response.set_cookie(
                COOKIE, request.identity.key, COOKIE_LIFE, secure=request.is_secure(), httponly=True, samesite="Lax"
            )
        return response

    return identify
