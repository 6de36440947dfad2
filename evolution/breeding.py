"""Making a generation's genes: at random, or from the generation before."""

import numpy as np
from numpy.random import Generator

from evolution.arrays import Floats, Ints
from evolution.births import NOBODY, Births, Origin
from evolution.genome import PLAIN
from evolution.operators.crossover import CROSSOVERS, mix
from evolution.operators.mutation import MUTATIONS
from evolution.operators.selection import SELECTIONS
from evolution.plan import Plan, Stage
from evolution.population import Population


def found(rng: Generator, plan: Plan, stage: Stage, before: Population | None) -> tuple[Floats, Births]:
    """Random strategies. After a restart, if there are elites, the best so far is kept among them."""
    count = stage.settings.population
    genes = plan.problem.repair(stage.settings, stage.genome.random(rng, count))
    births = Births.founders(count, len(stage.genome))
    if before and stage.settings.elites:
        _carry_over(genes, births, 0, Origin.KEPT, before, before.ranking[:1])
    return genes, births


def breed(rng: Generator, plan: Plan, stage: Stage, before: Population) -> tuple[Floats, Births]:
    """Select parents and mate them. The elites then take the first places."""
    settings = stage.settings
    kept = int(before.births.origins.item(0) == Origin.KEPT)
    ranking = (before.ranking[before.ranking != 0] if kept else before.ranking).astype(np.int16)
    select = SELECTIONS[settings.selection].apply
    fitness = before.fitness.take(ranking)
    parents, pools = select(rng, fitness, settings.population, settings.pool_size, settings.pool_chance)
    genes, births = _mate(rng, plan, stage, before, ranking.take(parents), ranking.take(pools))
    if kept:
        _carry_over(genes, births, 0, Origin.KEPT, before, np.array([0]))
    if settings.elites:
        _carry_over(genes, births, kept, Origin.ELITE, before, ranking[: settings.elites])
    return genes, births


def breed_by_hand(
    rng: Generator, plan: Plan, stage: Stage, before: Population, chosen: tuple[tuple[int, ...], ...]
) -> tuple[Floats, Births]:
    """Fill each place from the one or two parents that someone chose for it."""
    parents = np.array([(each[0], each[-1]) for each in chosen], np.int16)
    return _mate(rng, plan, stage, before, parents, np.empty((len(parents), 2, 0), np.int16))


def add_supplied(plan: Plan, number: int, genes: Floats, births: Births) -> None:
    if supplied := plan.supplied(number):
        rows = slice(-len(supplied), None)
        genes[rows] = [each.genes for each in supplied]
        births.rewrite(rows, Origin.SUPPLIED)


def _mate(
    rng: Generator, plan: Plan, stage: Stage, before: Population, parents: Ints, pools: Ints
) -> tuple[Floats, Births]:
    settings, genome = stage.settings, stage.genome
    if settings.crossover == "none":
        parents[:, 1], pools[:, 1] = parents[:, 0], NOBODY
    coded = genome.coordinates.encode(before.genes)
    first, second = coded.take(parents[:, 0], axis=0), coded.take(parents[:, 1], axis=0)

    shares = CROSSOVERS[settings.crossover].apply(rng, first[:, :: genome.group], second[:, :: genome.group])
    if genome.group > 1:
        shares = shares.repeat(genome.group, axis=1)
    shares[parents[:, 0] == parents[:, 1]] = 0
    crossed = mix(first, second, shares)

    steps = MUTATIONS[settings.mutation].apply(rng, crossed, genome, settings.mutation_rate, settings.mutation_size)
    steps = plan.problem.scale_steps(settings, steps, before.scores.take(parents[:, 0]))
    if genome.coordinates is not PLAIN:  # births are recorded in plain genes, so that their sums still add up
        children = genome.coordinates.decode(genome.confine(crossed + steps))
        crossed = mix(before.genes[parents[:, 0]], before.genes[parents[:, 1]], shares)
        steps = children - crossed
    genes = plan.problem.repair(settings, genome.confine(crossed + steps))
    return genes, Births(np.full(len(genes), Origin.CHILD.value, np.int8), parents, pools, shares, steps)


def _carry_over(genes: Floats, births: Births, first: int, origin: Origin, before: Population, places: Ints) -> None:
    rows = slice(first, first + len(places))
    genes[rows] = before.genes.take(places, axis=0)
    births.rewrite(rows, origin, places[:, None])
