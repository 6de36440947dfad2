"""The creature: its body, how hard it can jump, and its colouring.

Lengths are in metres and y points down. The measurements are from the point between the creature's feet.
"""

from typing import Any, NamedTuple

import numpy as np

from evolution.arrays import Floats

GRAVITY = 10.0
MASS = 0.5
MAX_IMPULSE = 6.0  # along each axis
LEAN = 0.1  # radians of forward tumble for each metre that a jump covers
HIGHEST_JUMP = (MAX_IMPULSE / MASS) ** 2 / (2 * GRAVITY)


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


BELLY = Circle(0.0, -0.46, 0.45)
HEAD = Circle(0.0, -1.1, 0.3)
# A heavy base rights the creature like a tumbler toy. Were it any wider, the creature could lie on its side.
BASE = ((-0.21, 0.0), (-0.17, -0.14), (0.17, -0.14), (0.21, 0.0))
BASE_DENSITY = 100  # times that of the circles
WIDTH = 2 * BELLY.radius
HEIGHT = HEAD.radius - HEAD.y


def _centre_of_mass() -> float:
    (_, _), (_, top), (half_top, _), (half_bottom, _) = BASE
    base_y = top * (half_bottom + 2 * half_top) / (3 * (half_bottom + half_top))
    masses = [np.pi * BELLY.radius**2, np.pi * HEAD.radius**2, BASE_DENSITY * -top * (half_bottom + half_top)]
    return float(np.average([BELLY.y, HEAD.y, base_y], weights=masses))


# A pose gives the place of the centre of mass, which is this far above the feet. These parts are measured from it.
STANDING_HEIGHT = -_centre_of_mass()
CIRCLES = tuple(Circle(x, y + STANDING_HEIGHT, radius) for x, y, radius in (BELLY, HEAD))
CORNERS = tuple((x, y + STANDING_HEIGHT) for x, y in BASE)
REACH = HEIGHT - STANDING_HEIGHT  # to the farthest point of the body


def measurements() -> dict[str, Any]:
    """What a page needs to draw the creature, measured from the place in a pose."""
    belly, head = (circle._asdict() for circle in CIRCLES)
    oval = {"x": 0.0, "y": STANDING_HEIGHT - HEIGHT / 2, "radius_x": WIDTH / 2, "radius_y": HEIGHT / 2}
    return {"belly": belly, "head": head, "base": [list(corner) for corner in CORNERS], "oval": oval}


def impulses(genes: Floats) -> Floats:
    """The (x, y) of each jump. Genes that evolution can't make are turned upward, and shortened to the bound."""
    pairs = genes.reshape(*genes.shape[:-1], genes.shape[-1] // 2, 2).astype(float)
    pairs[..., 1] = -np.abs(pairs[..., 1])
    return pairs / np.maximum(1, np.abs(pairs).max(axis=-1, keepdims=True) / MAX_IMPULSE)


def colouring(genes: Floats, initial_impulse: float) -> dict[str, float]:
    """Two hues in degrees, from the sideways genes, and two amounts between 0 and 1, from the upward ones.

    Each follows a weighted sum of genes, so a mutation shifts it a little, while strangers are anywhere on its scale.
    """
    sideways, upward = (impulses(genes) / initial_impulse).T
    count = len(sideways)
    weights = np.array([np.ones(count), (-1.0) ** np.arange(count)]) / np.sqrt(count)
    hue, belly_hue = (weights @ sideways * 160 + (20, 60)) % 360
    shade, spots = 0.5 + 0.5 * np.sin(weights @ (upward + 0.5) * 2.5)
    values = {"hue": hue, "belly_hue": belly_hue, "shade": shade, "spots": spots}
    return {name: round(float(value), 2) for name, value in values.items()}
