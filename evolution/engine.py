"""The genetic algorithm: start with random strategies, and then, generation after generation,

    select → cross → mutate → repair → score → survive

The first four are in breeding.py, and the last is in survival.py. What can break into the loop, such as a restart,
is in interventions.py. Textbooks call a strategy an individual or a chromosome, and scoring it evaluation.
"""

from collections.abc import Iterator
from typing import NamedTuple

from evolution.best import Contenders, find_best
from evolution.births import Brood, Origin
from evolution.breeding import breed, random_population
from evolution.interventions import instead_of_breeding, with_changes
from evolution.islands import breed_on_islands
from evolution.memory import with_memory
from evolution.plan import Plan
from evolution.population import Population
from evolution.randomness import Purpose, generator
from evolution.results import TrialResults
from evolution.strategy import Strategy
from evolution.survival import survive
from evolution.trials import Scorer, score_here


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
    elif intervention := instead_of_breeding(rng, plan, before):
        brood = intervention
    elif stage.settings.islands > 1:
        brood = breed_on_islands(rng, stage, before)
    else:
        brood = breed(rng, stage, before, stage.children_after(len(before.genes)))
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
        is_known = brood.births.are(Origin.KEPT, Origin.SURVIVOR)
        known = before.results.take(brood.births.parents[is_known, 0])
        new = TrialResults.of(scorer, stage, brood.genes[~is_known], seeds)
        results = known.merged_with(new, is_known)
    else:
        results = TrialResults.of(scorer, stage, brood.genes, seeds)
    return with_memory(Population(plan, number, brood.genes, brood.births, seeds, results), before)
