"""Everything that decides a process's history: the problem, the settings, the seed and the changes on the way."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, StrictInt, ValidationError

from evolution.arrays import Floats, Ints
from evolution.changes import Change, Supplied, schedule_after, scheduled_changes
from evolution.errors import InputError, explain, suggest
from evolution.operators import OPERATORS
from evolution.operators.own import OwnFunction
from evolution.presets import fitted_to_population, presets_of
from evolution.problem import AnyProblem
from evolution.problems import get_problem
from evolution.randomness import Purpose, check_seed, new_seed, trial_seeds
from evolution.settings import NoisySettings, Settings
from evolution.stage import Stage
from evolution.stage_checks import check_stage
from evolution.strategy import Strategy


class _PlanFile(BaseModel):
    problem: str
    preset: str
    seed: StrictInt
    settings: dict[str, Any]
    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Plan:
    problem: AnyProblem
    preset: str
    seed: int
    settings: Settings
    changes: tuple[Change, ...] = ()
    # Someone's own rule for fitness, from a population's genes and scores. No file keeps it.
    own_fitness: Callable[[Floats, Floats], Floats] | None = None

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for stage in self.stages:
            if not stage.genome.has_genes_of(self.stages[0].genome):
                raise InputError("A process can't change which genes its strategies have. Start a new one instead.")
            check_stage(stage)
        for number in self._changes_at:
            self._check_changes(number)

    @classmethod
    def create(
        cls,
        problem: str | AnyProblem,
        preset: str | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> Self:
        """A preset with some settings replaced. A setting that is given stays as given, whatever the schedule says."""
        chosen = get_problem(problem) if isinstance(problem, str) else problem
        presets, given = presets_of(chosen), dict(settings or {})
        name = preset.lower() if preset else next(iter(presets))
        if name not in presets:
            raise InputError(preset=f"{chosen.title} has no preset called {preset!r}. {suggest(name, presets)}")
        asked = {**presets[name].settings, **given}
        parsed = chosen.settings_type.parse(asked)
        if suited := {key: value for key, value in parsed.suited.items() if key not in asked}:
            parsed = parsed.parse(dict(parsed) | suited)
        for role in OPERATORS:
            if isinstance(own := getattr(parsed, role), OwnFunction) and not own.function:
                raise InputError(**{role: "Only a Python program can give a function of its own."})
        fitted = {key: value for key, value in fitted_to_population(parsed).items() if key not in given}
        changes = scheduled_changes(presets[name].schedule, except_for=given)
        seed = new_seed() if seed is None else check_seed(seed)
        return cls(chosen, name, seed, parsed.model_copy(update=fitted), changes)

    @classmethod
    def from_json(cls, data: Any, own: AnyProblem | None = None) -> Self:
        """`own` is a problem that the plan may name besides the shipped ones."""
        try:
            file = _PlanFile.model_validate(data)
        except ValidationError as error:
            raise explain(error) from None
        problem = own if own and own.name == file.problem else get_problem(file.problem)
        return cls(problem, file.preset, file.seed, problem.settings_type.parse(file.settings), file.changes)

    def to_json(self) -> dict[str, Any]:
        return {
            "problem": self.problem.name,
            "preset": self.preset,
            "seed": self.seed,
            "settings": self.settings.model_dump(mode="json", exclude=self.settings.unwritten) | self.settings.derived,
            "changes": [self._change_to_json(change) for change in self.changes],
        }

    def _change_to_json(self, change: Change) -> dict[str, Any]:
        data, stage = change.model_dump(mode="json", exclude_defaults=True), self.stage(change.generation)
        if change.settings and stage.rules_since == change.generation:
            data["settings"] |= stage.settings.derived
        return data

    @property
    def default_generations(self) -> int:
        presets = presets_of(self.problem)
        return presets.get(self.preset, next(iter(presets.values()))).generations

    @property
    def has_reward(self) -> bool:
        return any(stage.settings.reward for stage in self.stages)

    @property
    def keeps_variety(self) -> bool:
        return any(stage.settings.islands > 1 or stage.settings.variety != "none" for stage in self.stages)

    def with_change(self, change: Change) -> Self:
        return replace(self, changes=(*self.changes, change))

    def with_functions(self, functions: Iterable[Callable[..., Any]]) -> Self:
        """Give back the own operators of a plan from a file, which knows only their names."""
        named = {own: own for own in map(OwnFunction.of, functions)}

        def restored(settings: Mapping[str, Any]) -> dict[str, Any]:
            return {**settings, **{role: named[settings[role]] for role in OPERATORS if settings.get(role) in named}}

        changes = tuple(each.model_copy(update={"settings": restored(each.settings)}) for each in self.changes)
        return replace(self, settings=self.settings.model_copy(update=restored(dict(self.settings))), changes=changes)

    def with_strategy(self, generation: int, strategy: Strategy) -> Self:
        """Put a strategy into a generation that is still to be bred."""
        if strategy.problem is not self.problem:
            raise InputError(f"This strategy is for {strategy.problem.title}, not {self.problem.title}.")
        stage = self.stage(generation)
        genes = self.problem.read_genes(stage.settings, strategy.named_genes)
        stage.genome.check_one(genes)
        if not np.allclose(self.problem.repair(stage.settings, genes[None].copy())[0], genes, rtol=1e-9):
            raise InputError("This strategy breaks a limit that this process's settings put on evolution.")
        supplied = Supplied(name=strategy.title, genes=tuple(genes))
        return self.with_change(Change(generation=generation, supplied=(supplied,)))

    @cached_property
    def stages(self) -> list[Stage]:
        stages = [Stage(0, self.problem, self.settings, 0)]
        for change in sorted(self.changes, key=lambda change: change.generation):
            if change.settings:
                last = stages[-1]
                settings = last.settings.parse(dict(last.settings) | change.settings)
                since = last.rules_since if settings.rules == last.settings.rules else change.generation
                stages.append(Stage(change.generation, self.problem, settings, since))
        return stages

    def stage(self, generation: int) -> Stage:
        return self.stages[bisect_right(self._firsts, generation) - 1]

    def spans(self, generations: int) -> list[tuple[Stage, range]]:
        """Each stage that a process of that length reaches, with the numbers of its generations."""
        stages = [stage for stage in self.stages if stage.first < generations]
        ends = [*(stage.first for stage in stages[1:]), generations]
        return [(stage, range(stage.first, end)) for stage, end in zip(stages, ends, strict=True)]

    def training_seeds(self, generation: int) -> Ints:
        """Where luck plays a part, each generation gets new trials, unless the rules fix them."""
        settings = self.stage(generation).settings
        if isinstance(settings, NoisySettings):
            return trial_seeds(self.seed, generation, Purpose.TRAINING, settings.trials)
        return np.array(settings.fixed_seeds or [0], np.int64)

    def supplied(self, generation: int) -> list[Supplied]:
        return [each for change in self._changes_at.get(generation, ()) for each in change.supplied]

    def chosen_parents(self, generation: int) -> tuple[tuple[int, ...], ...]:
        return next((each.parents for each in reversed(self._changes_at.get(generation, ())) if each.parents), ())

    def strategy(self, generation: int, genes: Floats | tuple[float, ...]) -> Strategy:
        return Strategy(self.problem, self.stage(generation).settings, np.array(genes))

    def until(self, generation: int) -> Self:
        """Without what anyone changed after that generation. The preset's schedule stays, or comes back."""
        preset = presets_of(self.problem).get(self.preset)
        past = tuple(change for change in self.changes if change.generation <= generation)
        if not (preset and preset.schedule):
            return replace(self, changes=past)
        usual = Plan.create(self.problem, self.preset, seed=self.seed).settings
        as_preset = {name for name, value in usual if getattr(self.settings, name) == value}
        return replace(self, changes=(*past, *schedule_after(generation, preset.schedule, self.changes, as_preset)))

    def with_settings(self, generation: int, settings: Mapping[str, Any]) -> Self:
        """Change some settings from a generation on, whatever was planned for them from there."""
        kept = []
        for change in self.changes:
            if change.generation >= generation:
                free = {name: value for name, value in change.settings.items() if name not in settings}
                change = change.model_copy(update={"settings": free})
            if change.settings or change.supplied or change.parents:
                kept.append(change)
        new = [Change(generation=generation, settings=dict(settings))] if settings else []
        return replace(self, changes=(*kept, *new))

    @cached_property
    def _firsts(self) -> list[int]:
        return [stage.first for stage in self.stages]

    @cached_property
    def _changes_at(self) -> dict[int, list[Change]]:
        found: dict[int, list[Change]] = {}
        for change in self.changes:
            found.setdefault(change.generation, []).append(change)
        return found

    def _check_changes(self, number: int) -> None:
        stage, supplied, parents = self.stage(number), self.supplied(number), self.chosen_parents(number)
        if len(supplied) > stage.settings.population:
            raise InputError(f"Generation {number} has room for only {stage.settings.population} strategies.")
        for each in supplied:
            stage.genome.check_one(each.genes)
        if parents and (number == 0 or max(map(max, parents)) >= self.stage(number - 1).settings.population):
            raise InputError("A chosen parent is not in the generation before.")
        if parents and len(parents) != stage.settings.population:
            raise InputError(f"Choose parents for all {stage.settings.population} places.")
