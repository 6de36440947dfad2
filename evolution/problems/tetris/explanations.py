"""Why this move: every legal placement, ranked, with the sums that ranked it."""

from math import isfinite
from typing import Any

from evolution.arrays import Floats
from evolution.errors import InputError

from .positions import Judge, Position, describe
from .replays import recorded_game
from .rules import PIECES
from .settings import TetrisSettings


def explain(settings: TetrisSettings, genes: Floats, seed: int, move: int) -> dict[str, Any]:
    """Moves are numbered as frames are, from 1. The piece that ended a game is one more, with no placements."""
    game = recorded_game(settings, genes, seed)
    last = min(len(game.moves) + 1, settings.piece_limit)
    if not 1 <= move <= last:
        raise InputError(move=f"This must be between 1 and {last:,}.")
    return {"move": move, **explain_position(settings, genes, game.position_before(move), game.piece(move))}


def explain_position(settings: TetrisSettings, genes: Floats, position: Position, piece: int) -> dict[str, Any]:
    judge = Judge(settings, genes)
    judge.consider(position, piece)
    placements = []
    for placement in judge.ranking():
        after = position.after(judge.moves[placement : placement + 1])
        board = after.drawn()
        placements.append(
            {
                **describe(judge.moves[placement]),
                "after": board,
                "points": after.points - position.points,
                "heuristics": judge.heuristics(placement),
                "terms": {name: finite(term) for name, term in judge.terms(placement).items()},
                "total": finite(judge.value(placement)),
                "marks": marks_on(board),
            }
        )
    return {"board": position.drawn(), "rows": settings.rows, "piece": PIECES[piece], "placements": placements}


def marks_on(board: list[str]) -> dict[str, Any]:
    """Where to draw each column's top and the holes under it."""
    columns = ["".join(column).rstrip(".") for column in zip(*board, strict=True)]
    holes = [[x, y] for x, column in enumerate(columns) for y, cell in enumerate(column) if cell == "."]
    return {"heights": [len(column) for column in columns], "holes": holes}


def finite(number: float) -> float | None:
    """Huge genes can overflow, and JSON has no infinity."""
    return number if isfinite(number) else None
