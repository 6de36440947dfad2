"""Many games on the same pieces, as snapshots: of every move at first, and then ever further apart."""

from bisect import bisect_left
from typing import Any

import numpy as np

from evolution.arrays import Floats

from .positions import snapshots
from .replays import Game
from .rules import PIECES
from .settings import TetrisSettings

MOST_PIECES = 3000
MOST_PIECES_LOOKING_AHEAD = 500  # each costs about twenty times as much
OPENING = 40  # moves that each get a snapshot
LATER_SNAPSHOTS = 80
SNAPSHOTS_PER_SECOND = 8


def wall(settings: TetrisSettings, genes: Floats, seed: int) -> dict[str, Any]:
    """Snapshot i is taken after `moves[i]` pieces. A board is its rows as `Position` holds them, up to its top."""
    most = MOST_PIECES if settings.look_ahead == "none" else MOST_PIECES_LOOKING_AHEAD
    limit = min(settings.piece_limit, most)
    later = np.geomspace(OPENING, most, LATER_SNAPSHOTS + 1).round().astype(int).tolist()
    moves = [*(number for number in [*range(OPENING), *later] if number < limit), limit]
    return {
        "rows": settings.rows,
        "letters": PIECES,
        "moves": moves,
        "snapshots_per_second": SNAPSHOTS_PER_SECOND,
        "runs": [_run(Game(settings, row, seed, limit), moves) for row in genes],
    }


def _run(game: Game, moves: list[int]) -> dict[str, Any]:
    length, topped_out = len(game.moves), game.ended == "no_room"
    shown = 1 + bisect_left(moves, length)  # up to the first snapshot that has the whole game
    rows, heights = snapshots(game.settings.rows, game.moves, np.array(moves[:shown]))
    boards = [board[:height] for board, height in zip(rows.tolist(), heights.tolist(), strict=True)]
    return {
        "score": game.score,
        "seconds": (len(boards) - 1) / SNAPSHOTS_PER_SECOND,
        "pieces": length,
        "topped_out": topped_out,
        "result": f"{'out' if topped_out else 'still in'} after {length:,} pieces",
        "boards": boards,
    }
