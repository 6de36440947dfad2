"""What a problem provides. The engine, the commands and the site know problems through this class alone."""

import inspect
import math
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

import numpy as np

from evolution import defaults, gene_pictures
from evolution.arrays import Arrays, Floats, Ints
from evolution.errors import InputError, suggest
from evolution.genome import Genome
from evolution.goals import Goals, unnamed_goals
from evolution.settings import NoisySettings, Settings

S = TypeVar("S", bound=Settings)
COLOURS = 12


@dataclass(frozen=True)
class Preset:
    title: str
    summary: str
    generations: int
    settings: Mapping[str, Any] = field(default_factory=dict)  # where they differ from the declared defaults
    schedule: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)  # settings that change at a generation


def _with_two_goals(settings_type: Any) -> Any:
    """The same settings, for a problem that names its goals. Forms and experiments then know before any trial."""

    class WithTwoGoals(settings_type):
        @property
        def has_two_goals(self) -> bool:
            return not self.reward or super().has_two_goals

    return WithTwoGoals


class Problem(ABC, Generic[S]):
    """A subclass needs a `name` or a `title`, a `genome` and a `score`. All else has a default.

    It describes only its plain score. A `Stage` or a `Strategy` also knows of a reward that takes that score's place.
    """

    name: ClassVar[str]  # also the name of its folders
    title: ClassVar[str]
    summary: ClassVar[str]
    settings_type: type[S] = cast(type[S], Settings)
    higher_is_better: ClassVar[bool] = True  # declared here, and asked through `maximises`
    trial_noun: ClassVar[str] = "trial"  # what pages call one trial, such as "game"
    group_noun: ClassVar[str] = "gene"  # and one group of genes, such as "jump"
    thumbnail_caption: ClassVar[str] = "Each picture has a bar for each gene: the higher its value, the fuller."
    order: ClassVar[int] = 100  # lists of problems put the lowest first
    missing_code: str = ""  # why nothing can be scored, for a problem from a file that could not hold its code
    tallies: ClassVar[Mapping[str, str]] = {}  # what a reward may use besides `score`, each with a line of help
    example_rewards: ClassVar[Mapping[str, str]] = {}  # by title
    behaviour: ClassVar[tuple[str, ...]] = ()  # the tallies that novelty search compares, in place of genes
    table_readers: ClassVar[Mapping[str, str]] = {}  # settings that act only as a table is read, and that table's
    contest_settings: ClassVar[Mapping[str, Any]] = {}  # what a contest's form opens with, in place of the preset's

    def __init_subclass__(cls, **options: Any) -> None:
        """A name and a title stand in for each other, and the docstring's first paragraph for a summary."""
        super().__init_subclass__(**options)
        if hasattr(cls, "title") and not hasattr(cls, "name"):
            cls.name = "-".join(re.findall("[a-z0-9]+", cls.title.lower()))
        if hasattr(cls, "name") and not hasattr(cls, "title"):
            cls.title = re.sub("[-_]", " ", cls.name).capitalize()
        if hasattr(cls, "name") and not hasattr(cls, "summary"):
            cls.summary = " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())
        if cls.goals is not Problem.goals and cls.settings_type.has_two_goals is Settings.has_two_goals:
            cls.settings_type = _with_two_goals(cls.settings_type)

    def __repr__(self) -> str:
        return f"<Problem: {self.title}>"

    @cached_property
    def presets(self) -> Mapping[str, Preset]:
        """The first is the default. This one suits the genes, and yields to any default that the settings declare."""
        declared, usual = self.settings_type.model_fields, Settings.model_fields
        breeding = defaults.breeding_for(self.genome(self.settings_type()))
        settings = {name: value for name, value in breeding.items() if declared[name].default == usual[name].default}
        return {"default": Preset("Default", "Operators that suit these genes.", defaults.GENERATIONS, settings)}

    @property
    def noisy(self) -> bool:
        return issubclass(self.settings_type, NoisySettings) or bool(self.settings_type.training_rules)

    def maximises(self, settings: S) -> bool:
        """Whether a higher score is better under these rules, unless `goals` says otherwise."""
        return self.higher_is_better

    def goals(self, settings: S) -> Goals:
        """If `score` also returns a "second_score": the name and direction of each, in place of `maximises`."""
        return unnamed_goals(maximises=self.maximises(settings))

    def target_score(self, settings: S) -> float | None:
        """The score at which a process finishes early, if there is one."""
        return None

    def subject(self, settings: S) -> str:
        """What a process is about, for one that has no name of its own."""
        return self.title

    def unit(self, settings: S) -> str:
        """What scores are counted in."""
        return "points"

    @abstractmethod
    def genome(self, settings: S) -> Genome: ...

    @abstractmethod
    def score(self, settings: S, genes: Floats, seeds: Ints) -> Arrays:
        """Run one trial for each row of `genes` with its seed. A trial's result must not depend on the others.

        Returns the scores as "score", and any tallies worth adding up, such as "pieces", one value a trial.
        With a "second_score" too, the problem has two goals.
        """

    def tally(self, settings: S, genes: Floats, seeds: Ints) -> Arrays:
        """The same, with every one of `tallies`. It is for those that `score` leaves out, to keep evolution quick."""
        return self.score(settings, genes, seeds)

    def frames(self, settings: S, genes: Floats, seed: int, start: int, count: int) -> dict[str, Any]:
        """Part of one trial, for a page to step through: at least `score`, `total` and `count` or fewer `frames`.

        Without a scene.js, the page shows a frame's `text`, or else its entries, and marks the gene at its `place`.
        """
        figures, score = self.figures(settings, genes), self.replay(settings, genes, seed)["score"]
        ending = f"Its score is {score:,.6g} {self.unit(settings)}." if math.isfinite(score) else "It has no score."
        frames: list[dict[str, Any]] = [
            {"text": f"These are the strategy's genes. {ending}"},
            *({"place": place, "text": f"{name} is {value}."} for place, (name, value) in enumerate(figures.items())),
            {"text": ending},
        ]
        shown = frames[start : start + count]
        return {"score": score if math.isfinite(score) else None, "total": len(frames), "frames": shown}

    def replay(self, settings: S, genes: Floats, seed: int) -> dict[str, Any]:
        """One whole trial, for a program to read: at least its `score`."""
        results = self.score(settings, genes[None].copy(), np.array([seed]))
        return {name: np.asarray(values)[0].item() for name, values in results.items()}

    def scene(self, settings: S, genes: Floats, ranking: Ints) -> dict[str, Any]:
        """A whole generation, for a page to draw. `ranking` lists its places, best first."""
        raise InputError(f"{self.title} has no picture of a whole generation.")

    def behaviour_map(self, settings: S) -> dict[str, Any] | None:
        """If the first two tallies of `behaviour` are a place, what to draw under the places that were reached.

        In the tallies' own units: `extent` and each of `boxes` as [left, bottom, right, top], and named `marks`.
        """
        return None

    def record_race(self, settings: S, genes: Floats, seed: int) -> dict[str, Any]:
        """Every row of `genes` in the same trial, for a page to play: `runs`, and whatever else the drawing needs.

        There is a run for each row, with its `score`, the `seconds` that it takes to watch, and its frames in any
        compact form. A run's `result`, if it has one, is how it ended in a few words.
        """
        raise InputError(f"{self.title} has no races.")

    def race_size(self, settings: S) -> int:
        """The most that may race at once. A page waits for them, so aim for 0.1 s and 300 kB at worst."""
        return 24

    def batch_size(self, settings: S) -> int:
        """How many trials are sure to finish within about half a second. Workers take turns between batches."""
        return 10_000

    def next_batch_size(self, settings: S) -> int:
        """The same for a worker's next batch, if only running trials shows what they cost."""
        return self.batch_size(settings)

    def repair(self, settings: S, genes: Floats) -> Floats:
        """Apply any limit on evolution that ties genes to each other. Rows that keep to it must stay as they are."""
        return genes

    def breeding_fitness(self, settings: S, genes: Floats, signed_scores: Floats) -> Floats:
        """What breeding goes by, where higher is better, as it is in `signed_scores`. It changes no reported score."""
        return signed_scores

    def scale_steps(self, settings: S, steps: Floats, parent_scores: Floats) -> Floats:
        """Make each child's mutation bolder or finer, knowing its first parent's plain score."""
        return steps

    @property
    def scales_steps(self) -> bool:
        return type(self).scale_steps is not Problem.scale_steps

    def caution(self, settings: S, genes: Floats) -> str:
        """A sentence to show beside this strategy, or "" if there is no reason to doubt it."""
        return ""

    def describe(self, settings: S, genes: Floats) -> Any:
        """What the problem's `strategy.html` template needs to put a strategy into words."""
        return self.write_genes(settings, genes)

    def figures(self, settings: S, genes: Floats) -> dict[str, str]:
        """Each gene as a command prints it."""
        named = self.write_genes(settings, genes)
        return {name: f"{value:.4g}" if isinstance(value, float) else str(value) for name, value in named.items()}

    def thumbnail(self, settings: S, genes: Floats) -> dict[str, Any]:
        """What the problem's `thumbnail.html` needs to draw a strategy on a canvas of 160 × 100. Keep it quick."""
        return gene_pictures.thumbnail(self.genome(settings), genes)

    def thumbnails(self, settings: S, genes: Floats) -> list[dict[str, Any]]:
        """One for each row of genes. Override it if a page of strategies is quicker to run together."""
        return [self.thumbnail(settings, row) for row in genes]

    def gene_colours(self, settings: S) -> list[int]:
        """Each gene's place in the palette, which it keeps on every page."""
        genome = self.genome(settings)
        return [place // genome.group % COLOURS for place in range(len(genome))]

    def implied_settings(self, named_genes: Mapping[str, Any]) -> dict[str, Any]:
        """The settings that a strategy's genes give away, for files that leave them out."""
        return {}

    def carry_over(self, before: S, settings: S, genes: Floats) -> Floats | None:
        """A playground's population, fitted to new settings. None starts afresh."""
        return genes if self.genome(before).names == self.genome(settings).names else None

    def idle_genes(self, settings: S) -> dict[str, Any]:
        """Values at which genes have no effect, so that a strategy without them can take them on unchanged."""
        return {}

    def read_genes(self, settings: S, named_genes: Mapping[str, Any]) -> Floats:
        """A strategy file's genes as one row. Any finite numbers will do: bounds are for evolution only."""
        names = self.genome(settings).names
        for name, value in named_genes.items():
            if name not in names:
                raise InputError(f"With these settings there is no gene called {name!r}. {suggest(name, names)}")
            if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
                raise InputError(f"The gene {name!r} must be a finite number.")
        if missing := [name for name in names if name not in named_genes]:
            raise InputError(f"The strategy has no value for {', '.join(missing)}.")
        return np.array([named_genes[name] for name in names], float)

    def write_genes(self, settings: S, genes: Floats) -> dict[str, Any]:
        genome = self.genome(settings)
        return dict(zip(genome.names, genome.as_values(genes).tolist(), strict=True))


AnyProblem = Problem[Any]
