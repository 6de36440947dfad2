"""A lesson's run: some groups of processes, each repeated on several seeds, of which a few figures are kept."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, PositiveInt, TypeAdapter, model_validator

from evolution import Change, InputError, Plan, Strategy
from evolution.ancestry import Lineage
from evolution.engine import Generation, next_population
from evolution.errors import suggest
from evolution.population import Population
from evolution.problems import get_problem
from evolution.randomness import Purpose, generator
from evolution.runs import Run
from evolution.trials import Scorer, Trials
from gasite.charts.runs import Plot, curves, dots, scatter
from gasite.lessons.blocks import Block
from gasite.lessons.fitness import fitness_by
from gasite.lessons.learner_code import as_reward, script_with
from gasite.lessons.measures import CURVES, Moment, from_replay, from_unseen, lineage_after

UNSEEN_TRIALS = 30
MAX_TRIALS = 2_000_000  # in one lesson's run
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Result = dict[str, Any]  # of one process: its "group", its "figures", their "curves", and its best strategy's "genes"


class GroupDesign(Block):
    problem: str
    preset: str | None = None
    settings: dict[str, Any] = {}
    script: str = ""  # for the problem that takes one
    fitness: str = ""  # Python that defines fitness(genes, scores), for breeding to go by
    changes: tuple[Change, ...] = ()
    generations: int = Field(1, ge=1, le=500)
    repeats: int = Field(5, ge=1, le=50)
    measures: tuple[Name, ...] = ("best",)
    judged_by: dict[str, Any] = {}  # rules for the figures that come from the best strategy's own trials
    shown_as: Literal["player", "tracks", "population", "front"] = "player"  # if it is watched
    # These use what the learner made by hand.
    picks: Literal["yours", "random"] | None = None
    add_yours: bool = False
    nudge: dict[str, float] = {}
    use_yours: bool = False  # their functions in the fitness or else the script, or their reward

    @property
    def needs(self) -> str:
        if self.use_yours:
            return "code"
        return "picks" if self.picks else "genes" if self.add_yours or self.nudge else ""

    @property
    def runs_code(self) -> bool:
        return bool(self.script or self.fitness or self.use_yours or self.settings.get("reward"))

    @property
    def trials(self) -> int:
        """Reading a lesson runs no code, so the rest of a script's settings are checked when it is first run."""
        if self.script:
            known = get_problem(self.problem).settings_type.model_fields
            if unknown := {"code", *self.settings} - known.keys():
                raise InputError(f"{self.problem} has no setting {min(unknown)!r}. {suggest(min(unknown), known)}")
            sizes = [self.settings.get(name, known[name].default) for name in ("population", "trials")]
            each = math.prod(map(TypeAdapter(PositiveInt).validate_python, sizes))
        else:
            plain = {name: value for name, value in self.settings.items() if name != "reward"}
            each = Plan.create(self.problem, self.preset, plain, 0).settings.trials_per_generation
        return self.repeats * self.generations * each

    def plan(self, seed: int, made: dict[str, Any] | None = None) -> Plan:
        settings = self.settings | ({"code": self.script} if self.script else {})
        fitness = self.fitness
        if self.use_yours and made and made["functions"] and fitness:
            fitness = script_with(made["code"], made["functions"], fitness)
        elif self.use_yours and made and made["functions"]:
            settings["code"] = script_with(made["code"], made["functions"], self.script)
        elif self.use_yours and made:
            settings["reward"] = as_reward(made["code"])
        plan = Plan.create(self.problem, self.preset, settings, seed)
        if fitness:
            plan = replace(plan, own_fitness=partial(fitness_by, fitness))
        return replace(plan, changes=(*plan.changes, *self.changes)) if self.changes else plan

    def run(self, name: str, seed: int, made: dict[str, Any]) -> "GroupRun":
        plan, generations = self.plan(seed, made), self.generations
        if self.nudge:
            return NudgeRun(plan, 0, name, self, seed, made)
        if self.picks:
            picks = made["picks"]
            if self.picks == "random":
                rng = generator(seed, 0, Purpose.SCORING)
                picks = rng.integers(plan.settings.population, size=len(picks)).tolist()
            plan, generations = with_picks(self.plan(made["seed"]), picks), len(picks) + 1
        if self.add_yours:
            plan = plan.with_strategy(0, strategy_with(plan, made["genes"]))
        return GroupRun(plan, generations, name, self, seed, made)


