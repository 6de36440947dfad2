import hashlib
import ipaddress
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import cache, cached_property

from django.core.exceptions import PermissionDenied
from django.db import Error, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.crypto import salted_hmac
from django_htmx.middleware import HtmxDetails

from gasite.prepared import ARGUMENT, PreparedObjects
from gasite.visitors.models import SEEN_PRECISION, Key, Receipt, Visitor

COOKIE = "evolution_lab_visitor"
COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; saving anything renews it
KEY_PATTERN = re.compile(r"[0-9a-f]{40}")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def _visitor_by_key() -> PreparedObjects[Visitor]:
    return PreparedObjects(Visitor.objects.filter(keys=ARGUMENT))


class Identity:
    """The visitor behind a key. Nothing is stored about them until they save something."""

    def __init__(self, key: str, address: str) -> None:
        self.address = address
        self.key = key if KEY_PATTERN.fullmatch(key) else secrets.token_hex(20)
        self.digest = digest_of(self.key)
        self.saving = False

    @cached_property
    def visitor(self) -> Visitor | None:
        return _visitor_by_key().first(self.digest)

    @cached_property
    def by_code(self) -> bool:
        return Key.objects.filter(digest=self.digest, by_code=True).exists()

    @cached_property
    def address_digest(self) -> str:
        """Stands for the address without revealing it. One IPv6 connection has a whole /64 to choose from."""
        network = ipaddress.ip_network(f"{self.address}/64", strict=False) if ":" in self.address else self.address
        return salted_hmac("address", str(network), algorithm="sha256").hexdigest()

    def save(self) -> Visitor:
        """The visitor, stored if they are new. Their browser gets the key with the response."""
        self.saving = True
        if self.visitor is None:
            self.visitor = self._new_visitor()
        if (self.visitor.key_digest, self.visitor.address_digest) != (self.digest, self.address_digest):
            self.visitor.key_digest, self.visitor.address_digest = self.digest, self.address_digest
            self.visitor.save(update_fields=["key_digest", "address_digest"])
        return self.visitor

    def _new_visitor(self) -> Visitor:
        try:
            with transaction.atomic():
                visitor = Visitor.objects.create(key_digest=self.digest, address_digest=self.address_digest)
                Key.objects.create(digest=self.digest, visitor=visitor)
                return visitor
        except IntegrityError:  # another of their requests was first
            return _visitor_by_key().get(self.digest)

    def note_visit(self) -> None:
        with suppress(Error):  # no page should fail for the sake of this
            if self.visitor and self.visitor.seen_at < timezone.now() - SEEN_PRECISION:
                Visitor.objects.filter(pk=self.visitor.pk).update(seen_at=timezone.now())

    def owns(self, owner_id: int | None) -> bool:
        return self.visitor is not None and self.visitor.pk == owner_id

    def must_own(self, owner_id: int | None) -> None:
        if not self.owns(owner_id):
            raise PermissionDenied("This belongs to someone else. You can look at it and make a copy of your own.")


class Request(HttpRequest):
    """What views get, for type checking."""

    identity: Identity
    htmx: HtmxDetails
    receipt: Receipt | None


def visitor_middleware(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    def identify(request: Request) -> HttpResponse:
        sent = request.COOKIES.get(COOKIE, "")
        request.identity = Identity(sent, request.META["REMOTE_ADDR"].removeprefix("::ffff:"))
        response = get_response(request)
        if sent and request.method == "GET" and "HTTP_POLL" not in request.META:  # polls and posts come too often
            request.identity.note_visit()
        # Browsers leave the cookie out of what other sites send here, so a new key in reply would replace the real one.
        new = request.identity.key != sent and request.headers.get("Sec-Fetch-Site") != "cross-site"
        if request.identity.saving or (new and request.method == "GET"):
            response.set_cookie(
                COOKIE, request.identity.key, COOKIE_LIFE, secure=request.is_secure(), httponly=True, samesite="Lax"
            )
            patch_cache_control(response, private=True)  # a school's proxy must not hand this key to the next person
        return response

    return identify
