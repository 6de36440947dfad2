"""Trials to run, and their results.

The engine never runs a trial itself. It hands them to a *scorer*, which may run them here, on every core, or on the
site's workers; the results are the same wherever the work is cut.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt

from evolution.arrays import Arrays, Floats, Ints
from evolution.errors import EvolutionError
from evolution.goals import SECOND_SCORE
from evolution.objective import HasObjective
from evolution.problem import AnyProblem
from evolution.rewards import rewarded
from evolution.settings import Settings

# Those that this program may use, which in a container can be far fewer than the computer has.
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
BATCHES_AHEAD = 64 * CORES  # enough that no core waits for a slow batch on another
JOINED_AT_ONCE = 1000


@dataclass(frozen=True)
class Trials(HasObjective):
    """Every strategy on every seed, numbered strategy by strategy."""

    problem: AnyProblem
    settings: Settings
    genes: Floats
    seeds: Ints
    every_tally: bool = False  # a reward or novelty search brings them all anyway

    def __len__(self) -> int:
        return len(self.genes) * len(self.seeds)

    @property
    def batch_count(self) -> int:
        return math.ceil(len(self) / self.problem.batch_size(self.settings))

    def batches(self, start: int = 0, stop: int | None = None) -> Iterator[range]:
        numbers, size = range(len(self))[start:stop], self.problem.batch_size(self.settings)
        return (numbers[first : first + size] for first in range(0, len(numbers), size))

    def run(self, batch: range) -> Arrays:
        if len(self.seeds) == 1:
            return self._run(self.genes[batch.start : batch.stop], self.seeds.repeat(len(batch)))
        strategies, seeds = np.divmod(np.arange(batch.start, batch.stop), len(self.seeds))
        return self._run(self.genes.take(strategies, axis=0), self.seeds[seeds])

    def _run(self, genes: Floats, seeds: Ints) -> Arrays:
        """Every score comes from here, so this is the one place where a reward takes its place."""
        problem, settings = self.problem, self.settings
        if settings.reward:
            return rewarded(settings.reward, problem.tally(settings, genes, seeds))
        if self.every_tally or self.behaviour:
            return problem.tally(settings, genes, seeds)
        return problem.score(settings, genes, seeds)


Scorer = Callable[[Trials], Arrays]


def join(parts: Iterable[Arrays]) -> Arrays:
    """Some at a time, because a million small arrays take far more memory than the numbers in them."""
    remaining, joined = iter(parts), []
    while some := list(islice(remaining, JOINED_AT_ONCE)):
        joined.append(_concatenate(some))
    return _concatenate(joined)


def _concatenate(parts: list[Arrays]) -> Arrays:
    if len(parts) == 1:
        return parts[0]
    if any(SECOND_SCORE in part for part in parts):  # a batch in which nothing had a score gave no pairs
        parts = [{SECOND_SCORE: np.full(len(part["score"]), np.nan)} | part for part in parts]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def score_here(trials: Trials) -> Arrays:
    return join(map(trials.run, trials.batches()))


def score_on_every_core(trials: Trials) -> Arrays:
    return join(run_on_every_core(trials))


def run_on_every_core(trials: Trials) -> Iterator[Arrays]:
    """Each batch's results, in order. Threads are enough, since kernels release the GIL."""
    if trials.batch_count == 1:
        yield from map(trials.run, trials.batches())
        return
    threads = ThreadPoolExecutor(CORES)
    try:
        submitted = (threads.submit(trials.run, batch) for batch in trials.batches())
        ahead = deque(islice(submitted, BATCHES_AHEAD))
        while ahead:
            yield ahead.popleft().result()
            ahead.extend(islice(submitted, 1))
    finally:
        threads.shutdown(cancel_futures=True)


def score_table(scorer: Scorer, trials: Trials) -> Floats:
    """The scores, with a row for each strategy and a column for each seed."""
    return np.asarray(scorer(trials)["score"], float).reshape(len(trials.genes), len(trials.seeds))


class Record(BaseModel):
    """The running total of some trials' scores."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    trials: NonNegativeInt = 0
    mean: float = 0
    squares: NonNegativeFloat = 0  # the sum of squared distances from the mean
    tallies: dict[str, int | float] = {}  # whatever else the problem counts, added up

    def plus(self, scores: Floats) -> Self:
        """This record and more scores, by Chan's update. Trials without a score don't count."""
        scores = scores[np.isfinite(scores)]
        if not len(scores):
            return self
        with np.errstate(all="ignore"):
            trials, shift = self.trials + len(scores), scores.mean() - self.mean
            between = shift**2 * self.trials * len(scores) / trials if self.trials else 0  # or a vast score gives ∞ × 0
            squares = self.squares + scores.var() * len(scores) + between
            mean = self.mean + shift * (len(scores) / trials)
        if not (math.isfinite(mean) and math.isfinite(squares)):
            raise EvolutionError("The scores are too large to add up.")
        return type(self)(trials=trials, mean=mean, squares=squares, tallies=self.tallies)

    def plus_results(self, results: Arrays) -> Self:
        """This record and all that a scorer returned: the scores, and the tallies beside them."""
        scored = np.isfinite(results["score"])
        counted = {name: values[scored & np.isfinite(values)] for name, values in results.items() if name != "score"}
        tallies = {name: self.tallies.get(name, 0) + values.sum().item() for name, values in counted.items()}
        return self.plus(np.asarray(results["score"], float)).model_copy(update={"tallies": tallies})

    @property
    def second_mean(self) -> float | None:
        """With two goals, that of the second scores."""
        return self.tallies[SECOND_SCORE] / self.trials if self.trials and SECOND_SCORE in self.tallies else None

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.squares / (self.trials - 1) / self.trials) if self.trials > 1 else 0.0
