"""Whether a visitor may have more: each limit holds for them and, many times wider, for their address."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.conf import settings
from django.db import models, transaction
from django.db.models import F, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce, Length
from django.template.defaultfilters import filesizeformat

from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, Prepared
from gasite.visitors.meters import Account, LimitError, accounts, cpu_meter
from gasite.visitors.models import Visitor
from gasite.work import disk

ROW_BYTES = 10_000  # what each thing counts for even when it holds nothing, so that their number is bounded too
DISK_FULL = "The site's disk is full. Deleting something makes room, and what was running then goes on by itself."


class Counted(models.Model):
    """Something that counts towards its `owner`'s storage, with all the rows that would be deleted with it.

    The database does the measuring, so a new field or a new table of parts counts without more ado.
    """

    stored_bytes = models.PositiveBigIntegerField(default=0)  # 0 until it has been counted

    if TYPE_CHECKING:
        owner: Any

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            super().save(*args, **kwargs)
            return
        with transaction.atomic():
            super().save(*args, **kwargs)
            self.recount()
            check_room(self.owner)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        disk.SPARE_FOR_DELETING.give_up_if_needed()
        return super().delete(*args, **kwargs)

    @property
    def history_bytes(self) -> int:
        """A running total, for rows that are too many to measure each time."""
        return 0

    def recount(self) -> None:
        self.stored_bytes = self.history_bytes + _measure(type(self)).number(self.pk)
        _note_size(self._meta.get_field("stored_bytes").model).run(self.pk, self.stored_bytes)


@cache
def _note_size(model: type[Counted]) -> Prepared:
    return Prepared.update(model._base_manager.filter(pk=ARGUMENT), stored_bytes=SECOND_ARGUMENT)


@cache
def _measure(model: type[Counted]) -> Prepared:
    """For a primary key: the bytes in that row, and in those that would be deleted with it."""
    parts = [
        relation.field.model._base_manager.filter(**{relation.field.name: ARGUMENT})
        for relation in model._meta.related_objects
        if relation.on_delete is models.CASCADE
    ]
    own_row = model._base_manager.filter(pk=ARGUMENT)
    return Prepared.total([rows.values(amount=_size_of_row(rows.model)) for rows in [own_row, *parts]])


def _size_of_row(model: type[models.Model]) -> Combinable:
    """The bytes in the fields that have no fixed size."""
    size: Combinable = Value(0)
    for field in model._meta.concrete_fields:
        if isinstance(field, models.BinaryField | models.TextField):
            size += Coalesce(Length(field.name), 0)
        elif isinstance(field, models.JSONField):
            size += Coalesce(Length(Cast(field.name, models.TextField())), 0)
    return size


@cache
def _room_used(scope: str) -> Prepared:
    tables = [model._base_manager for model in _counted_models() if not model._meta.parents]
    amount = F("stored_bytes") + ROW_BYTES
    return Prepared.total([table.filter(**{scope: ARGUMENT}).values(amount=amount) for table in tables])


def _counted_models() -> list[type[Counted]]:
    return [model for model in apps.get_models() if issubclass(model, Counted)]


def count_the_uncounted(**signal: Any) -> None:
    """After migrating. A migration that changes what is stored has only to set `stored_bytes` to 0."""
    for model in _counted_models():
        if not model.__subclasses__():
            for pk in list(model._base_manager.filter(stored_bytes=0).values_list("pk", flat=True)):
                model._base_manager.get(pk=pk).recount()


def check_room(owner: Visitor | None, *, adding_bytes: int = 0) -> None:
    if owner is None:
        return
    if disk.is_full(adding_bytes=adding_bytes):
        raise LimitError(DISK_FULL)
    for (scope, value), (_, multiple, who) in _scopes(owner):
        stored = _room_used(scope).number(value)
        if stored + adding_bytes > (room := settings.QUOTA_BYTES * multiple):
            raise LimitError(
                f"{who} no room for this in the {filesizeformat(room)} that this site allows. "
                "Nothing is lost: export and delete something to make room."
            )


def check_running(owner: Visitor | None, running: Callable[[str], Prepared]) -> None:
    """Whether they may add one to their share of the jobs that are running, which `running` counts for a lookup."""
    for (scope, value), (_, multiple, who) in _scopes(owner) if owner else ():
        if running(scope).number(value) + 1 > (most := settings.QUOTA_RUNNING * multiple):
            raise LimitError(
                f"{who} {most:,.0f} things running already, which is the most that this site allows. "
                "Pause one or let it finish, then try again."
            )


def _scopes(owner: Visitor) -> Iterator[tuple[tuple[str, Any], Account]]:
    """A lookup and its value for each of the owner's accounts."""
    scopes = [("owner", owner.pk), ("owner__address_digest", owner.address_digest)]
    return zip(scopes, accounts(owner.key_digest, owner.address_digest), strict=True)


def check_cpu(owner: Visitor | None) -> None:
    if owner:
        cpu_meter.check(accounts(owner.key_digest, owner.address_digest))


def charge_cpu(owner: Visitor | None, seconds: float) -> None:
    if owner:
        cpu_meter.charge(accounts(owner.key_digest, owner.address_digest), seconds)
