"""Choosing whose turn it is.

The broker's queue is kept nearly empty, and the backlog stays in the database. A queue would serve whoever came first
for as long as their work lasted; choosing late lets the visitor who has waited longest go next.
"""

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from gasite.visitors.models import Visitor
from gasite.work.models import Job, Piece


def room_in_queue(depth: int) -> int:
    return depth - Piece.objects.filter(state=Piece.State.SENT, due_at__gt=Now()).count()


def next_piece() -> tuple[int, int] | None:
    """Mark the fairest due piece as sent, and return its id and ticket."""
    fairest = Piece.objects.due().order_by(
        F("job__owner__served_at").asc(nulls_first=True), F("job__served_at").asc(nulls_first=True), "pk"
    )
    while found := fairest.values_list("pk", "ticket", "job_id", "job__owner_id").first():
        piece_id, ticket, job_id, owner_id = found
        with transaction.atomic():
            Visitor.objects.filter(pk=owner_id).update(served_at=Now())
            Job.objects.filter(pk=job_id).update(served_at=Now())
            if Piece.objects.filter(pk=piece_id, ticket=ticket, due_at__lte=Now()).lease(state=Piece.State.SENT):
                return piece_id, ticket
    return None
