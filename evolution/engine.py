"""The genetic algorithm: start with random strategies, score them, breed from the better ones, and repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from evolution.best import Contenders, find_best
from evolution.breeding import add_supplied, breed, breed_by_hand, found
from evolution.plan import Plan
from evolution.population import Population
from evolution.problem import AnyProblem
from evolution.randomness import Purpose, generator, trial_seeds
from evolution.settings import NoisySettings
from evolution.strategy import Strategy
from evolution.trials import Scorer, Trials, score_here, score_table


class Generation(NamedTuple):
    population: Population
    contenders: Contenders

    @property
    def best(self) -> Strategy:
        """The best strategy of the process so far."""
        return self.population.plan.strategy(self.population.number, self.contenders[0].genes)


def step(plan: Plan, previous: Generation | None, scorer: Scorer = score_here) -> Generation:
    """The generation after `previous`, or generation 0. The same plan always gives the same generation."""
    before, contenders = previous or (None, ())
    number = before.number + 1 if before else 0
    stage = plan.stage(number)
    settings = stage.settings

    # Breed: selection, crossover and mutation.
    rng = generator(plan.seed, number, Purpose.BREEDING)
    if before and (chosen := plan.chosen_parents(number)):
        genes, births = breed_by_hand(rng, plan, stage, before, chosen)
    elif before and not (settings.restart_every and number % settings.restart_every == 0):
        genes, births = breed(rng, plan, stage, before)
    else:
        genes, births = found(rng, plan, stage, before)
    if number == stage.first:  # new settings may bring new limits, which bind the elites too
        genes = plan.problem.repair(settings, stage.genome.confine(genes))
    add_supplied(plan, number, genes, births)

    # Score: where luck plays a part, everyone gets the same new trials, elites included.
    if isinstance(settings, NoisySettings):
        seeds = trial_seeds(plan.seed, number, Purpose.TRAINING, settings.trials)
    else:
        seeds = np.zeros(1, np.int64)
    scores = score_table(scorer, Trials(plan.problem, settings, genes, seeds))

    population = Population(plan, number, genes, births, seeds, scores)
    return Generation(population, find_best(population, contenders, scorer))


def evolve(
    plan: Plan, generations: int, previous: Generation | None = None, scorer: Scorer = score_here
) -> Iterator[Generation]:
    """That many more generations, one at a time. None is kept, so memory stays flat."""
    for _ in range(generations):
        previous = step(plan, previous, scorer)
        yield previous


def warm_up(problem: AnyProblem, *, replays: bool = False) -> None:
    """Load or compile a problem's kernels by running one trial, so that real work never waits for that."""
    plan = Plan.create(problem, seed=0)
    genes, _ = found(generator(0, 0, Purpose.BREEDING), plan, plan.stage(0), None)
    strategy = plan.strategy(0, genes[0])
    score_here(strategy.trials(1, 0))
    if replays:
        strategy.frames(0, 0, 2)
