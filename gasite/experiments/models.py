from collections.abc import Iterator
from functools import cached_property
from typing import Self

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from evolution.experiments import Design, Outcome, Results
from evolution.experiments.runs import Run
from evolution.files import MAX_NAME_LENGTH
from evolution.saved import SavedGeneration
from evolution.trials import Scorer
from gasite.processes.models import Process
from gasite.visitors.models import Visitor
from gasite.work.models import Job


class ExperimentQuerySet(models.QuerySet["Experiment"]):
    def owned_by(self, visitor: Visitor | None) -> Self:
        return self.filter(owner=visitor).order_by("-created_at") if visitor else self.none()

    @transaction.atomic
    def start(self, owner: Visitor, design: Design, name: str = "") -> "Experiment":
        experiment = self.create(owner=owner, name=name, design_json=design.to_json())
        experiment.start()
        return experiment


class Experiment(Job):
    """Its runs are done in order. A step is one generation, so a turn is short however long a run takes."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    design_json = models.JSONField()
    done = models.PositiveIntegerField(default=0)  # how many runs have ended
    length = models.PositiveIntegerField(default=0)  # how many generations the next one has so far
    progress_at_start = models.FloatField(default=0)  # when it was last set running

    objects = ExperimentQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        return self.name or f"{self.design.setting_title} in {self.design.problem.title}"

    def get_absolute_url(self) -> str:
        return reverse("experiment", args=[self.pk])

    @cached_property
    def design(self) -> Design:
        return Design.from_json(self.design_json)

    @cached_property
    def results(self) -> Results:
        rows = self.runs.filter(number__lt=self.done).order_by("number").values_list(*Outcome._fields)
        return Results(self.design, [Outcome(*row) for row in rows])

    @property
    def progress(self) -> float:
        """In runs, with a fraction for the one under way."""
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

    def steps(self, scorer: Scorer) -> Iterator[Run]:
        for number in range(self.done, len(self.design)):
            run = Run(self.design.plan_of(number), self.design.generations)
            if number == self.done and self.length:
                self.checkpoint.restore(run)
            while not run.outcome:
                run.advance(scorer)
                yield run

    def keep(self, steps: list[Run]) -> bool:
        if steps:
            outcomes = [run.outcome for run in dict.fromkeys(steps) if run.outcome]
            FinishedRun.objects.bulk_create(
                FinishedRun(experiment=self, number=number, **outcome._asdict())
                for number, outcome in enumerate(outcomes, self.done)
            )
            Checkpoint.objects.filter(experiment=self).delete()
            length = 0 if steps[-1].outcome else Checkpoint.store(self, steps[-1])
            self.update(done=self.done + len(outcomes), length=length)
        return self.done == len(self.design)

    @transaction.atomic
    def open_run(self, owner: Visitor, number: int) -> Process:
        """The visitor's own process with that run's plan, which gives the same numbers. Asking again finds it."""
        design, plan = self.design, self.design.plan_of(number)
        group = design.group_of(number)
        setting = f"{design.setting_title} " if group.label[0].isdigit() else ""
        name = f"{setting}{group.label}, seed {plan.seed}"[:MAX_NAME_LENGTH]
        alike = Process.objects.filter(owner=owner, name=name, target=design.generations)
        opened = next((process for process in alike if process.plan_json == plan.to_json()), None)
        return opened or Process.objects.start(owner, plan, design.generations, name)


class FinishedRun(models.Model):
    """An `Outcome`, stored."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="runs", db_index=False)
    number = models.PositiveIntegerField()
    curve = models.JSONField()
    best = models.FloatField(null=True)
    last_best = models.FloatField(null=True)
    last_mean = models.FloatField(null=True)
    diversity = models.FloatField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "number"], name="one_row_per_run")]

    def __str__(self) -> str:
        return f"Run {self.number} of {self.experiment_id}"


class Checkpoint(models.Model):
    """The latest generation of the run under way. No other generation is stored."""

    experiment = models.OneToOneField(Experiment, models.CASCADE, primary_key=True)
    curve = models.JSONField()
    summary = models.JSONField()
    contenders = models.JSONField()
    arrays = models.BinaryField()

    def __str__(self) -> str:
        return f"Checkpoint of {self.experiment_id}"

    @classmethod
    def store(cls, experiment: Experiment, run: Run) -> int:
        """Returns how many generations the run has."""
        assert run.latest
        saved = SavedGeneration.of(run.latest)
        cls.objects.create(
            experiment=experiment,
            curve=run.curve,
            summary=saved.summary,
            contenders=saved.contenders,
            arrays=saved.arrays,
        )
        return run.latest.population.number + 1

    def restore(self, run: Run) -> None:
        run.latest = SavedGeneration(self.summary, self.contenders, bytes(self.arrays)).load(run.plan)
        run.curve = self.curve
