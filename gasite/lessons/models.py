from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Self

from django.db import models
from django.db.models import F
from pydantic import ValidationError

from evolution import InputError
from gasite.lessons.runs import Result, RunDesign
from gasite.runs.models import JobOfRuns, NumberedRun
from gasite.visitors.models import Visitor
from gasite.work.models import Status


@lru_cache(maxsize=256)
def as_written_today(design_json: str) -> str:
    """A field that was added after a design was stored gets its default. One that can't be read any more gives ""."""
    try:
        return RunDesign.model_validate_json(design_json).model_dump_json()
    except (ValidationError, InputError):
        return ""


class LessonRun(JobOfRuns):
    """It holds a copy of the lesson's `run` block, so that editing the file can't change what its numbers mean."""

    design_json = models.TextField()  # PostgreSQL's JSON type would reorder the groups and the charts' rows
    seed = models.BigIntegerField()
    made = models.JSONField(default=dict)  # by hand, for the groups that use it
    results = models.JSONField(default=list)  # one for each process that has ended

    waits_in_line = True

    @cached_property
    def design(self) -> RunDesign:
        return RunDesign.model_validate_json(self.design_json)

    @property
    def runs_ahead(self) -> int:
        return LessonRun.objects.filter(status=Status.RUNNING, started_at__lt=self.started_at).count()

    def has_design(self, design: RunDesign) -> bool:
        return as_written_today(self.design_json) == design.model_dump_json()

    def runs_left(self) -> Iterator[NumberedRun]:
        for number in range(len(self.results), len(self.design.order)):
            yield number, self.design.run(number, self.seed, self.made)

    def keep_results(self, results: dict[int, Result]) -> bool:
        self.update(results=[*self.results, *results.values()])
        return len(self.results) == len(self.design.order)


class ProgressQuerySet(models.QuerySet["Progress"]):
    def furthest_first(self) -> Self:
        return self.order_by(F("finished_at").asc(nulls_last=True), F("predicted_at").asc(nulls_last=True), "pk")

    def by_lesson(self, visitor: Visitor | None) -> dict[str, "Progress"]:
        """The one row that counts for each lesson, by its slug."""
        return {row.lesson: row for row in reversed(self.filter(visitor=visitor).furthest_first())} if visitor else {}


class Progress(models.Model):
    """Someone who joins two browsers with a recovery link may have two rows for a lesson. The furthest counts."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="lessons")
    lesson = models.CharField(max_length=100, db_index=True)  # its slug
    exercise = models.JSONField(default=dict)  # the state of the step by hand
    prediction = models.PositiveSmallIntegerField(null=True)  # a place in the options, from 0; it never changes
    predicted_at = models.DateTimeField(null=True)
    run = models.ForeignKey(LessonRun, models.SET_NULL, null=True, related_name="+")  # the latest
    answers = models.JSONField(default=dict)  # for each question's place, as text, the options tried, in order
    finished_at = models.DateTimeField(null=True)

    objects = ProgressQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Visitor {self.visitor_id} in {self.lesson}"
