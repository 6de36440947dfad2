"""A run: a process of which only the latest generation and a few notes are kept."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from evolution.arrays import Floats
from evolution.engine import Generation, step
from evolution.plan import Plan
from evolution.trials import Scorer, score_here

ResultT = TypeVar("ResultT")


@dataclass(eq=False)
class Run(ABC, Generic[ResultT]):
    """A subclass says what to note and what to conclude. `latest` and `notes` are all that it needs to carry on."""

    plan: Plan
    generations: int
    latest: Generation | None = field(default=None, init=False)
    notes: dict[str, Any] = field(default_factory=dict, init=False)  # plain values, so that they can be stored
    result: ResultT | None = field(default=None, init=False)

    @abstractmethod
    def note(self, generation: Generation) -> None:
        """Add to the notes. `latest` is still the generation before."""

    @abstractmethod
    def conclude(self, scorer: Scorer) -> ResultT: ...

    @property
    def length(self) -> int:
        return self.latest.population.number + 1 if self.latest else 0

    @property
    def has_ended(self) -> bool:
        return self.length == self.generations

    def next_generation(self, scorer: Scorer) -> Generation:
        return step(self.plan, self.latest, scorer)

    def advance(self, scorer: Scorer) -> None:
        """Add one generation or, after the last, conclude. If the scorer gives up, the run stays as it was."""
        if self.has_ended:
            self.result = self.conclude(scorer)
        else:
            generation = self.next_generation(scorer)
            self.note(generation)
            self.latest = generation

    def complete(self, scorer: Scorer = score_here) -> ResultT:
        while self.result is None:
            self.advance(scorer)
        return self.result


def padded(curves: Sequence[Sequence[float] | Floats], length: int) -> Floats:
    """A row for each run's curve, with NaN for the generations that it did not reach."""
    table = np.full((len(curves), length), np.nan)
    for row, curve in zip(table, curves, strict=True):
        row[: len(curve)] = curve
    return table