@dataclass(eq=False)
class GroupRun(Run[Result]):
    """One repeat of a group."""

    name: str
    group: GroupDesign
    seed: int
    made: dict[str, Any]

    def next_generation(self, scorer: Scorer) -> Generation:
        """The champion is the last generation's, so no trials are spent on finding the best of them all."""
        return Generation(next_population(self.plan, self.latest.population if self.latest else None, scorer), ())

    def note(self, generation: Generation) -> None:
        before = self.latest.population if self.latest else None
        earlier = Lineage(*map(np.array, self.notes["lineage"])) if before else None
        curves = self.notes.setdefault("curves", {})
        moment = Moment(generation.population, before, lineage_after(earlier, generation.population), curves)
        self.notes["lineage"] = [each.tolist() for each in moment.lineage]
        for name in CURVES.keys() & self.group.measures:
            curves.setdefault(name, []).append(CURVES[name](moment))

    def conclude(self, scorer: Scorer) -> Result:
        assert self.latest
        last, curves, rules = self.latest.population, self.notes["curves"], self.group.judged_by
        champion = last.strategy(last.ranking[0])
        judged = Strategy.from_json(champion.to_json(), rules) if rules else champion
        figures = {}
        of_unseen = [name for name in self.group.measures if name.startswith("unseen")]
        unseen = scorer(judged.trials(UNSEEN_TRIALS, self.seed)) if of_unseen else {}
        replay = judged.replay(self.seed) if set(self.group.measures) - {*curves, *of_unseen} else {}
        for name in self.group.measures:
            if name in curves:
                figures[name] = curves[name][-1]
            elif name in of_unseen:
                figures[name] = from_unseen(unseen, name)
            else:
                figures[name] = from_replay(replay, name)
        result = {"group": self.name, "figures": figures, "curves": curves, "genes": champion.named_genes}
        if self.group.shown_as == "population":
            result |= {"population": last.genes.tolist(), "ranking": last.ranking.tolist()}
        if last.has_two_goals:
            result["front"] = self._front(last, scorer)
        return result

    def _front(self, last: Population, scorer: Scorer) -> list[Result]:
        """Each strategy on it, with those measures that are tallies."""
        tallies = scorer(Trials(self.plan.problem, last.stage.settings, last.genes[last.front], last.seeds[:1]))
        names = [name for name in self.group.measures if name in tallies]
        return [
            {"genes": last.strategy(place).named_genes, "figures": {name: float(tallies[name][row]) for name in names}}
            for row, place in enumerate(last.front)
        ]


class NudgeRun(GroupRun):
    """Nothing evolves. It tells how far each measure moves when some of the learner's genes take a random step."""

    def conclude(self, scorer: Scorer) -> Result:
        genes, rng = self.made["genes"], generator(self.seed, 0, Purpose.SCORING)
        changed = genes | {name: genes[name] + rng.uniform(-most, most) for name, most in self.group.nudge.items()}
        before, after = (strategy_with(self.plan, each).replay(0) for each in (genes, changed))
        figures = {name: abs(from_replay(after, name) - from_replay(before, name)) for name in self.group.measures}
        return {"group": self.name, "figures": figures, "curves": {}, "genes": changed}


def strategy_with(plan: Plan, genes: dict[str, Any]) -> Strategy:
    """Genes that aren't given take the value at which they have no effect."""
    return plan.strategy(0, plan.problem.read_genes(plan.settings, plan.problem.idle_genes(plan.settings) | genes))


def with_picks(plan: Plan, picks: list[int]) -> Plan:
    """Each pick is the one parent of the whole next generation."""
    count = plan.settings.population
    changes = (Change(generation=number, parents=((pick,),) * count) for number, pick in enumerate(picks, 1))
    return replace(plan, changes=(*plan.changes, *changes))


class Across(Block):
    axis: str
    measure: Name


class ChartDesign(Block):
    axis: str
    rows: Annotated[dict[str, str], Field(min_length=1, max_length=10)]  # a label, and "group.measure"
    curves: bool = False  # generation by generation, rather than a dot for each process
    across: Across | None = None  # or else against a second measure


class Series(NamedTuple):
    """One row of a chart."""

    label: str
    values: list[float]  # one for each repeat
    curves: list[list[float]]  # likewise, where the measure has a value for each generation
    points: list[tuple[float, float]]  # in a chart of two measures: one for each champion, or each member of a front


