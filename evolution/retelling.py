"""One strategy's birth, worked through again from its record so that each stage can be shown."""

from typing import NamedTuple

from evolution.arrays import Floats
from evolution.births import NOBODY, Origin
from evolution.population import Population


class Retelling(NamedTuple):
    """A strategy's genes after each thing that was done to them. The last are the genes that it has."""

    crossed: Floats
    mutated: Floats
    reflected: Floats  # back off the genes' bounds
    repaired: Floats  # to keep the problem's own limits


def stages_of(before: Population, population: Population, place: int) -> Retelling:
    """For a strategy that has parents. The limits are applied again to its recorded mutation."""
    births, stage = population.births, population.stage
    crossed, mutated = births.crossed[place, None].astype(float), births.mutated[place, None].astype(float)
    reflected = repaired = mutated
    if births.origins[place] == Origin.CHILD or population.number == stage.first:
        reflected = stage.genome.confine(mutated)
        repaired = stage.problem.repair(stage.settings, reflected.copy())
    return Retelling(crossed[0], mutated[0], reflected[0], repaired[0])


def pool_of(population: Population, place: int, side: int) -> list[int]:
    """The pool from which a strategy's first (0) or second (1) parent came, best first. It may have had none."""
    pool = population.births.pools[place, side]
    return pool[pool != NOBODY].tolist()
