"""Random changes. Each function returns the step to add to every gene of every child: 0 where nothing mutated."""

import math

import numpy as np
from numpy.random import Generator

from evolution.arrays import Floats, Ints
from evolution.genome import Genome
from evolution.operators import Operator

STEP_TABLE = np.array([-50, -10, -4, -3, -2, -1, -1, 0, 1, 1, 2, 3, 4, 10, 50], float)


def one_gene(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """With chance `rate`, one gene of a child takes a step from a bell curve."""
    children = np.flatnonzero(rng.random(len(genes)) < rate)
    places = rng.integers(len(genome), size=len(children))
    steps = np.zeros(genes.shape)
    steps[children, places] = rng.normal(0, size, len(children)) * genome.step[places]
    return steps


def each_gene(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """Each gene, with chance `rate`, takes a step from a bell curve."""
    return np.where(rng.random(genes.shape) < rate, rng.normal(0, size, genes.shape) * genome.step, 0)


def each_group(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """Each group of genes mutates with chance `rate`, and then all of its genes take a step of at most `size`."""
    mutates = (rng.random((len(genes), len(genome) // genome.group)) < rate).repeat(genome.group, axis=1)
    return np.where(mutates, rng.uniform(-size, size, genes.shape) * genome.step, 0)


def step_table(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """Each gene, with chance `rate`, takes a step from a table of many small ones and a few leaps."""
    steps = STEP_TABLE[rng.integers(len(STEP_TABLE), size=genes.shape)] * (size * genome.step)
    return np.where(rng.random(genes.shape) < rate, steps, 0)


def difference(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """With chance `rate`, a child moves by `size` times the difference between two random children.

    So steps are long in the directions where selection has let the population spread, as in differential evolution.
    """
    steps = (genes[rng.permutation(len(genes))] - genes[rng.permutation(len(genes))]) * size
    return np.where(rng.random((len(genes), 1)) < rate, steps, 0)


def flip(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """Each bit flips with chance `rate`."""
    places = _strike(rng, genes.size, rate)
    steps = np.zeros(genes.size)
    steps[places] = 1 - 2 * genes.take(places)
    return steps.reshape(genes.shape)


def swap(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """With chance `rate`, two genes of a child trade values."""
    children, one, other = _two_places(rng, genes, rate)
    steps = np.zeros(genes.shape)
    steps[children, one] = genes[children, other] - genes[children, one]
    steps[children, other] = -steps[children, one]
    return steps


def reverse(rng: Generator, genes: Floats, genome: Genome, rate: float, size: float) -> Floats:
    """With chance `rate`, a stretch of a child's genes turns back to front. Only its two ends get new neighbours."""
    children, one, other = (each[:, None] for each in _two_places(rng, genes, rate))
    first, last, places = np.minimum(one, other), np.maximum(one, other), np.arange(len(genome))
    sources = np.where((first <= places) & (places <= last), first + last - places, places)
    steps = np.zeros(genes.shape)
    steps[children, places] = genes[children, sources] - genes[children, places]
    return steps


def _two_places(rng: Generator, genes: Floats, rate: float) -> tuple[Ints, Ints, Ints]:
    """The children that mutate, each with chance `rate`, and two different places in each of them."""
    count, length = genes.shape
    children = np.flatnonzero(rng.random(count) < rate)
    one = rng.integers(length, size=len(children))
    return children, one, (one + rng.integers(1, length, len(children))) % length


def _strike(rng: Generator, count: int, rate: float) -> Ints:
    """Places below `count`, each included with chance `rate`. A place may be listed twice."""
    if rate > 0.1:
        return np.flatnonzero(rng.random(count) < rate)
    # Rather than toss a coin for every place, throw a few darts: so many that each is missed with chance 1 - rate.
    return (rng.random(rng.poisson(-count * math.log1p(-rate))) * count).astype(int)


MUTATIONS = {
    "one_gene": Operator(one_gene, "Nudge one gene", ("real",), per="child"),
    "each_gene": Operator(each_gene, "Nudge any gene", ("real",), per="gene"),
    "each_group": Operator(each_group, "Nudge any group of genes", ("real",), per="group"),
    "step_table": Operator(step_table, "Small steps and rare leaps", ("real",), per="gene"),
    "difference": Operator(difference, "Step by the difference between two others", ("real",), per="child"),
    "flip": Operator(flip, "Flip any bit", ("bit",), per="gene"),
    "swap": Operator(swap, "Swap two genes", ("order",), per="child"),
    "reverse": Operator(reverse, "Reverse a stretch", ("order",), per="child"),
}