def _points(results: list[Result], across: str, up: str) -> list[tuple[float, float]]:
    """A whole front, where both measures are known for it, or else the champion."""
    points = []
    for result in results:
        members = [each["figures"] for each in result.get("front", []) if {across, up} <= each["figures"].keys()]
        points += [(each[across], each[up]) for each in members or [result["figures"]]]
    return points


def plot(chart: ChartDesign, series: list[Series]) -> Plot:
    if chart.across:
        return scatter(chart.across.axis, chart.axis, {row.label: row.points for row in series})
    if chart.curves:
        length = max(len(row.curves[0]) for row in series)
        return curves(chart.axis, {row.label: row.curves for row in series}, range(length))
    return dots(chart.axis, {row.label: row.values for row in series})


class RunDesign(Block):
    template = "lessons/_run.html"
    groups: Annotated[dict[Name, GroupDesign], Field(min_length=1, max_length=10)]
    charts: Annotated[tuple[ChartDesign, ...], Field(min_length=1)]
    watch: dict[str, str] = {}  # a caption, and the group whose typical process is shown
    claims: tuple[str, ...] = ()  # what the prose takes for granted, to be tested like the first outcome

    @model_validator(mode="before")
    @classmethod
    def _share_with_groups(cls, data: Any) -> Any:
        """What is written above the groups holds for all of them."""
        groups = data.get("groups")
        if not (isinstance(groups, dict) and all(isinstance(each, dict) for each in groups.values())):
            return data
        shared = {name: value for name, value in data.items() if name in GroupDesign.model_fields}
        merged = {name: shared | own for name, own in groups.items()}
        for name, group in merged.items():
            if "script" in shared and "script" in groups[name]:
                group["script"] = f"{shared['script']}\n{group['script']}"
            if isinstance(shared.get("settings"), dict) and isinstance(group["settings"], dict):
                group["settings"] = shared["settings"] | group["settings"]
        return {name: value for name, value in data.items() if name not in shared} | {"groups": merged}

    @model_validator(mode="after")
    def _check(self) -> Self:
        for group in self.groups.values():
            if group.nudge and CURVES.keys() & group.measures:
                raise InputError("A group with a nudge can only measure numbers from a replay")
            if group.shown_as == "tracks" and group.problem != "drivers":
                raise InputError("Only drivers can be shown on tracks")
        if (trials := sum(group.trials for group in self.groups.values())) > MAX_TRIALS:
            raise InputError(f"That makes {trials:,} trials, and a lesson can have {MAX_TRIALS:,}. Use an experiment")
        for chart in self.charts:
            second = [
                f"{name.partition('.')[0]}.{chart.across.measure}" for name in chart.rows.values() if chart.across
            ]
            for name in [*chart.rows.values(), *second]:
                if name not in self.names:
                    raise InputError(f"A chart asks for {name!r}. Choose from: {', '.join(self.names)}")
                if chart.curves and name.partition(".")[2] not in CURVES:
                    raise InputError(f"{name!r} has no value for each generation, so it can't be drawn as a curve")
        if unknown := set(self.watch.values()) - set(self.groups):
            raise InputError(f"There is no group called {min(unknown)!r} to watch")
        return self

    @property
    def names(self) -> list[str]:
        return [f"{name}.{measure}" for name, group in self.groups.items() for measure in group.measures]

    @property
    def order(self) -> list[tuple[str, int]]:
        """Every process, as its group and its repeat."""
        return [(name, repeat) for name, group in self.groups.items() for repeat in range(group.repeats)]

    def run(self, number: int, seed: int, made: dict[str, Any]) -> GroupRun:
        """All groups use the same seeds, so they start from the same founders."""
        name, repeat = self.order[number]
        return self.groups[name].run(name, seed + repeat, made)

    def figures(self, results: list[Result]) -> dict[str, list[float]]:
        figures: dict[str, list[float]] = {name: [] for name in self.names}
        for result in results:
            for measure, value in result["figures"].items():
                figures[f"{result['group']}.{measure}"].append(value)
        return figures

    def series(self, results: list[Result]) -> list[tuple[ChartDesign, list[Series]]]:
        """Each chart, with its rows."""
        figures = self.figures(results)

        def row(chart: ChartDesign, label: str, name: str) -> Series:
            group, _, measure = name.partition(".")
            own = [each for each in results if each["group"] == group]
            curves = [each["curves"][measure] for each in own if measure in CURVES]
            points = _points(own, chart.across.measure, measure) if chart.across else []
            return Series(label, figures[name], curves, points)

        return [(chart, [row(chart, *each) for each in chart.rows.items()]) for chart in self.charts]
