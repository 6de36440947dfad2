"""Making a generation's genes: at random, or from the generation before. The operators do the choosing."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from evolution.adapters import in_plain_genes
from evolution.arrays import Floats, Genes, Ints
from evolution.births import Births, Brood
from evolution.operators.notes import CHOICE_FORMATS, Note, what_differs
from evolution.population import Population
from evolution.stage import Stage
from evolution.survival import with_elites, with_parents


def random_population(rng: Generator, stage: Stage) -> Brood:
    genes = repair(stage, stage.genome.random(rng, stage.settings.population))
    return Brood(genes, Births.of_founders(genes))


def breed(rng: Generator, stage: Stage, before: Population, count: int) -> Brood:
    """That many children of the generation before, and those of it that carry on."""
    parents, note = select(rng, stage, before, count)
    children = mate(rng, stage, before, parents, note)
    if before.competes_in(stage):
        return with_parents(stage, children, before)
    return with_elites(stage, children, before)


def select(rng: Generator, stage: Stage, before: Population, count: int) -> tuple[Ints, Note]:
    """Two parents for each child, as their places in the generation before."""
    candidates = before.candidates
    ranks, note = stage.selection(rng, before.fitness.values.take(candidates), count)
    if "pools" in note:
        note["pools"] = candidates.take(note["pools"])
    return np.asarray(candidates.take(ranks)), note


def mate(rng: Generator, stage: Stage, before: Population, parents: Ints, selection_note: Note) -> Brood:
    """A child of each pair of parents: cross them, mutate the result, and repair it."""
    crossed, crossover_note = cross(rng, stage, stage.encode(before.genes), parents)
    parent_scores = before.scores_for_steps.take(parents[:, 0])
    mutated, mutation_note = mutate(rng, stage, crossed, parent_scores)
    births = Births.of_children(parents, crossed, mutated, selection_note | crossover_note | mutation_note)
    births = in_plain_genes(births, stage.genome, stage.coordinates, before.genes)
    return Brood(repair(stage, births.mutated), births)


def cross(rng: Generator, stage: Stage, genes: Genes, parents: Ints) -> tuple[Genes, Note]:
    """A child is a plain copy of parent A if chance skips its crossover, or if A is both of its parents."""
    first, second = parents.T
    a, b = genes.take(first, axis=0), genes.take(second, axis=0)
    children, note = stage.crossover(rng, a, b)
    note = note or what_differs(children, a, b)
    if stage.settings.crossover_rate < 1:
        note.setdefault("copied", rng.random(len(children)) >= stage.settings.crossover_rate)
    is_copy = (first == second) | note.get("copied", False)
    _uncross(children, note, a, is_copy)
    return children, note


def mutate(rng: Generator, stage: Stage, genes: Genes, parent_scores: Floats) -> tuple[Genes, Note]:
    """Change some genes at random. A problem may make the steps bolder or finer, by how well parent A did."""
    mutated, note = stage.mutation(rng, genes)
    if "steps" in note:
        steps = note.pop("steps")
        scaled = stage.problem.scale_steps(stage.settings, steps, parent_scores)
        mutated = mutated if scaled is steps else genes + scaled
    return mutated, note


def repair(stage: Stage, genes: Genes) -> Floats:
    """Bring each gene back within its bounds, and then the whole strategy within the problem's own limits."""
    return stage.problem.repair(stage.settings, stage.genome.confine(genes))


def _uncross(children: Genes, note: Note, a: Genes, is_copy: NDArray[np.bool]) -> None:
    """Make some of the children copies of parent A, and forget the choices that were made for them."""
    if len(rows := is_copy.nonzero()[0]):
        children[rows] = a.take(rows, axis=0)
        for name, choices in note.items():
            if name != "copied":
                choices[rows] = CHOICE_FORMATS[name].blank
