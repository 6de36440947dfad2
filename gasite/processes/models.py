from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache
from operator import attrgetter
from typing import Any, Self

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import Signal, receiver
from django.urls import reverse
from django.utils import timezone
from pydantic_core import from_json, to_json

import evolution
from evolution import EvolutionError, InputError, Plan
from evolution.ancestry import Lineage
from evolution.files import MAX_NAME_LENGTH, MAX_STORED_BYTES, ProcessFile, check_changes, write_process
from evolution.missing_code import why_it_cannot_continue
from evolution.population import Population
from evolution.settings import MAX_GENERATIONS, Settings, check_room
from evolution.stage import Stage
from evolution.stopping import newly_solved
from evolution.storage.saved import SavedGeneration, read_contenders
from evolution.trials import Scorer
from gasite import ids, names
from gasite.processes.generations import Generation, HistoryInBatches, LooseHistory, new_rows, saved_at
from gasite.processes.stored_strategies import Strategy
from gasite.visitors.models import Visitor
from gasite.work import quotas
from gasite.work.batches import BATCH_BYTES, by_bytes, giving_way
from gasite.work.models import Job, Status

TOTALS = ("length", "generations_size", "lineage_bytes")
EXPORT_PART_BYTES = 2**17
DRAFT_LIFE = timedelta(days=1)

about_to_finish_early = Signal()  # a process has reached its target score; it runs on if any receiver returns True


@lru_cache(maxsize=16)
def _read_plan(text: bytes) -> Plan:
    """Every turn and every update reads the plan, and one that holds a playground's population is large."""
    return Plan.from_json(from_json(text))


class ProcessQuerySet(models.QuerySet["Process"]):
    def owned_by(self, visitor: Visitor | None) -> Self:
        return self.filter(owner=visitor).order_by("-created_at") if visitor else self.none()

    def examples(self) -> Self:
        return self.filter(owner=None).order_by("created_at")

    def unused_name(self, owner: Visitor, name: str) -> str:
        return names.unused_name(name, self.filter(owner=owner).values_list("name", flat=True))

    @transaction.atomic
    def start(self, owner: Visitor, plan: Plan, generations: int, name: str = "") -> "Process":
        process = self.create(owner=owner, name=name, problem=plan.problem.name, plan_json=plan.to_json())
        process.add_generations(generations)
        return process

    @transaction.atomic
    def create_from_file(self, owner: Visitor | None, file: ProcessFile, pk: str = "") -> "Process":
        """In one transaction, so the file should be small."""
        process = Process.draft(pk or ids.new_id(), file.plan, file.name)
        process.append(file.generations)
        process.publish(owner)
        return process


