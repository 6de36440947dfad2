"""How deep a creature is in the platforms. A solid is a row of x, y, width and height."""

import math

import numpy as np

from evolution.arrays import Floats
from evolution.jit import inline
from evolution.problems.jumpers import creature

CIRCLES, CORNERS = np.array(creature.CIRCLES), np.array(creature.CORNERS)
SIDES = CORNERS - np.roll(CORNERS, 1, axis=0)
INWARD = np.arctan2(SIDES[:, 0], -SIDES[:, 1])  # the heading that is square to each side of the base


@inline
def overlap(solids: Floats, x: float, y: float, angle: float) -> float:
    """Of the part that is deepest in a solid, in metres."""
    deepest = 0.0
    for solid in solids:
        if distance(solid, x, y) > creature.REACH:
            continue
        for circle in CIRCLES:
            across, down = turned(circle, angle)
            deepest = max(deepest, circle[2] - distance(solid, x + across, y + down))
        deepest = max(deepest, base_overlap(solid, x, y, angle))
    return deepest


@inline
def turned(point: Floats, angle: float) -> tuple[float, float]:
    cos, sin = math.cos(angle), math.sin(angle)
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


@inline
def distance(solid: Floats, x: float, y: float) -> float:
    across = max(solid[0] - x, 0.0, x - solid[0] - solid[2])
    down = max(solid[1] - y, 0.0, y - solid[1] - solid[3])
    return math.sqrt(across * across + down * down)


@inline
def base_overlap(solid: Floats, x: float, y: float, angle: float) -> float:
    """The shortest push that parts two convex shapes is square to a side of one of them."""
    shortest = math.inf
    for side in range(4):
        shortest = min(shortest, push(solid, x, y, angle, side * math.pi / 2))
        shortest = min(shortest, push(solid, x, y, angle, angle + INWARD[side]))
    return shortest


@inline
def push(solid: Floats, x: float, y: float, angle: float, heading: float) -> float:
    """How far the base must move along this heading to be past the solid."""
    cos, sin = math.cos(heading), math.sin(heading)
    far_side = solid[0] * cos + solid[1] * sin + max(solid[2] * cos, 0.0) + max(solid[3] * sin, 0.0)
    hindmost = math.inf
    for corner in CORNERS:
        across, down = turned(corner, angle)
        hindmost = min(hindmost, (x + across) * cos + (y + down) * sin)
    return far_side - hindmost
