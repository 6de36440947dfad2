import time
from collections.abc import Mapping
from datetime import timedelta
from functools import cache

from django.db import models, transaction
from django.db.models import F
from django.db.models.functions import Cast, Greatest
from django.utils import timezone

from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, THIRD_ARGUMENT, Prepared

SEEN_PRECISION = timedelta(hours=1)  # so that looking at pages seldom writes


class Visitor(models.Model):
    created_at = models.DateTimeField(auto_now_add=True)
    served_at = models.DateTimeField(null=True)  # when a worker last gave them a turn
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Where they last saved something from, which is whose allowances their jobs use.
    key_digest = models.CharField(max_length=64)
    address_digest = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"Visitor {self.pk}"

    @transaction.atomic
    def absorb(self, other: "Visitor") -> None:
        """Take over all that is the other's, so that both browsers and their recovery links go on working."""
        for relation in self._meta.related_objects:
            owner = relation.field.name
            relation.field.model._base_manager.filter(**{owner: other}).update(**{owner: self})
        other.delete()

    def shut_out(self, **which: bool) -> None:
        """End their browsers' access and their recovery links. The work stays."""
        self.keys.filter(**which).delete()
        self.links.filter(**which).delete()


class Key(models.Model):
    """Only a digest is stored, so a copy of the database lets nobody in.

    A student's personal code is known to their teacher, so a key that came from one can't teach. To keep it so, the
    recovery links that it gives out are marked too, and neither kind ever joins two visitors.
    """

    digest = models.CharField(primary_key=True, max_length=64)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="keys")
    by_code = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A key of visitor {self.visitor_id}"


class Link(models.Model):
    """A recovery link, by the digest of its key."""

    digest = models.CharField(primary_key=True, max_length=64)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="links")
    retired = models.BooleanField(default=False)  # it was left in the history of a computer that others use
    by_code = models.BooleanField(default=False)  # as a key is

    def __str__(self) -> str:
        return f"A recovery link of visitor {self.visitor_id}"


class Receipt(models.Model):
    """An action that has reached the server. receipts.py explains."""

    digest = models.CharField(primary_key=True, max_length=64)
    received_at = models.DateTimeField(auto_now_add=True, db_index=True)
    led_to = models.TextField(blank=True)  # the address that its answer sent the browser on to

    def __str__(self) -> str:
        return f"Receipt {self.digest:.8}"


class MeterQuerySet(models.QuerySet["Meter"]):
    @transaction.atomic
    def drain(self, seconds: Mapping[str, float]) -> None:
        """Take from each subject's allowance as much as would refill in its number of seconds."""
        now, subjects = time.time(), sorted(seconds)  # always in one order, so that two programs can't deadlock
        self.bulk_create((Meter(subject, now) for subject in subjects), ignore_conflicts=True)
        for subject in subjects:
            _drain().run(subject, now, seconds[subject])


@cache
def _drain() -> Prepared:
    now, seconds = (Cast(each, models.FloatField()) for each in (SECOND_ARGUMENT, THIRD_ARGUMENT))
    return Prepared.update(Meter.objects.filter(pk=ARGUMENT), full_at=Greatest(F("full_at"), now) + seconds)


class Meter(models.Model):
    """How much of an allowance is used: of CPU time (meters.py explains) or of wrong guesses (throttle.py)."""

    subject = models.CharField(primary_key=True, max_length=64)
    full_at = models.FloatField(db_index=True)  # in seconds since 1970

    objects = MeterQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The meter of {self.subject:.8}"
