"""A strategy in miniature: its board a little way into one fixed game, beside its coefficients."""

from typing import Any

import numpy as np

from evolution.arrays import Floats
from evolution.svg import boxes, runs

from .replays import Game
from .settings import TetrisSettings
from .terms import terms

PIECES_PLAYED = 60
AXIS, REACH = 109, 42  # of the bars


def thumbnail(settings: TetrisSettings, genes: Floats) -> dict[str, Any]:
    game = Game(settings.model_copy(update={"piece_limit": PIECES_PLAYED}), genes, seed=1)
    board = game.position_before(PIECES_PLAYED + 1).drawn()
    parts = terms(settings.heuristics, genes)
    longest, pitch = max(abs(term.coefficient) for term in parts) or 1, min(20, 84 / len(parts))
    tops = 50 + pitch * (np.arange(len(parts)) - len(parts) / 2 + 0.15)
    cell = min(5, 88 / settings.rows)
    return {
        "rows": settings.rows,
        "transform": f"translate(6 {50 - cell * settings.rows / 2:.1f}) scale({cell:.2f})",
        "pile": runs([[letter != "." for letter in row] for row in reversed(board)]),
        "lost": game.ended == "no_room",
        "axis": AXIS,
        "bars": [
            (term.colour, boxes(AXIS, top, REACH * term.coefficient / longest, 0.7 * pitch))
            for term, top in zip(parts, tops, strict=True)
        ],
    }
