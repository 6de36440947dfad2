"""Everything that decides an experiment's numbers."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, Self

from evolution.errors import InputError, suggest
from evolution.experiments.budget import count_evaluations
from evolution.experiments.runs import ExperimentRun
from evolution.experiments.values import MAX_VALUES, as_typed, label_of, read_values
from evolution.plan import Plan
from evolution.presets import BASELINES, presets_of
from evolution.problem import AnyProblem
from evolution.problems import get_problem
from evolution.randomness import check_seed, new_seed
from evolution.settings import MAX_SEED, Settings, check_room

EVOLUTION = "genetic_algorithm"
METHODS = {EVOLUTION: "Genetic algorithm"} | {name: baseline.title for name, baseline in BASELINES.items()}
BUDGET_SETTINGS = ("population", "trials")
SMALLEST_BASELINE = 2  # the best so far, and one newcomer
DEFAULT_REPEATS = 12
MAX_REPEATS = 1_000
MAX_COMBINATIONS = 100
MAX_RUNS = 5_000
MAX_TOTAL_GENERATIONS = 10_000_000


class Group(NamedTuple):
    """Runs that differ in nothing but their seed."""

    method: str
    chosen: Mapping[str, Any]  # the value of each varied setting; empty for a baseline that serves all values
    label: str
    plan: Plan

    @property
    def value(self) -> Any:
        """Of the first varied setting."""
        return next(iter(self.chosen.values()), None)


@dataclass(frozen=True)
class Design:
    """Runs are numbered seed by seed, so every group gets its first result before any gets a second."""

    problem: AnyProblem
    preset: str
    settings: Mapping[str, Any]  # where they differ from the preset
    vary: str
    values: tuple[Any, ...]
    repeats: int
    generations: int
    seed: int  # of the first repeat; the others count up from it
    baselines: tuple[str, ...] = ()
    left_out: str = field(default="", compare=False)  # of a table among the settings as given; it isn't stored
    derived: Mapping[str, Any] = field(default_factory=dict)  # from the settings, so that reading it runs no script
    heeds_target: bool = False  # in designs that were stored without this, runs have all their generations
    vary2: str = ""  # a second setting, each of whose values is tried with each of the first's
    values2: tuple[Any, ...] = ()

    @classmethod
    def create(
        cls,
        problem: str | AnyProblem,
        vary: str,
        values: str | Iterable[Any],
        *,
        preset: str | None = None,
        settings: Mapping[str, Any] | None = None,
        repeats: int | None = None,
        generations: int | None = None,
        seed: int | None = None,
        baselines: Iterable[str] = (),
        vary2: str = "",
        values2: str | Iterable[Any] = (),
    ) -> Self:
        """A checked design. `values` is a list, or text as someone typed it."""
        start, asked = Plan.create(problem, preset), set(baselines)
        start.settings.check_name(vary)
        for name in asked - BASELINES.keys():
            raise InputError(baselines=f"There is no baseline called {name!r}. {suggest(name, BASELINES)}")
        given = {name: value for name, value in (settings or {}).items() if name not in (vary, vary2)}
        tables = _tables_read_by(start.problem, (vary, vary2), given)
        given = {name: value for name, value in given.items() if name not in tables}
        parsed = start.settings.parse(dict(start.settings) | given)
        if shared := suited_to_every_value(start, parsed, (vary, vary2)):
            given = shared | given
            parsed = start.settings.parse(dict(start.settings) | given)
        # A value can bring others with it, as a table brings its first date.
        own = {name for name, value in parsed if name in given or value != getattr(start.settings, name)}
        design = cls(
            start.problem,
            start.preset,
            {name: value for name, value in parsed.to_json().items() if name in own - {vary, vary2}} | tables,
            vary,
            _checked_values(start.settings, vary, values),
            DEFAULT_REPEATS if repeats is None else repeats,
            start.default_generations if generations is None else generations,
            new_seed() if seed is None else check_seed(seed),
            tuple(name for name in BASELINES if name in asked),
            parsed.left_out,
            parsed.derived,
            heeds_target=True,
            vary2=vary2,
            values2=_checked_second_values(start.settings, vary, vary2, values2),
        )
        design._check_size()
        if vary2 and not design.has_one_unit:
            raise InputError(vary2="These values give scores in different units, which can't share a heat map.")
        return design

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        lists = {name: tuple(data.get(name, ())) for name in ("values", "values2", "baselines")}
        return cls(**{**data, **lists, "problem": get_problem(data["problem"])})

    def to_json(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        return stored | {"problem": self.problem.name}

    def __len__(self) -> int:
        return len(self.groups) * self.repeats

    @property
    def varied(self) -> dict[str, tuple[Any, ...]]:
        """The values of each setting that is varied."""
        return {self.vary: self.values} | ({self.vary2: self.values2} if self.vary2 else {})

    @property
    def setting_title(self) -> str:
        return self.title_of(self.vary) + (f" and {self.title_of(self.vary2).lower()}" if self.vary2 else "")

    def title_of(self, name: str) -> str:
        return self.problem.settings_type.model_fields[name].title or name

    def label_of(self, name: str, value: Any) -> str:
        return label_of(self.problem.settings_type, name, value, self.varied[name].index(value))

    @property
    def varies_rules(self) -> bool:
        return not self.varied.keys().isdisjoint(self.problem.settings_type.rule_names())

    @property
    def varies_task(self) -> bool:
        """Whether its scores come from different trials. Rules that only choose what to train on don't do that."""
        settings = self.problem.settings_type
        return any(name in settings.rule_names() and name not in settings.training_rules for name in self.varied)

    @property
    def varies_target(self) -> bool:
        return self.problem.settings_type.target_name() in self.varied

    @cached_property
    def has_target(self) -> bool:
        """Whether runs stop at a target. They do only if all of them have one."""
        return self.heeds_target and all(group.plan.stage(0).target is not None for group in self.evolved_groups)

    @cached_property
    def has_one_unit(self) -> bool:
        settings = [group.plan.settings for group in self.evolved_groups]
        return len({(self.problem.unit(each), each.reward) for each in settings}) == 1

    @property
    def idle(self) -> list[str]:
        """The varied settings that the other settings leave with no effect."""
        stages = [stage for group in self.evolved_groups for stage, _ in group.plan.spans(self.generations)]
        return [name for name in self.varied if not any(stage.settings.has_effect(name) for stage in stages)]

    @property
    def varies_nothing(self) -> bool:
        return len(self.idle) == len(self.varied)

    @cached_property
    def budgets_differ(self) -> bool:
        return len({self.evaluations(group) for group in self.evolved_groups}) > 1

    @property
    def baselines_per_value(self) -> bool:
        """A fair baseline has the same rules and the same budget as what it is compared with."""
        varies_budget = not self.varied.keys().isdisjoint(BUDGET_SETTINGS)
        return self.varies_rules or self.varies_target or varies_budget or self.budgets_differ

    @property
    def has_cheap_generations(self) -> bool:
        """Whether each generation's trials fit in one batch, so that there is nothing to gain by sharing them out."""
        stages = [stage for group in self.groups for stage in group.plan.stages]
        return all(stage.settings.trials_per_generation <= self.problem.batch_size(stage.settings) for stage in stages)

    @property
    def subject(self) -> str:
        """What it is about: the problem or, where the runs share them, its level or its script."""
        subjects = {self.problem.subject(group.plan.settings) for group in self.groups}
        return subjects.pop() if len(subjects) == 1 else self.problem.title

    @property
    def maximises(self) -> bool:
        return self.groups[0].plan.stage(0).maximises

    @property
    def direction(self) -> str:
        """Which way is better, in words. Only a reward that is varied can make the groups disagree."""
        ways = {"higher" if group.plan.stage(0).maximises else "lower" for group in self.groups}
        return f"{ways.pop()} is better" if len(ways) == 1 else "a higher reward is better, and a lower plain score"

    @property
    def unit(self) -> str:
        return " or ".join(dict.fromkeys(group.plan.stage(0).unit for group in self.groups))

    @cached_property
    def evolved_groups(self) -> list[Group]:
        return [
            self._evolved_group(dict(zip(self.varied, each, strict=True))) for each in product(*self.varied.values())
        ]

    @cached_property
    def groups(self) -> list[Group]:
        def baselines_for(rival: Group) -> list[Group]:
            return [self._baseline_group(method, rival) for method in self.baselines]

        if self.baselines_per_value:
            return [group for rival in self.evolved_groups for group in (rival, *baselines_for(rival))]
        return self.evolved_groups + baselines_for(self.evolved_groups[0])

    def runs_of(self, group: int) -> range:
        return range(group, len(self), len(self.groups))

    def group_of(self, run: int) -> Group:
        return self.groups[run % len(self.groups)]

    def seed_of(self, run: int) -> int:
        return self.seed + run // len(self.groups)

    def plan_of(self, run: int) -> Plan:
        return replace(self.group_of(run).plan, seed=self.seed_of(run))

    def run(self, number: int) -> ExperimentRun:
        return ExperimentRun(self.plan_of(number), self.generations, self.has_target)

    def evaluations(self, group: Group, solved_at: int | None = None) -> int:
        """How many training trials one of its runs scores."""
        return count_evaluations(group.plan, self.generations if solved_at is None else solved_at + 1)

    def _evolved_group(self, chosen: Mapping[str, Any]) -> Group:
        labels = {name: self.label_of(name, value) for name, value in chosen.items()}
        titled = (f"{self.title_of(name).lower()} {label}" for name, label in labels.items())
        label = ", ".join(titled) if self.vary2 else labels[self.vary]
        try:
            return Group(EVOLUTION, chosen, label, self._plan(chosen))
        except InputError as error:
            for name, field_name in [(self.vary, "values"), (self.vary2, "values2")]:
                if name and name in error.reasons:
                    raise InputError(**{field_name: f"{label}: {error.reasons[name]}"}) from None
            raise

    def _baseline_group(self, method: str, rival: Group) -> Group:
        """It replaces its whole population every generation. If its rival doesn't, its size is fitted to the budget."""
        baseline, per_value = BASELINES[method], self.baselines_per_value
        settings = {**(rival.chosen if per_value else {}), **baseline.settings}
        if rival.plan.settings.population == 1:
            settings["population"] = SMALLEST_BASELINE
        plan, budget = self._plan(settings), self.evaluations(rival)
        if (own_budget := count_evaluations(plan, self.generations)) != budget:
            largest = plan.settings.limits("population")["between"][1]
            fitting = math.ceil(plan.settings.population * budget / own_budget)
            population = min(max(SMALLEST_BASELINE, fitting), largest)
            plan = self._plan(settings | {"population": population, "pool_size": 1})
        if per_value:
            return Group(method, rival.chosen, f"{baseline.title} with {rival.label}", plan)
        return Group(method, {}, baseline.title, plan)

    def _plan(self, settings: Mapping[str, Any]) -> Plan:
        return Plan.create(self.problem, self.preset, {**self.settings, **self.derived, **settings}, 0)

    def _check_size(self) -> None:
        check_room(0, self.generations)
        if not 1 <= self.repeats <= MAX_REPEATS:
            raise InputError(repeats=f"This must be between 1 and {MAX_REPEATS:,}.")
        if not 0 <= self.seed <= MAX_SEED - self.repeats:
            raise InputError(seed=f"This must be between 0 and {MAX_SEED - self.repeats:,}.")
        if (combinations := len(self.values) * len(self.values2)) > MAX_COMBINATIONS:
            raise InputError(values2=f"That makes {combinations} combinations, and the limit is {MAX_COMBINATIONS}.")
        if len(self) > MAX_RUNS:
            raise InputError(repeats=f"That makes {len(self):,} runs, and an experiment can have {MAX_RUNS:,}.")
        if (total := len(self) * self.generations) > MAX_TOTAL_GENERATIONS:
            raise InputError(generations=f"That makes {total:,} in all, and the limit is {MAX_TOTAL_GENERATIONS:,}.")


