"""How long an experiment will take, measured by a short rehearsal of each group."""

import time
from dataclasses import dataclass
from functools import cache

import numpy as np

from evolution.arrays import Arrays
from evolution.engine import warm_up
from evolution.experiments.design import Design
from evolution.experiments.runs import Run
from evolution.plan import Plan
from evolution.trials import Trials

REHEARSAL_SECONDS = 0.6  # for all groups together
SAMPLE_SECONDS = 0.004  # for one round of trials
MAX_GENERATIONS_REHEARSED = 20

_warm_up_once = cache(warm_up)


def estimate_seconds(design: Design) -> float:
    """CPU time for all runs. Groups that there is no time to rehearse count as average."""
    _warm_up_once(design.problem)
    deadline, costs = time.thread_time() + 1.5 * REHEARSAL_SECONDS, []
    for group in design.groups:
        costs.append(_rehearse(group.plan, design.generations, REHEARSAL_SECONDS / len(design.groups)))
        if time.thread_time() > deadline:
            break
    return float(np.mean(costs)) * len(design)


def _rehearse(plan: Plan, generations: int, seconds: float) -> float:
    """Better strategies may take longer to score, so the generations not reached are priced like the latest."""
    run, deadline = Run(plan, min(generations, MAX_GENERATIONS_REHEARSED)), time.thread_time() + seconds
    costs: list[float] = []
    while not costs or not (run.outcome or time.thread_time() > deadline):
        sampler, started = _Sampler(), time.thread_time()
        run.advance(sampler)
        costs.append(time.thread_time() - started + sampler.seconds_saved)
    return sum(costs) + float(np.median(costs[len(costs) // 2 :])) * (generations - len(costs))


@dataclass
class _Sampler:
    """A scorer that gives as many strategies as it has time for one trial each, and prices the rest."""

    seconds_saved: float = 0

    def __call__(self, trials: Trials) -> Arrays:
        sample = Trials(trials.problem, trials.settings, trials.genes, trials.seeds[:1])
        scores, started = np.full(len(sample), np.nan), time.thread_time()
        for batch in sample.batches():
            scores[batch.start : batch.stop] = sample.run(batch)["score"]
            if (seconds := time.thread_time() - started) > SAMPLE_SECONDS:
                break
        self.seconds_saved += seconds * (len(trials) / batch.stop - 1)
        return {"score": scores.repeat(len(trials.seeds))}
