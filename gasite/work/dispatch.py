"""Choosing whose turn it is.

The broker's queue is kept nearly empty, and the backlog stays in the database. A queue would serve whoever came first
for as long as their work lasted; choosing late lets the visitor who has waited longest go next.

Short jobs that are of no use until they end would all end together, as late as can be. So they wait in a line, and each
gives its turn to the first of them. Other jobs get as many turns as before.
"""

from functools import cache
from typing import Any, NamedTuple

from django.apps import apps
from django.db import transaction
from django.db.models import Case, F, OrderBy, Q, When
from django.db.models.functions import Now

from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, Prepared
from gasite.visitors.models import Visitor
from gasite.work.models import LEASE, Job, Task, TaskQuerySet

HEAD_START_SECONDS = 1.5  # of CPU time, for a job that has nothing to show yet
LINE_SECONDS = 3  # of CPU time, after which a job is not short, and takes only its own turns
TASK_FIELDS = ("pk", "ticket", "attempts", "job_id")


class Message(NamedTuple):
    task_id: int
    ticket: int
    is_retry: bool


def unclaimed(task_ids: list[Any]) -> TaskQuerySet:
    """Those of these tasks whose messages are still on their way."""
    return Task.objects.filter(pk__in=task_ids).leased(Task.State.SENT)


def is_unclaimed(task_id: int) -> bool:
    return bool(_unclaimed().rows(task_id))


def next_task() -> Message | None:
    """Mark the fairest due task as sent, and return the message for it."""
    while found := _fairest().rows():
        *task, owner_id, is_in_line = found[0]
        if is_in_line and (first := _first_in_line().rows()):
            task = first[0]
        task_id, ticket, attempts, job_id = task
        with transaction.atomic():
            _mark_served(Visitor).run(owner_id)
            _mark_served(Job).run(job_id)
            if _mark_sent().run(task_id, ticket):
                return Message(task_id, ticket, attempts > 0)
    return None


@cache
def _unclaimed() -> Prepared:
    return Prepared.of(unclaimed([ARGUMENT]).values("pk"))


@cache
def _mark_served(model: type[Visitor | Job]) -> Prepared:
    return Prepared.update(model.objects.filter(pk=ARGUMENT), served_at=Now())


@cache
def _mark_sent() -> Prepared:
    return Task.objects.filter(pk=ARGUMENT, ticket=SECOND_ARGUMENT).lapsed().prepared_lease(state=Task.State.SENT)


@cache
def _fairest() -> Prepared:
    first_result = Q(job__has_results=False, job__cpu_seconds__lt=HEAD_START_SECONDS)
    fairest = Task.objects.due().order_by(
        Case(When(first_result, then=0), default=1),
        _longest_ago("job__owner__served_at"),
        _longest_ago("job__served_at"),
        "pk",
    )
    is_in_line = Case(When(_in_line(), then=1), default=0)
    return Prepared.of(fairest.values_list(*TASK_FIELDS, "job__owner_id", is_in_line)[:1])


@cache
def _first_in_line() -> Prepared:
    line = Task.objects.due().filter(_in_line()).order_by("job__started_at", "pk")
    return Prepared.of(line.values_list(*TASK_FIELDS)[:1])


def _in_line() -> Q:
    kinds = [model._meta.label for model in apps.get_models() if issubclass(model, Job) and model.waits_in_line]
    return Q(job__kind__in=kinds, job__has_results=True, job__cpu_seconds__lt=LINE_SECONDS)


def _longest_ago(field: str) -> OrderBy:
    """A time still to come is from before the clock was set back, so it goes first."""
    return Case(When(**{f"{field}__lte": Now() + LEASE}, then=F(field))).asc(nulls_first=True)
