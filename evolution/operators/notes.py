"""What an operator may note about its choices. Birth knows how to draw each of these."""

from enum import IntEnum
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Genes

Choice = Literal["pools", "spins", "copied", "shares", "sources", "cuts", "places", "stretch", "unsearched", "steps"]
Note = dict[Choice, NDArray[Any]]  # each array has a row for each child

NOBODY = -1


class Source(IntEnum):
    """Where a gene came from, for a crossover that doesn't mix its parents place by place."""

    A = 0
    B = 1
    BOTH = 2
    NEW = 3
    MAPPED = 4


class ChoiceFormat(NamedTuple):
    dtypes: tuple[type, ...]  # the first serves for any other
    row: tuple[int | Literal["genes", "pool", "any"], ...]  # the shape of one child's entry
    blank: int  # the entry of a strategy to which it doesn't apply


CHOICE_FORMATS: dict[Choice, ChoiceFormat] = {
    # Selection, for each of the two parents:
    "pools": ChoiceFormat((np.int16,), (2, "pool"), NOBODY),  # those that it competed with, best first
    "spins": ChoiceFormat((np.float32,), (2,), NOBODY),  # where the wheel stopped, from 0 to 1
    # Crossover:
    "copied": ChoiceFormat((np.bool,), (), 0),  # whether the child is a copy of parent A, with no crossover
    "shares": ChoiceFormat((np.float64, np.bool), ("genes",), 0),  # parent B's share in each gene
    "sources": ChoiceFormat((np.int8,), ("genes",), Source.A),
    "cuts": ChoiceFormat((np.int32,), ("any",), NOBODY),  # each lies just before the gene in that place
    # Mutation:
    "places": ChoiceFormat((np.int32,), ("any",), NOBODY),  # of the genes that were picked
    "stretch": ChoiceFormat((np.int32,), (2,), NOBODY),  # the places of its first gene and its last
    "unsearched": ChoiceFormat((np.int16,), ("genes",), NOBODY),  # the genes after it, and before a local search
    # A mutation that adds to genes also notes its "steps", so that a problem can scale them. They are not stored.
}


def what_differs(children: Genes, a: Genes, b: Genes) -> Note:
    """A note for a crossover that kept none: which parent has each gene in that same place."""
    as_a, as_b = children == a, children == b
    return {"sources": np.select([as_a & as_b, as_a, as_b], [Source.BOTH, Source.A, Source.B], Source.NEW)}


def joined_notes(notes: list[Note], counts: list[int]) -> Note:
    """One note for several groups of children. What a group didn't note is left blank."""
    joined: Note = {}
    for name in dict.fromkeys(name for note in notes for name in note):
        noted = [note[name] for note in notes if name in note]
        row = np.max([each.shape for each in noted], axis=0)[1:]
        joined[name] = np.full((sum(counts), *row), CHOICE_FORMATS[name].blank, np.result_type(*noted))
        for first, note in zip(accumulate(counts, initial=0), notes, strict=False):
            if name in note:
                joined[name][first:][tuple(map(slice, note[name].shape))] = note[name]
    return joined
