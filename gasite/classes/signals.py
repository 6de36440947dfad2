"""Hearing of changes in the layers below, which know nothing of classes."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from gasite.classes.models import Classroom, Entry
from gasite.processes.models import Process
from gasite.visitors.models import Visitor


@receiver(post_save, sender=Process)
def follow_process(instance: Process, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if update_fields and update_fields & {"length", "plan_json"}:
        with transaction.atomic(savepoint=False):
            for entry in Entry.objects.select_for_update().filter(run=instance, changed=False):
                if not entry.ended:
                    entry.follow(instance)


@receiver(post_delete, sender=Visitor)
def delete_classes_without_teachers(**kwargs: Any) -> None:
    Classroom.objects.filter(teachers=None).delete()
