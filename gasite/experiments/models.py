import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import count
from typing import Self

import numpy as np
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from pydantic_core import from_json, to_json

from evolution import EvolutionError
from evolution.experiments import Design, Outcome, Results
from evolution.files import MAX_NAME_LENGTH
from evolution.trials import Scorer, score_here
from gasite.processes.models import Process
from gasite.runs.models import JobOfRuns, NumberedRun
from gasite.visitors.models import Visitor

MIN_STRANDS = 4
CURVE_TYPE = "<f8"  # as JSON, reading the curves would cost more than all the rest of a page


def count_strands(design: Design) -> int:
    """Costly generations are spread over the workers anyway. Cheap ones aren't, so several runs go at once."""
    if not design.has_cheap_generations:
        return 1
    # With no factor in common, every strand gets its share of every group.
    return next(strands for strands in count(MIN_STRANDS) if math.gcd(strands, len(design.groups)) == 1)


@lru_cache(maxsize=16)
def _read_design(text: bytes) -> Design:
    """Every turn and every update reads the design, and one that holds a table takes long to check."""
    return Design.from_json(from_json(text))


class ExperimentQuerySet(models.QuerySet["Experiment"]):
    def owned_by(self, visitor: Visitor | None) -> Self:
        return self.filter(owner=visitor).order_by("-created_at") if visitor else self.none()

    @transaction.atomic
    def start(self, owner: Visitor, design: Design, name: str = "") -> "Experiment":
        next_runs = list(range(count_strands(design)))
        experiment = self.create(owner=owner, name=name, design_json=design.to_json(), next_runs=next_runs)
        experiment.start()
        return experiment


class Experiment(JobOfRuns):
    """Its runs are dealt out to strands."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    design_json = models.JSONField()
    next_runs = models.JSONField()  # for each strand, the number of its first run that hasn't ended
    done = models.PositiveIntegerField(default=0)  # how many runs have ended
    length = models.PositiveIntegerField(default=0)  # how many generations those under way have so far
    progress_at_start = models.FloatField(default=0)  # when it was last set running

    objects = ExperimentQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        try:
            return self.name or f"{self.design.setting_title} in {self.design.subject}"
        except EvolutionError:  # its plug-in is away
            return f"An experiment on {self.design_json['problem']}"

    def get_absolute_url(self) -> str:
        return reverse("experiment", args=[self.pk])

    @cached_property
    def design(self) -> Design:
        return _read_design(to_json(self.design_json))

    @cached_property
    def results(self) -> Results:
        rows = self.runs.values_list("number", *Outcome._fields)
        outcomes = {number: Outcome(np.frombuffer(curve, CURVE_TYPE), *figures) for number, curve, *figures in rows}
        return Results(self.design, outcomes)

    @property
    def progress(self) -> float:
        """In runs, with fractions for those under way."""
        return self.done + self.length / self.design.generations

    @property
    def seconds_left(self) -> float | None:
        if not (self.started_at and (gained := self.progress - self.progress_at_start)):
            return None
        return (timezone.now() - self.started_at).total_seconds() / gained * (len(self.design) - self.progress)

    @transaction.atomic
    def resume(self) -> None:
        self.lock()
        if not self.running and self.done < len(self.design):
            self.update(progress_at_start=self.progress)
            self.start()

    def runs_left(self) -> Iterator[NumberedRun]:
        for number in range(self.next_runs[self.strand], len(self.design), len(self.next_runs)):
            yield number, self.design.run(number)

    def steps(self, scorer: Scorer) -> Iterator[NumberedRun]:
        """A job's stored rounds can serve only one strand."""
        return super().steps(scorer if len(self.next_runs) == 1 else score_here)

    def keep_results(self, results: dict[int, Outcome]) -> bool:
        FinishedRun.objects.bulk_create(FinishedRun.of(self, number, outcome) for number, outcome in results.items())
        self.next_runs[self.strand] += len(results) * len(self.next_runs)
        length = sum(self.checkpoints.values_list("length", flat=True))
        self.update(next_runs=self.next_runs, done=self.done + len(results), length=length)
        if len(self.next_runs) > 1:
            self._lead_idle_strands()
        return self.done == len(self.design)

    def _lead_idle_strands(self) -> None:
        led = set(self.tasks.values_list("strand", flat=True))
        for strand, number in enumerate(self.next_runs):
            if number < len(self.design) and strand not in led:
                self.tasks.create(strand=strand)

    @transaction.atomic
    def open_run(self, owner: Visitor, number: int) -> Process:
        """The visitor's own process with that run's plan, which gives the same numbers. Asking again finds it."""
        design, plan = self.design, self.design.plan_of(number)
        group = design.group_of(number)
        setting = f"{design.setting_title} " if group.label[0].isdigit() else ""
        name = f"{setting}{group.label}, seed {plan.seed}"[:MAX_NAME_LENGTH]
        solved_at = self.runs.filter(number=number).values_list("solved_at", flat=True).first()
        lengths = [design.generations] if solved_at is None else [design.generations, solved_at + 1]
        alike = Process.objects.filter(owner=owner, name=name, target__in=lengths)
        opened = next((process for process in alike if process.plan_json == plan.to_json()), None)
        return opened or Process.objects.start(owner, plan, design.generations, name)


class FinishedRun(models.Model):
    """An `Outcome`, stored."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="runs", db_index=False)
    number = models.PositiveIntegerField()
    curve = models.BinaryField()
    best = models.FloatField(null=True)
    last_best = models.FloatField(null=True)
    last_mean = models.FloatField(null=True)
    diversity = models.FloatField(null=True)
    error = models.TextField(blank=True)
    solved_at = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "number"], name="one_row_per_run")]

    def __str__(self) -> str:
        return f"Run {self.number} of {self.experiment_id}"

    @classmethod
    def of(cls, experiment: Experiment, number: int, outcome: Outcome) -> Self:
        fields = outcome._asdict() | {"curve": outcome.curve.astype(CURVE_TYPE).tobytes()}
        return cls(experiment=experiment, number=number, **fields)