def suited_to_every_value(start: Plan, settings: Settings, varied: Iterable[str]) -> dict[str, Any]:
    """The defaults that some option of a varied setting brings with it. All get them, or two things would differ."""
    from_preset = presets_of(start.problem)[start.preset].settings
    options = [{name: option} for name in varied for option in settings.suited_to_options(name)]
    suited = (settings.model_copy(update=option).suited for option in options)
    return {name: value for each in suited for name, value in each.items() if name not in from_preset}


def _tables_read_by(problem: AnyProblem, varied: Iterable[str], given: Mapping[str, Any]) -> dict[str, str]:
    """The tables that must stay as text, because each value of a varied setting reads them in its own way."""
    tables = {}
    for name in varied:
        if table := problem.table_readers.get(name):
            if not isinstance(given.get(table), str):
                raise InputError(f"{name} says how a table is read. To vary it, give a table as {table}.")
            tables[table] = given[table]
    return tables


def _checked_second_values(base: Settings, first: str, name: str, values: str | Iterable[Any]) -> tuple[Any, ...]:
    if not name:
        if values:
            raise InputError(vary2="Choose the setting that the second values are for.")
        return ()
    base.check_name(name)
    if name == first:
        raise InputError(vary2=f"{name} is varied already. Choose another setting.")
    try:
        return _checked_values(base, name, values)
    except InputError as error:
        raise InputError(values2=" ".join(error.reasons.values())) from None


def _checked_values(base: Settings, name: str, given: str | Iterable[Any]) -> tuple[Any, ...]:
    """Each value as the setting stores it, so that two spellings of one value are found out."""
    values = read_values(base, name, given) if isinstance(given, str) else list(given)
    if not 1 <= len(values) <= MAX_VALUES:
        raise InputError(values=f"Give between 1 and {MAX_VALUES} values, with commas between them.")
    checked = []
    for value in values:
        try:
            checked.append(base.parse(dict(base) | {name: value}).to_json()[name])
        except InputError as error:
            typed = value if isinstance(value, str) else json.dumps(value, default=str)
            raise InputError(values=f"{typed!r:.40} won't do for {name}. {' '.join(error.reasons.values())}") from None
        if checked[-1] is None:
            raise InputError(values=f"An empty {name} stands for another value. Give that value.")
        if checked[-1] in checked[:-1]:
            raise InputError(values=f"{as_typed(checked[-1]):.40} is listed twice. Use repeats to run it more often.")
    return tuple(checked)
