"""Fitting the operators, which know only rows of numbers, to genes in groups or in other coordinates."""

from collections.abc import Callable

from numpy.random import Generator

from evolution.arrays import Floats, Genes
from evolution.births import Births
from evolution.genome import PLAIN, Coordinates, Genome
from evolution.operators.crossover import mix
from evolution.operators.notes import Note

Crossover = Callable[[Generator, Genes, Genes], tuple[Genes, Note]]


def cross_in_groups(crossover: Crossover, size: int, rng: Generator, a: Genes, b: Genes) -> tuple[Genes, Note]:
    """The crossover chooses for the first gene of each group, and the others follow."""
    _, note = crossover(rng, a[:, ::size], b[:, ::size])
    if "shares" not in note:  # it doesn't mix place by place, so there is no choice to follow
        return crossover(rng, a, b)
    note["shares"] = note["shares"].repeat(size, axis=1)
    if "cuts" in note:
        note["cuts"] = note["cuts"] * size
    return mix(a, b, note["shares"]), note


def in_plain_genes(births: Births, genome: Genome, coordinates: Coordinates, before: Floats) -> Births:
    """A birth in other coordinates is told as the same mix of the plain genes, and one step to the finished child."""
    if coordinates is PLAIN:
        return births
    children = coordinates.decode(genome.confine(births.mutated))
    crossed = mix(before[births.parents[:, 0]], before[births.parents[:, 1]], births.shares)
    steps = children - crossed
    return births._replace(crossed=crossed, mutated=crossed + steps)
