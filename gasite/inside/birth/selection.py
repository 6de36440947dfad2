"""How a child's parents were chosen."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.utils.safestring import SafeString

from evolution.arrays import Floats
from evolution.births import NOBODY
from evolution.retelling import pool_of
from gasite.inside.birth.fitness import Competitors, Figure
from gasite.inside.birth.record import BirthRecord
from gasite.inside.members import Member, members

MOST_PICTURED = 10  # of a pool
MOST_MARKS = 200  # round a wheel; more would run together


class Pick(NamedTuple):
    """How one parent was chosen."""

    side: str
    parent: Member
    pool: list[tuple[Member, str]]  # each with what became of it
    slice: tuple[float, float] | None  # where its slice of the wheel starts and how wide it is, in percent
    spin: float | None  # where the wheel stopped, in degrees
    competitors: Competitors

    @property
    def cards(self) -> list[tuple[Member, str, list[Figure]]]:
        """Its pool, or else just itself, with the figures that each one's fitness came from."""
        shown = self.pool or [(self.parent, "taken")]
        return [(each, fate, self.competitors.figures(each.place)) for each, fate in shown]

    @property
    def rank_by_fitness(self) -> int:
        return self.competitors.rank_by_fitness(self.parent.place)

    @property
    def rank_by_score(self) -> int:
        return self.competitors.rank_by_score(self.parent.place)

    @property
    def crowded(self) -> bool:
        return len(self.pool) > MOST_PICTURED

    @property
    def passed_over(self) -> int:
        return sum(fate == "passed over" for _, fate in self.pool)


class SelectionStep:
    def __init__(self, record: BirthRecord, parents: list[Member]) -> None:
        self.record, self.competitors, self.candidates = record, record.competitors, record.competitors.candidates
        alone = record.copied or (record.by_hand and len(parents) == 1)
        self.parents = parents[:1] if alone else [parents[0], parents[-1]]
        self.slices = None if record.by_hand else record.stage.wheel(self.competitors.fitness)

    @property
    def explanation(self) -> SafeString:
        return self.record.explanation("selection")

    @cached_property
    def picks(self) -> list[Pick]:
        return [self._pick(side, parent) for side, parent in enumerate(self.parents)]

    @property
    def wheel(self) -> dict[str, str] | None:
        """Paths on a circle of radius 1: the borders of the slices, and the spins of all the children that it chose."""
        if self.slices is None:
            return None
        births = self.record.population.births
        spins = births.note.get("spins", np.full(births.parents.shape, NOBODY))
        spins = spins[np.isin(births.parents[:, 0], self.candidates)]
        spins = spins[spins >= 0]
        borders = self.slices.cumsum()[self.slices > 1 / MOST_MARKS / 2]
        return {"borders": _rays(borders, 0.5, 1), "spins": _rays(spins, 1.04, 1.1) if len(spins) <= MOST_MARKS else ""}

    def _pick(self, side: int, parent: Member) -> Pick:
        record = self.record
        pool = pool_of(record.population, record.place, side)
        taken = pool.index(parent.place) if parent.place in pool else 0
        fates = [(each, _fate(turn - taken)) for turn, each in enumerate(members(record.before, pool))]
        own_slice = None
        if self.slices is not None:
            rank = int((self.candidates == parent.place).argmax())
            own_slice = 100 * float(self.slices[:rank].sum()), 100 * float(self.slices[rank])
        spin = 360 * float(record.note["spins"][side]) if "spins" in record.note else None
        return Pick("AB"[side], parent, fates, own_slice, spin, self.competitors)


def _fate(turns_after_parent: int) -> str:
    return "passed over" if turns_after_parent < 0 else "not reached" if turns_after_parent else "taken"


def _rays(turns: Floats, inner: float, outer: float) -> str:
    """Lines away from the centre, at these shares of a turn clockwise from the top."""
    directions = ((math.sin(math.tau * turn), -math.cos(math.tau * turn)) for turn in turns.tolist())
    return "".join(f"M{inner * x:.3f},{inner * y:.3f}L{outer * x:.3f},{outer * y:.3f}" for x, y in directions)