class Process(Job):
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    problem = models.CharField(max_length=40)
    plan_json = models.JSONField()
    length = models.PositiveIntegerField(default=0)  # how many generations it has
    target = models.PositiveIntegerField(default=0)  # and how many it should have
    length_at_start = models.PositiveIntegerField(default=0)  # when it was last set running
    generations_size = models.PositiveBigIntegerField(default=0)  # their total, which MAX_STORED_BYTES limits
    lineage_bytes = models.PositiveBigIntegerField(default=0)

    _solved = False  # during a turn: whether its last step reached the problem's target

    objects = ProcessQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        verbose_name_plural = "processes"

    def __str__(self) -> str:
        try:
            return self.name or f"{self.plan.problem.subject(self.settings)}, seed {self.plan.seed}"
        except EvolutionError:  # its plug-in is away
            return f"{self.problem}, seed {self.plan_json['seed']}"

    def get_absolute_url(self) -> str:
        return reverse("process", args=[self.pk])

    @property
    def plan(self) -> Plan:
        if self.__dict__.get("_parsed_json") is not self.plan_json:
            self._plan, self._parsed_json = _read_plan(to_json(self.plan_json)), self.plan_json
        return self._plan

    @property
    def stage(self) -> Stage:
        """That of its latest generation."""
        return self.plan.stage(max(0, self.length - 1))

    @property
    def settings(self) -> Settings:
        return self.stage.settings

    @property
    def unit(self) -> str:
        return self.stage.unit

    @property
    def generations_to_offer(self) -> int:
        """What continuing adds by default: the rest of what was asked for, or else the preset's number."""
        return self.target - self.length or self.plan.default_generations

    @property
    def why_it_cannot_continue(self) -> str:
        return why_it_cannot_continue(self.plan, self.length)

    @property
    def history_bytes(self) -> int:
        return self.generations_size + self.lineage_bytes

    def load(self, number: int) -> evolution.Generation:
        return saved_at(self.pk, number).load(self.plan)

    def populations(self, numbers: Collection[int]) -> Iterator[Population]:
        """Outlines of those generations, in that order. They are fetched in batches, and unpacked one at a time."""
        sizes = dict(self.generations.filter(number__in=numbers).values_list("number", "size"))
        for batch in by_bytes(numbers, sizes.__getitem__):
            saved = {each.summary["generation"]: each for each in self.generations.filter(number__in=batch).saved()}
            yield from (saved[number].outline(self.plan) for number in batch)

    def lineages(self, numbers: list[int]) -> dict[int, Lineage]:
        rows = self.generations.filter(number__in=numbers).values_list("number", "lineage")
        return {number: Lineage.unpack(data) for number, data in rows}

    def steps(self, scorer: Scorer) -> Iterator[SavedGeneration]:
        latest = self.load(self.length - 1) if self.length else None
        stored = self.generations_size
        for generation in evolution.evolve(self.plan, self.target - self.length, latest, scorer):
            saved = SavedGeneration.of(generation)
            if (stored := stored + saved.size(self.plan)) > MAX_STORED_BYTES:
                raise InputError(f"It has filled the {MAX_STORED_BYTES // 10**6} MB that one process may store.")
            self._solved = newly_solved(latest, generation) and not self._must_run_on()
            yield saved
            if self._solved:
                return
            latest = generation

    def _must_run_on(self) -> bool:
        return any(answer for _, answer in about_to_finish_early.send(Process, instance=self))

    def keep(self, steps: list[SavedGeneration]) -> bool:
        self.store(steps)
        if self._solved:
            self.update(target=self.length)
        return self.length >= self.target

    def store(self, generations: list[SavedGeneration]) -> None:
        if generations:
            self.append(generations)
            self.keep_best(generations[-1].contenders)
            self._save_totals()  # last, because whoever hears of the new length reads the rows

    def append(self, generations: list[SavedGeneration]) -> None:
        """Insert their rows, and add them to the totals without saving those."""
        lineage = self.lineages([self.length - 1])[self.length - 1] if self.length else None
        rows = list(new_rows(self.pk, self.plan, generations, lineage))
        # In batches, because PostgreSQL ends a transaction that sits idle while a long statement is prepared.
        for batch in by_bytes(rows, attrgetter("size")):
            Generation.objects.bulk_create(batch)
        self.length += len(rows)
        self.generations_size += sum(row.size for row in rows)
        self.lineage_bytes += sum(len(row.lineage) for row in rows)

    def drop_last_generation(self) -> None:
        """Call it with the process locked."""
        last = self.generations.get(number=self.length - 1)
        self.length -= 1
        self.generations_size -= last.size
        self.lineage_bytes -= len(last.lineage)
        last.delete()
        self._keep_latest_best()
        self._save_totals()

    def _save_totals(self) -> None:
        self.save(update_fields=TOTALS)
        self.recount()

    @transaction.atomic
    def add_generations(self, count: int | None = None) -> None:
        """Run `count` more. A running process adds them to those it already owes."""
        self.lock()
        if count is None and self.running:
            return
        if reason := self.why_it_cannot_continue:
            raise InputError(reason)
        count = self.generations_to_offer if count is None else count
        already = self.target if self.running else self.length
        check_room(already, count)
        self.update(target=already + count, length_at_start=self.length_at_start if self.running else self.length)
        self.start()

    def resume(self) -> None:
        self.add_generations()

    def replan(self, plan: Plan) -> None:
        """Adopt a plan that differs only for generations still to come. Call it with the process locked."""
        check_changes((data := plan.to_json())["changes"])
        self.update(plan_json=data)
        self.discard_unfinished_step()

    @classmethod
    def draft(cls, pk: str, plan: Plan, name: str, **fields: Any) -> Self:
        """A process that nobody can see yet, whose generations may be written over many transactions."""
        return cls(id=pk, job_ptr_id=pk, name=name, problem=plan.problem.name, plan_json=plan.to_json(), **fields)

    @transaction.atomic
    def publish(self, owner: Visitor | None, target: int = 0) -> None:
        """Turn a draft into a process, which is paused if it is short of its target."""
        self.owner, self.target = owner, max(target, self.length)
        self.status = Status.PAUSED if self.length < self.target else Status.FINISHED
        self.save(force_insert=(Job,))
        LooseHistory.objects.filter(pk=self.pk).delete()
        if self.length:
            self._keep_latest_best()
            self.recount()

    def copy(self, owner: Visitor, *, and_continue: bool = False) -> "Process":
        """Call it outside any transaction, or a long history keeps other writers waiting."""
        history = self._history_in_batches()
        with self._duplicating(owner, f"Copy of {self}", self.plan, history) as copy, transaction.atomic():
            copy.publish(owner, self.target)
            if and_continue:
                copy.add_generations()
        return copy

    def branch(self, owner: Visitor, number: int, plan: Plan, generations: int = 0) -> "Process":
        """A copy up to generation `number`, with a plan that differs only after it, set to run that many more."""
        check_changes(plan.to_json()["changes"])
        name, history = f"Branch at {number:,} of {self}", self._history_in_batches(number + 1)
        with self._duplicating(owner, name, plan, history) as branch, transaction.atomic():
            branch.publish(owner)
            if generations:
                branch.add_generations(generations)
        return branch

    @contextmanager
    def _duplicating(self, owner: Visitor, name: str, plan: Plan, history: HistoryInBatches) -> Iterator["Process"]:
        """A draft to publish inside the block. If that fails, or the server dies, its generations are cleared away."""
        draft = Process.draft(ids.new_id(), plan, Process.objects.unused_name(owner, name), **history.rows.totals())
        quotas.check_room(owner, adding_bytes=draft.history_bytes)
        loose = LooseHistory.objects.create(pk=draft.pk, clear_at=timezone.now() + DRAFT_LIFE)
        try:
            for batch in history:
                with giving_way():
                    batch.copy_to(draft.pk)
            yield draft
        except EvolutionError:
            loose.clear()
            raise

    def export(self) -> Iterator[str]:
        """The text of its file, in parts large enough that the web server spends little on each."""
        history = self._history_in_batches()
        generations = (saved for batch in history for saved in batch.saved())
        return map("".join, by_bytes(write_process(self.plan, generations, self.name), len, EXPORT_PART_BYTES))

    def _history_in_batches(self, length: int = MAX_GENERATIONS) -> HistoryInBatches:
        history = HistoryInBatches(self.generations.filter(number__lt=length))
        self.refresh_from_db()  # afterwards, so that the plan is no older than any of those generations
        return history

    def _keep_latest_best(self) -> None:
        self.keep_best(self.generations.values_list("contenders", flat=True).get(number=self.length - 1))

    def keep_best(self, contenders: list[dict[str, Any]]) -> None:
        data = self.plan.strategy(self.length - 1, read_contenders(contenders)[0].genes).to_json()
        fields = {"data": data, "contender_json": contenders[0]}
        if not Strategy.objects.filter(process=self).update(**fields):
            Strategy.objects.create(process=self, problem=self.problem, **fields)


@receiver(post_delete, sender=Process)
def loosen_history(instance: Process, **signal: Any) -> None:
    """Workers clear a large history, so that deleting is quick."""
    loose = LooseHistory.objects.create(pk=instance.pk)
    if instance.history_bytes <= BATCH_BYTES:
        loose.clear()
