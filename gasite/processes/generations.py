"""The rows that hold a process's generations, and ways through a history that is too large to take at once."""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, Self

import numpy as np
from django.db import connection, models
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.dispatch import receiver
from django.utils import timezone

from evolution import EvolutionError, Plan
from evolution.ancestry import Lineage
from evolution.storage.saved import SavedGeneration
from evolution.trials import Record
from gasite import ids
from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, PreparedObjects
from gasite.work.batches import BATCH_ITEMS, by_bytes, giving_way
from gasite.work.chores import clearing

SUMMARY = ("best", "mean", "diversity", "hypervolume")
CHARTED = ("number", *SUMMARY, "unseen")
SAVED = ("number", *SUMMARY, "contenders", "arrays")


class GenerationQuerySet(models.QuerySet["Generation"]):
    def history(self) -> list[dict[str, Any]]:
        return [_summary(*row) for row in self.order_by("number").values_list("number", *SUMMARY)]

    def saved(self) -> list[SavedGeneration]:
        return [_saved(row) for row in self.order_by("number").values_list(*SAVED)]

    def totals(self) -> dict[str, int]:
        """As a process with just these generations keeps them."""
        sizes = {"generations_size": Sum("size", default=0), "lineage_bytes": Sum(Length("lineage"), default=0)}
        return self.aggregate(length=Count("pk"), **sizes)

    def batches(self) -> Iterator[Self]:
        """Of one process's generations. Each takes short queries, so that a slow reader holds no cursor open."""
        rest = self
        while sizes := list(rest.order_by("number").values_list("number", "size")[:BATCH_ITEMS]):
            for batch in by_bytes(sizes, itemgetter(1)):
                (first, _), (last, _) = batch[0], batch[-1]
                yield self.filter(number__range=(first, last))
            rest = self.filter(number__gt=last)

    def copy_to(self, process_id: str) -> None:
        """In one statement, so that the rows never leave the database."""
        columns = [*CHARTED, "created_at", "size", "lineage", "contenders", "arrays"]
        select, parameters = self.values_list(models.Value(process_id), *columns).query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {self.model._meta.db_table} (process_id, {', '.join(columns)}) {select}", parameters
            )


class Generation(models.Model):
    # A history can be too large for one transaction, so its rows may come before their process and go after it.
    process = models.ForeignKey(
        "Process", models.DO_NOTHING, related_name="generations", db_index=False, db_constraint=False
    )
    number = models.PositiveIntegerField()
    best = models.FloatField()
    mean = models.FloatField()
    diversity = models.FloatField()
    hypervolume = models.FloatField(null=True)  # with two goals
    unseen = models.FloatField(null=True)  # with luck: the mean score of the best strategy so far on unseen trials
    created_at = models.DateTimeField(auto_now_add=True)
    size = models.PositiveIntegerField()  # what it counts for towards the process's limit
    lineage = models.BinaryField()
    contenders = models.JSONField()
    arrays = models.BinaryField()  # genes, trial scores and births

    objects = GenerationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["process", "number"], name="one_row_per_generation")]
        # It answers for a whole history without reading the rows, which are large.
        indexes = [models.Index(fields=["process", *CHARTED], name="history")]

    def __str__(self) -> str:
        return f"Generation {self.number} of {self.process_id}"


class HistoryInBatches:
    """The generations that there are now. Going through them ends in an error if they don't all stay to the end."""

    def __init__(self, generations: GenerationQuerySet) -> None:
        self.last = generations.order_by("number").only("number").last()
        self.rows = generations.filter(number__lte=self.last.number if self.last else -1)

    def __iter__(self) -> Iterator[GenerationQuerySet]:
        for batch in self.rows.batches():
            self._check()
            yield batch
        self._check()

    def _check(self) -> None:
        """Undoing takes the newest generation, whose id is never used again. Deleting takes the process first."""
        if self.last and not self.rows.filter(pk=self.last.pk, process__length__gt=self.last.number).exists():
            raise EvolutionError("The process was deleted, or a generation was undone, while it was being read.")


class LooseHistory(models.Model):
    """Notes generations that have no process: those of a draft, or of a process that has been deleted."""

    process_id = models.CharField(primary_key=True, max_length=ids.LENGTH)
    clear_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Loose generations of {self.pk}"

    def clear(self) -> None:
        for batch in Generation.objects.filter(process=self.pk).batches():
            with giving_way():
                batch.delete()
        LooseHistory.objects.filter(pk=self.pk).delete()


@receiver(clearing)
def clear_loose_histories(**signal: Any) -> None:
    for loose in LooseHistory.objects.filter(clear_at__lte=timezone.now()):
        loose.clear()


def saved_at(process_id: str, number: int) -> SavedGeneration:
    return _saved(attrgetter(*SAVED)(_one_generation().get(process_id, number)))


@cache
def _one_generation() -> PreparedObjects[Generation]:
    return PreparedObjects(Generation.objects.filter(process=ARGUMENT, number=SECOND_ARGUMENT).only(*SAVED))


def new_rows(
    process_id: str, plan: Plan, generations: list[SavedGeneration], lineage: Lineage | None
) -> Iterator[Generation]:
    """`lineage` is that of the generation before the first."""
    for saved in generations:
        figures = dict(saved.summary)
        number = figures.pop("generation")
        lineage = Lineage.following(lineage, number, np.array(saved.main_parents))
        if unseen := saved.contenders[0].get("unseen"):
            figures["unseen"] = Record.model_validate(unseen).mean
        stored = {"contenders": saved.contenders, "arrays": saved.arrays, "lineage": lineage.pack()}
        yield Generation(process_id=process_id, number=number, size=saved.size(plan), **figures, **stored)


def _summary(number: int, *figures: float | None) -> dict[str, Any]:
    known = {name: figure for name, figure in zip(SUMMARY, figures, strict=True) if figure is not None}
    return {"generation": number, **known}


def _saved(row: tuple[Any, ...]) -> SavedGeneration:
    *figures, contenders, arrays = row
    return SavedGeneration(_summary(*figures), contenders, bytes(arrays))
