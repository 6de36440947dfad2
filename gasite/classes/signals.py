"""Hearing of changes in the layers below, which know nothing of classes."""

from functools import cache
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from gasite.classes.models import Classroom, ContestRun
from gasite.prepared import ARGUMENT, Prepared
from gasite.processes.models import Process, about_to_finish_early
from gasite.strategies.models import Scoring
from gasite.visitors.models import Visitor


@receiver(post_save, sender=Process)
@transaction.atomic(savepoint=False)
def follow_process(instance: Process, **kwargs: Any) -> None:
    if is_in_a_contest(instance):
        for run in ContestRun.objects.at_stake().select_for_update().filter(process=instance):
            run.follow(instance)


@receiver(about_to_finish_early)
def is_in_a_contest(instance: Process, **kwargs: Any) -> bool:
    """In a contest, every run has the same number of generations."""
    return bool(_runs_at_stake().rows(instance.pk))


@cache
def _runs_at_stake() -> Prepared:
    """Each turn saves a process several times, and few are in a contest."""
    return Prepared.of(ContestRun.objects.at_stake().filter(process=ARGUMENT).values("pk"))


@receiver(post_delete, sender=ContestRun)
def delete_scoring(instance: ContestRun, **kwargs: Any) -> None:
    for scoring in Scoring.objects.filter(pk=instance.scoring_id):
        scoring.delete()


@receiver(post_delete, sender=Visitor)
def delete_classes_without_teachers(**kwargs: Any) -> None:
    Classroom.objects.filter(teachers=None).delete()
