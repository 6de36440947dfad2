from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import Any, Self

from django.apps import apps
from django.db import models, transaction
from django.db.models import F, Q, Sum, Value
from django.db.models.functions import Now
from django.utils import timezone

from evolution.problems import get_problem
from evolution.storage.packing import pack, unpack
from evolution.trials import Scorer, Trials
from gasite import ids
from gasite.prepared import ARGUMENT, Prepared, PreparedObjects
from gasite.visitors.meters import LimitError
from gasite.visitors.models import Visitor
from gasite.work import quotas

LEASE = timedelta(seconds=5)
PATIENCE = timedelta(seconds=2)  # a wait for a worker that is shorter than this isn't worth a mention
HALTED = "This site is not taking new work just now. All that is saved is safe: please try again later."


class Status(models.TextChoices):
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    FAILED = "failed"


class Job(quotas.Counted):
    """Work that goes in steps. A subclass gives `steps` and `keep`; leases, turns and recovery come from here."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    kind = models.CharField(max_length=50, editable=False)  # the subclass's label
    owner = models.ForeignKey(Visitor, models.CASCADE, null=True, blank=True, related_name="jobs")
    status = models.CharField(max_length=10, choices=Status, default=Status.PAUSED, db_index=True)
    error = models.TextField(blank=True)
    has_results = models.BooleanField(default=False)  # whether a step has been kept
    traceback = models.TextField(blank=True)  # of its latest crash, for staff
    cpu_seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)  # when it was last set running
    served_at = models.DateTimeField(null=True, blank=True)  # when it last got a turn

    waits_in_line = False  # for a short job that is of no use until it ends: see dispatch.py
    strand = 0  # during a turn, that of the task that leads it

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.kind = self._meta.label
        super().save(*args, **kwargs)

    @transaction.atomic
    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        """Under the lock, or a turn could add rows to it meanwhile."""
        self.lock()
        return super().delete(*args, **kwargs)

    def steps(self, scorer: Scorer) -> Iterator[Any]:
        """Compute the steps that remain, writing nothing. Run again, it must ask the scorer for the same trials."""
        raise NotImplementedError

    def keep(self, steps: list[Any]) -> bool:
        """Store some steps, inside the turn's transaction, and say whether the job is now finished."""
        raise NotImplementedError

    @classmethod
    def of_kind(cls, kind: str) -> "models.QuerySet[Job]":
        return apps.get_model(kind).objects.all()

    def specific(self) -> "Job":
        """The same job, loaded afresh as its own subclass."""
        return _one_job(self.kind).get(self.pk)

    @property
    def running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def overdue(self) -> bool:
        """Whether it is running, but its latest turn began a while ago."""
        if not self.running or self.started_at is None:
            return False
        last_turn = max(self.started_at, self.served_at or self.started_at)
        return abs(timezone.now() - last_turn) > PATIENCE

    @property
    def waiting(self) -> bool:
        """Whether it is running, but no worker has given it a turn for a while."""
        return self.overdue and not _claimed_tasks().rows(self.pk)

    def lock(self) -> None:
        """Reload, and keep others out until the transaction ends. Every change to a job's tasks starts here."""
        fresh = _one_locked_job(type(self)).get(self.pk)
        for field in self._meta.concrete_fields:
            setattr(self, field.attname, getattr(fresh, field.attname))
        self._state.fields_cache.clear()  # related rows are reloaded when they are next used

    def update(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=fields)

    @transaction.atomic
    def start(self, *, admitted: bool = False) -> None:
        """Set the job running, from where it was. The web process only writes rows; a worker notices them.

        Work that carries on from something already `admitted` skips the checks that new work must pass.
        """
        self.lock()
        if self.running:
            return
        if not admitted:
            if _halts().rows():
                raise LimitError(HALTED)
            quotas.check_cpu(self.owner)
            quotas.check_room(self.owner)
            quotas.check_running(self.owner, _running_jobs)
        self.update(status=Status.RUNNING, error="", started_at=Now())
        self.lead_next()

    def lead_next(self) -> None:
        """Have a worker lead the job's next steps, unless some of its tasks are still to be done."""
        if not _pending_tasks().rows(self.pk):
            Task.objects.create(job_id=self.pk)

    @transaction.atomic
    def stop(self, status: Status = Status.PAUSED, error: str = "") -> None:
        """Trials that are already scored are kept. A turn that is under way finds its ticket gone."""
        self.lock()
        if self.running:
            self.update(status=status, error=error)
            self.tasks.pending().release(attempts=0)

    def discard_unfinished_step(self) -> None:
        """After an edit, trials scored for the next step no longer apply. Call it with the job locked."""
        self.tasks.all().delete()
        self.rounds.all().delete()
        if self.running:
            self.tasks.create()
        self.recount()

    def step_progress(self) -> float:
        """How much of the current step's main round of trials is scored, from 0 to 1."""
        trials = dict(_trials_by_state().rows(self.pk))
        return trials.get(Task.State.DONE, 0) / (sum(trials.values()) or 1)


