"""The genetic algorithm: start with random strategies, and then, generation after generation,

    select → cross → mutate → repair → score → survive

The first four are in breeding.py, and islands.py runs them on each island, if there are several.
What can break into the loop, such as a restart, is in interventions.py.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from evolution.arrays import Ints
from evolution.best import Contenders, find_best
from evolution.births import Brood, Origin
from evolution.breeding import random_population
from evolution.interventions import instead_of_breeding, with_changes
from evolution.islands import breed_on_islands
from evolution.memory import with_memory
from evolution.plan import Plan
from evolution.population import Population
from evolution.randomness import Purpose, generator
from evolution.results import Results
from evolution.strategy import Strategy
from evolution.trials import Scorer, score_here
from evolution.variety import island_places

CARRIED_OVER = np.array([origin in (Origin.KEPT, Origin.SURVIVOR) for origin in Origin])
SURE_OF_A_PLACE = np.array([origin in (Origin.KEPT, Origin.SUPPLIED, Origin.MIGRANT) for origin in Origin])


class Generation(NamedTuple):
    population: Population
    contenders: Contenders

    @property
    def best(self) -> Strategy:
        """The best strategy of the process so far."""
        return self.population.plan.strategy(self.population.number, self.contenders[0].genes)

    @property
    def solved(self) -> bool:
        """Whether that strategy reaches the problem's target."""
        return self.population.stage.reaches_target(self.contenders[0].score)


def step(plan: Plan, previous: Generation | None, scorer: Scorer = score_here) -> Generation:
    """The generation after `previous`, or generation 0. The same plan always gives the same generation."""
    before, contenders = previous or (None, ())
    population = next_population(plan, before, scorer)
    return Generation(population, find_best(population, contenders, scorer))


def next_population(plan: Plan, before: Population | None, scorer: Scorer) -> Population:
    """One turn of the loop."""
    number = before.number + 1 if before else 0
    stage, rng = plan.stage(number), generator(plan.seed, number, Purpose.BREEDING)

    if before is None:
        brood = random_population(rng, stage)
    else:
        brood = instead_of_breeding(rng, plan, before) or breed_on_islands(rng, stage, before)
    brood = with_changes(plan, number, brood)
    scored = score(plan, number, brood, before, scorer)
    return survive(scored)


def evolve(
    plan: Plan, generations: int, previous: Generation | None = None, scorer: Scorer = score_here
) -> Iterator[Generation]:
    """That many more generations, one at a time. None is kept, so memory stays flat."""
    for _ in range(generations):
        previous = step(plan, previous, scorer)
        yield previous


def score(plan: Plan, number: int, brood: Brood, before: Population | None, scorer: Scorer) -> Population:
    """Everyone runs the same trials, except parents whose results are already known."""
    stage, seeds = plan.stage(number), plan.training_seeds(number)
    if before and before.results_stand_in(stage):
        is_known = CARRIED_OVER[brood.births.origins]
        known = before.results.take(brood.births.parents[is_known, 0])
        results = known.merged_with(Results.of(scorer, stage, brood.genes[~is_known], seeds), is_known)
    else:
        results = Results.of(scorer, stage, brood.genes, seeds)
    return with_memory(Population(plan, number, brood.genes, brood.births, seeds, results), before)


def survive(everyone: Population) -> Population:
    """If parents and children together are too many, the fittest on each island fill its places."""
    settings = everyone.stage.settings
    if len(everyone.genes) == settings.population:
        return everyone
    if settings.islands == 1:
        return everyone.take(_fittest(everyone, settings.population))
    homes = island_places(len(everyone.genes), settings.islands)
    sizes = [len(places) for places in island_places(settings.population, settings.islands)]
    survivors = [home[_fittest(everyone.island(home), size)] for home, size in zip(homes, sizes, strict=True)]
    return everyone.take(np.concatenate(survivors))


def _fittest(everyone: Population, count: int) -> Ints:
    """The places of that many. A child wins a tie with a parent."""
    is_parent = everyone.births.origins == Origin.SURVIVOR
    is_sure_of_a_place = SURE_OF_A_PLACE[everyone.births.origins]
    # The last key counts first.
    fittest_first = np.lexsort([is_parent, -everyone.fitness, everyone.unwanted_copies, ~is_sure_of_a_place])
    return np.sort(fittest_first[:count])
