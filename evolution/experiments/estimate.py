"""How long an experiment will take, measured by a short rehearsal of each group."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from evolution.arrays import Arrays
from evolution.changes import Change
from evolution.engine import Generation, step
from evolution.errors import EvolutionError
from evolution.experiments.design import Design
from evolution.plan import Plan
from evolution.sandbox import cpu_time
from evolution.trials import Trials
from evolution.warm_up import warm_up

REHEARSAL_SECONDS = 1.0  # for all groups together
SHORTEST_SAMPLE_SECONDS = 0.003  # for one round of trials
MAX_GENERATIONS_REHEARSED = 30  # of each stage

_warm_up_once = cache(warm_up)


def estimate_seconds(design: Design) -> float:
    """CPU time for all runs. Groups that there is no time to rehearse count as average."""
    _warm_up_once(design.problem)
    deadline, costs = cpu_time() + 1.5 * REHEARSAL_SECONDS, []
    for group in design.groups:
        costs.append(_rehearse(group.plan, design.generations, REHEARSAL_SECONDS / len(design.groups)))
        if cpu_time() > deadline:
            break
    return float(np.mean(costs)) * len(design)


def _rehearse(plan: Plan, generations: int, seconds: float) -> float:
    """The start of each stage of the plan, one straight after another, so that later stages get evolved strategies."""
    rehearsal = _Rehearsal(replace(plan, changes=()))
    try:
        for stage, numbers in plan.spans(generations):
            rehearsal.adopt(stage.settings.model_dump(mode="json"))
            rehearsal.run(len(numbers), seconds * len(numbers) / generations)
    except EvolutionError:
        pass  # the real runs end there too
    return rehearsal.seconds


@dataclass
class _Rehearsal:
    plan: Plan
    latest: Generation | None = None
    seconds: float = 0  # what the real run would have taken so far

    def adopt(self, settings: dict[str, object]) -> None:
        if self.latest:
            self.plan = self.plan.with_change(Change(generation=self.latest.population.number + 1, settings=settings))

    def run(self, generations: int, seconds: float) -> None:
        """Better strategies may take longer to score, so the generations not reached are priced like the latest."""
        most, deadline = min(generations, MAX_GENERATIONS_REHEARSED), cpu_time() + seconds
        costs: list[float] = []
        while not costs or (len(costs) < most and cpu_time() < deadline):
            sampler, started = _Sampler(max(SHORTEST_SAMPLE_SECONDS, seconds / most / 2)), cpu_time()
            self.latest = step(self.plan, self.latest, sampler)
            costs.append(cpu_time() - started + sampler.seconds_saved)
        self.seconds += sum(costs) + float(np.median(costs[len(costs) * 2 // 3 :])) * (generations - len(costs))


@dataclass
class _Sampler:
    """A scorer that runs as many trials as it has time for, every strategy's first before any's second."""

    seconds: float  # for each round
    seconds_saved: float = 0

    def __call__(self, trials: Trials) -> Arrays:
        tables: Arrays = defaultdict(lambda: np.full((len(trials.seeds), len(trials.genes)), np.nan))
        done, started = 0, cpu_time()
        samples = (replace(trials, seeds=trials.seeds[at : at + 1]) for at in range(len(trials.seeds)))
        for sample, batch in ((each, batch) for each in samples for batch in each.batches()):
            for name, values in sample.run(batch).items():  # breeding may go by tallies or a second score
                tables[name].flat[done : done + len(batch)] = values
            done += len(batch)
            if (seconds := cpu_time() - started) > self.seconds:
                break
        self.seconds_saved += seconds * (len(trials) / done - 1)
        # Whole rounds of seeds stand in for the rest. Strategies that got no trial at all have no score.
        rounds = max(1, done // len(trials.genes))
        for table in tables.values():
            table[rounds:] = table[:rounds].mean(axis=0)
        return {name: table.T.ravel() for name, table in tables.items()}