class Round(models.Model):
    """Trials that a job's current step asked for, stored because they take more than one turn."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    problem = models.CharField(max_length=40)
    settings = models.JSONField()
    arrays = models.BinaryField()

    def __str__(self) -> str:
        return f"Round {self.number} of {self.job_id}"

    @classmethod
    def of(cls, job: Job, number: int, trials: Trials) -> Self:
        settings = trials.settings.model_dump(mode="json") | trials.settings.derived
        arrays = pack({"genes": trials.genes, "seeds": trials.seeds})
        return cls(job=job, number=number, problem=trials.problem.name, settings=settings, arrays=arrays)

    @property
    def trials(self) -> Trials:
        problem = get_problem(self.problem)
        arrays = unpack(self.arrays)
        return Trials(problem, problem.settings_type.parse(self.settings), arrays["genes"], arrays["seeds"])


class TaskQuerySet(models.QuerySet["Task"]):
    def pending(self) -> Self:
        return self.exclude(state=Task.State.DONE)

    def due(self) -> Self:
        """New tasks, and those whose message was lost or whose worker has gone quiet."""
        return self.lapsed().filter(job__status=Status.RUNNING)

    def lapsed(self) -> Self:
        """A lease that ends too far ahead was taken before the clock was set back, and counts for nothing."""
        return self.filter(Q(due_at__lte=Now()) | Q(due_at__gt=Now() + 2 * LEASE))

    def leased(self, state: str) -> Self:
        return self.filter(state=state, due_at__gt=Now(), due_at__lte=Now() + 2 * LEASE)

    def lease(self, **fields: Any) -> int:
        """By the database's clock, so that workers' clocks don't matter."""
        return self.update(due_at=Now() + LEASE, **fields)

    def prepared_lease(self, **fields: Any) -> Prepared:
        return Prepared.update(self, due_at=Now() + LEASE, **fields)

    def release(self, **fields: Any) -> int:
        return self.update(state=Task.State.WAITING, ticket=F("ticket") + 1, due_at=Now(), **fields)


class Task(models.Model):
    """One turn's work: leading a job through its next steps, or scoring some of a round's trials."""

    class Role(models.TextChoices):
        LEAD = "lead"
        SCORE = "score"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        CLAIMED = "claimed"
        DONE = "done"

    job = models.ForeignKey(Job, models.CASCADE, related_name="tasks")
    role = models.CharField(max_length=10, choices=Role, default=Role.LEAD)
    # To lead. A job may have several strands that go on side by side, each with its own leader.
    strand = models.PositiveSmallIntegerField(default=0)
    # To score: the round's trials from the first up to, but not including, the end.
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="tasks")
    first_trial = models.PositiveIntegerField(default=0)
    end_trial = models.PositiveIntegerField(default=0)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    ticket = models.PositiveIntegerField(default=0)  # only the holder of the current one may claim or commit
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_default=Now(), db_index=True)  # empty once it is done
    results = models.BinaryField(default=b"")

    objects = TaskQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Task {self.pk} of {self.job_id}"


@cache
def _one_job(kind: str) -> PreparedObjects[Job]:
    return PreparedObjects(Job.of_kind(kind).filter(pk=ARGUMENT))


@cache
def _one_locked_job(model: type[Job]) -> PreparedObjects[Job]:
    return PreparedObjects(model.objects.select_for_update().filter(pk=ARGUMENT))


@cache
def _running_jobs(scope: str) -> Prepared:
    return Prepared.total([Job.objects.filter(status=Status.RUNNING, **{scope: ARGUMENT}).values(amount=Value(1))])


@cache
def _halts() -> Prepared:
    return Prepared.of(Halt.objects.values("pk"))


@cache
def _pending_tasks() -> Prepared:
    return Prepared.of(Task.objects.filter(job=ARGUMENT).pending().values("pk")[:1])


@cache
def _claimed_tasks() -> Prepared:
    return Prepared.of(Task.objects.filter(job=ARGUMENT).leased(Task.State.CLAIMED).values("pk"))


@cache
def _trials_by_state() -> Prepared:
    by_state = Task.objects.filter(job=ARGUMENT, round__number=0).values_list("state")
    return Prepared.of(by_state.annotate(trials=Sum(F("end_trial") - F("first_trial"))))


@cache
def due_tasks() -> Prepared:
    return Prepared.of(Task.objects.due().values("pk")[:1])


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gt=Now() - LEASE, seen_at__lt=Now() + LEASE)

    def long_gone(self) -> Self:
        return self.filter(seen_at__lt=Now() - timedelta(days=1))


class Worker(models.Model):
    """A worker's pulse. Turns never depend on it: it is there to be looked at, and says who does the chores."""

    name = models.CharField(primary_key=True, max_length=300)
    threads = models.PositiveSmallIntegerField()
    busy = models.PositiveSmallIntegerField()
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class Halt(models.Model):
    """While one exists, nothing can be started or continued. What is running goes on."""

    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"No new work since {self.created_at:%Y-%m-%d %H:%M}"
