"""Genes as arrows: one for each jump, pointing the way it pushes and as long as the push is strong."""

import cmath
import math
from typing import NamedTuple

from evolution.arrays import Floats
from evolution.problem import COLOURS
from evolution.problems.jumpers.creature import impulses

BARB = cmath.rect(0.9, math.radians(148))


class Arrow(NamedTuple):
    number: int
    colour: int
    x: float
    y: float
    path: str  # for SVG, about the origin
    inherited_path: str  # the arrow before it mutated, from the same tail; empty if it didn't

    @property
    def sideways(self) -> str:
        return f"{abs(self.x):.1f} {'left' if self.x < 0 else 'right'}"

    @property
    def upward(self) -> str:
        return f"{-self.y:.1f} up"


def arrows(genes: Floats, inherited: Floats | None = None) -> list[Arrow]:
    drawn = []
    pairs = zip(impulses(genes).tolist(), impulses(genes if inherited is None else inherited).tolist(), strict=True)
    for index, (now, before) in enumerate(pairs):
        across, down = ((min(0, *values) + max(0, *values)) / 2 for values in zip(now, before, strict=True))
        tail = -complex(across, down)
        was = _path(tail, complex(*before)) if before != now else ""
        drawn.append(Arrow(index + 1, index % COLOURS, now[0], now[1], _path(tail, complex(*now)), was))
    return drawn


def _path(tail: complex, push: complex) -> str:
    tip, heading = tail + push, cmath.rect(1, cmath.phase(push))
    points = (tail, tip, tip + heading * BARB, tip, tip + heading * BARB.conjugate())
    return "M{}L{}M{}L{}L{}".format(*(f"{point.real:.2f} {point.imag:.2f}" for point in points))
