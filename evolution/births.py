"""The record of how each strategy of a generation came to be."""

from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Floats, Genes, Ints
from evolution.operators.notes import CHOICE_FORMATS, NOBODY, Note, Source, joined_notes

__all__ = ["NOBODY", "Births", "Brood", "Origin"]


class Origin(IntEnum):
    RANDOM = 0  # a founder
    CHILD = 1
    ELITE = 2  # carried over unchanged
    KEPT = 3  # the best from before a restart: it stays in view but never breeds, or the restart would be undone
    SUPPLIED = 4  # put in by someone
    SURVIVOR = 5  # carried over because it was among the best of parents and children together
    MIGRANT = 6  # a copy of one of the fittest on the island before


@cache
def _table_of(wanted: tuple[Origin, ...]) -> NDArray[np.bool]:
    """Whether each origin is one of those. Looking up is many times quicker than `np.isin`."""
    return np.array([origin in wanted for origin in Origin])


class Births(NamedTuple):
    """One row for each strategy. Parents and pools are places in the generation before, or NOBODY."""

    origins: Ints
    parents: Ints  # two each; the same one twice for a copy
    crossed: Genes  # its genes after crossover
    mutated: Genes  # and after mutation, before any reflection or repair
    note: Note  # the operators' choices

    @classmethod
    def of_founders(cls, genes: Genes) -> Self:
        count = len(genes)
        return cls(np.zeros(count, np.int8), np.full((count, 2), NOBODY, np.int16), genes.copy(), genes.copy(), {})

    @classmethod
    def of_children(cls, parents: Ints, crossed: Genes, mutated: Genes, note: Note) -> Self:
        """A child that was copied has only its first parent, whoever else selection chose."""
        if "copied" in note:
            copied = note["copied"]
            parents = np.where(copied[:, None], parents[:, :1], parents)
            for name in note.keys() & {"pools", "spins"}:
                note[name][copied, 1] = NOBODY
        return cls(np.full(len(parents), Origin.CHILD.value, np.int8), parents, crossed, mutated, note)

    def are(self, *origins: Origin) -> NDArray[np.bool]:
        """Which strategies have any of those origins."""
        return _table_of(origins)[self.origins]

    @property
    def steps(self) -> Floats:
        """What mutation added to each gene."""
        return np.subtract(self.mutated, self.crossed, dtype=float)

    @property
    def pools(self) -> Ints:
        """One for each parent, best first: those ahead of the parent were passed over. They may be empty."""
        return self.note.get("pools", np.empty((len(self.origins), 2, 0), np.int16))

    @property
    def shares(self) -> NDArray[Any]:
        """The second parent's share in each gene. One that came from neither parent alone counts as half."""
        if "shares" in self.note:
            return self.note["shares"]
        if "sources" in self.note:
            sources = self.note["sources"]
            return np.select([sources == Source.A, sources == Source.B], [0, 1], 0.5)
        return np.zeros(self.crossed.shape, bool)

    def take(self, rows: Ints) -> Self:
        note = {name: choices[rows] for name, choices in self.note.items()}
        return type(self)(self.origins[rows], self.parents[rows], self.crossed[rows], self.mutated[rows], note)

    @classmethod
    def join(cls, parts: list["Births"]) -> Self:
        return cls(
            np.concatenate([part.origins for part in parts]),
            np.concatenate([part.parents for part in parts]),
            np.concatenate([part.crossed for part in parts]),
            np.concatenate([part.mutated for part in parts]),
            joined_notes([part.note for part in parts], [len(part.origins) for part in parts]),
        )


class Brood(NamedTuple):
    """The strategies of a generation before they are scored."""

    genes: Floats
    births: Births

    def take(self, rows: Ints) -> Self:
        return type(self)(self.genes[rows], self.births.take(rows))

    def with_parents_in(self, places: Ints) -> Self:
        """Bred from just those places of a generation, and now naming its parents by their places in the whole."""
        whole = np.append(places, NOBODY).astype(np.int16)  # NOBODY is -1, and so stays itself
        note = {name: whole[choices] if name == "pools" else choices for name, choices in self.births.note.items()}
        return self._replace(births=self.births._replace(parents=whole[self.births.parents], note=note))

    @classmethod
    def join(cls, broods: list[Self]) -> Self:
        return cls(np.concatenate([brood.genes for brood in broods]), Births.join([brood.births for brood in broods]))

    def put(self, first: int, genes: Genes, origin: Origin, parents: Ints | None = None) -> None:
        """Fill some rows, from `first` on, with strategies that were not bred. Each has at most one parent."""
        rows, births = slice(first, first + len(genes)), self.births
        self.genes[rows] = births.crossed[rows] = births.mutated[rows] = genes
        births.origins[rows] = origin.value
        births.parents[rows] = NOBODY if parents is None else parents[:, None]
        for name, choices in births.note.items():
            choices[rows] = CHOICE_FORMATS[name].blank
