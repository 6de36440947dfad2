"""How much longer the way to the goal is round the platforms than through them, from every point of a grid."""

import heapq
import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Floats

SPACING = 0.25
CLEARANCE = 0.374  # wherever a gap of 1 m lies, it holds a point that is this far from both sides
# A king's moves and a knight's: paths made of them are within 3% of straight.
MOVES = [(down, across) for down in range(-2, 3) for across in range(-2, 3) if math.gcd(down, across) == 1]


def detours(width: float, height: float, solids: Iterable[Sequence[float]], goal: Sequence[float]) -> Floats:
    """A row for each y and a column for each x: 0 in sight of the goal, and infinite where there is no way to it."""
    ys, xs = np.ogrid[0 : height + SPACING : SPACING, 0 : width + SPACING : SPACING]
    free = np.ones((ys.size, xs.size), bool)
    for x, y, across, down in solids:
        free &= np.hypot(xs - xs.clip(x, x + across), ys - ys.clip(y, y + down)) > CLEARANCE
    row, column = round(goal[1] / SPACING), round(goal[0] / SPACING)
    rows, columns = np.indices(free.shape)
    extra = _shortest_paths(free, row, column) - _open_paths(abs(rows - row), abs(columns - column))
    return extra.round(9).clip(min=0) * SPACING


def connected(detours: Floats, point: Sequence[float]) -> bool:
    """Whether the goal can be reached from a corner of the cell that holds this point."""
    column, row = (int(value / SPACING) for value in point)
    return bool(np.isfinite(detours[row : row + 2, column : column + 2]).any())


def _shortest_paths(free: NDArray[np.bool_], row: int, column: int) -> Floats:
    """Dijkstra's algorithm. Points that aren't free, and a border, start below any length so that none is entered."""
    padded = np.pad(free, 2)
    stride = padded.shape[1]
    moves = [(down * stride + across, math.hypot(down, across)) for down, across in MOVES]
    lengths = np.where(padded, np.inf, -1).ravel().tolist()
    source = (row + 2) * stride + column + 2
    lengths[source] = 0.0
    queue = [(0.0, source)]
    while queue:
        length, point = heapq.heappop(queue)
        if length > lengths[point]:
            continue
        for offset, step in moves:
            if length + step < lengths[point + offset]:
                lengths[point + offset] = length + step
                heapq.heappush(queue, (length + step, point + offset))
    found = np.reshape(lengths, padded.shape)[2:-2, 2:-2]
    return np.where(found < 0, np.inf, found)


def _open_paths(down: Floats, across: Floats) -> Floats:
    """The length of the same moves with nothing in the way, so that the grid's own error cancels."""
    long, short = np.maximum(down, across), np.minimum(down, across)
    knights = np.minimum(short, long - short)
    diagonals = short - knights
    return knights * math.sqrt(5) + diagonals * math.sqrt(2) + (long - 2 * knights - diagonals)
