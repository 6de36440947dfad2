"""Whether a visitor may have more: each limit holds for them and, many times wider, for their address."""

from django.conf import settings
from django.db.models import Count, Q, Sum
from django.template.defaultfilters import filesizeformat

from gasite.visitors.meters import LimitError, accounts, cpu_meter
from gasite.visitors.models import Visitor
from gasite.work import models

ROW_BYTES = 10_000  # what a job counts for even when it holds nothing, so that their number is bounded too


def check_room(owner: Visitor | None, *, adding_bytes: int = 0, adding_running: int = 0) -> None:
    if owner is None:
        return
    scopes = [Q(owner=owner), Q(owner__address_digest=owner.address_digest)]
    for scope, (_, multiple, who) in zip(scopes, accounts(owner.key_digest, owner.address_digest), strict=True):
        used = models.Job.objects.filter(scope).aggregate(
            jobs=Count("pk"),
            stored=Sum("stored_bytes", default=0),
            running=Count("pk", filter=Q(status=models.Status.RUNNING)),
        )
        if used["stored"] + used["jobs"] * ROW_BYTES + adding_bytes > (room := settings.QUOTA_BYTES * multiple):
            raise LimitError(
                f"{who} no room for this in the {filesizeformat(room)} that this site allows. "
                "Nothing is lost: export and delete something to make room."
            )
        if adding_running and used["running"] + adding_running > (most := settings.QUOTA_RUNNING * multiple):
            raise LimitError(
                f"{who} {most:,.0f} things running already, which is the most that this site allows. "
                "Pause one or let it finish, then try again."
            )


def check_cpu(owner: Visitor | None) -> None:
    if owner:
        cpu_meter.check(accounts(owner.key_digest, owner.address_digest))


def charge_cpu(owner: Visitor | None, seconds: float) -> None:
    if owner:
        cpu_meter.charge(accounts(owner.key_digest, owner.address_digest), seconds)


def check_open() -> None:
    if models.Halt.objects.exists():
        raise LimitError(
            "This site is not taking new work just now. All that is saved is safe: please try again later."
        )
