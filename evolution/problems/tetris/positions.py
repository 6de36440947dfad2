"""Boards in colour, for people to look at. Every decision on them still comes from the code that plays games."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.jit import kernel

from .games import MOVE, SHAPES, learn, new_player, write_down
from .heuristics import HEURISTICS
from .planning import best_placement, look_ahead, worth_of_move
from .rules import COLUMNS, MOST_PLACEMENTS, PIECES, PLACEMENTS, POINTS, TALLEST_PIECE
from .settings import TetrisSettings
from .tables import TURN, WORD, blank

CELLS = np.array([[each[n % len(each)] for n in range(MOST_PLACEMENTS)] for each in PLACEMENTS])
LETTERS = str.maketrans("01234567", "." + PIECES)


@dataclass
class Position:
    """A game between two moves. A row is a number whose octal digits are its cells: 0, or 1 + a piece."""

    rows: np.ndarray
    points: int = 0
    lines: int = 0

    def after(self, moves: np.ndarray) -> "Position":
        rows = self.rows.copy()
        points, lines = paint(rows, moves)
        return Position(rows, self.points + points, self.lines + lines)

    def drawn(self) -> list[str]:
        """Bottom row first, each cell "." or the letter of the piece that left it."""
        return [f"{row:010o}"[::-1].translate(LETTERS) if row else "." * COLUMNS for row in self.rows.tolist()]


def cells_of(piece: int, placement: int, lowest: int) -> list[list[int]]:
    return [[x, lowest + y] for x, y in PLACEMENTS[piece][placement]]


def describe(move: np.void) -> dict[str, Any]:
    piece, placement, lowest, full = move.item()
    cleared = [lowest + y for y in range(TALLEST_PIECE) if full >> TALLEST_PIECE - 1 - y & 1]
    return {"cells": cells_of(piece, placement, lowest), "cleared": cleared}


class Judge:
    """A strategy that is shown one position at a time, and then asked about each placement."""

    def __init__(self, settings: TetrisSettings, genes: Floats) -> None:
        self.players, self.turns = new_player(settings), blank(TURN)
        learn(self.players, np.array(genes, float))
        self.used = [(index, name) for index, name in enumerate(HEURISTICS) if name in settings.heuristics]
        self.moves = np.zeros(MOST_PLACEMENTS, MOVE)
        self.player, self.turn = self.players[0], self.turns[0]

    def consider(self, position: Position, piece: int) -> None:
        rate(self.players, self.turns, SHAPES, position.rows, piece, self.moves)

    def ranking(self) -> list[int]:
        """The legal placements, highest value first. A value that is not a number counts as minus infinity."""
        order = np.argsort(-np.fmax(self.turn["values"], -np.inf), kind="stable").tolist()
        return [placement for placement in order if int(self.turn["legal"]) >> placement & 1]

    def shortlist(self, next_piece: int) -> list[int]:
        """Look ahead, and list the placements that it looked ahead from, best first."""
        look_ahead(self.player, self.turn, blank(TURN)[0], SHAPES[0], next_piece)
        fitted, outlooks = self.turn["fitted"].tolist(), np.fmax(self.turn["outlooks"], -np.inf).tolist()
        listed = [placement for placement in self.ranking() if int(self.turn["shortlist"]) >> placement & 1]
        return sorted(listed, key=lambda placement: (-fitted[placement], -outlooks[placement]))

    def value(self, placement: int) -> float:
        return self.turn["values"].item(placement)

    def outlook(self, placement: int) -> float:
        return self.turn["outlooks"].item(placement)

    def worth_of_move(self, placement: int) -> float:
        return worth_of_move(self.player, self.turn, placement)

    def heuristics(self, placement: int) -> dict[str, float]:
        counts = self.turn["counts"][:, placement].tolist()
        return {name: counts[index] * HEURISTICS[name].unit for index, name in self.used}

    def terms(self, placement: int) -> dict[str, float]:
        counts = self.turn["counts"][:, placement].tolist()
        return {name: self.player["terms"].item(index, counts[index]) for index, name in self.used}


@kernel
def paint(rows: np.ndarray, moves: np.ndarray) -> tuple[int, int]:
    """Put recorded moves on a board, and give the points and lines that they made."""
    points = lines = 0
    for move in moves:
        cells = CELLS[move["piece"], move["placement"]]
        for cell in range(len(cells)):
            rows[move["lowest"] + cells[cell, 1]] |= move["piece"] + 1 << 3 * cells[cell, 0]
        cleared = 0
        for bit in range(TALLEST_PIECE):
            if move["full"] >> bit & 1:
                for row in range(move["lowest"] + TALLEST_PIECE - bit, len(rows)):
                    rows[row - 1] = rows[row]
                rows[-1] = 0
                cleared += 1
        points, lines = points + POINTS[cleared], lines + cleared
    return points, lines


@kernel
def snapshots(row_count: int, moves: np.ndarray, after: Ints) -> tuple[Ints, Ints]:
    """The board `after` each of these numbers of moves, and how many of its rows are in use."""
    boards, heights = np.zeros((len(after), row_count), np.int64), np.zeros(len(after), np.int64)
    board, painted = np.zeros(row_count, np.int64), 0
    for snapshot in range(len(after)):
        paint(board, moves[painted : after[snapshot]])
        painted = after[snapshot]
        for row in range(row_count):
            boards[snapshot, row] = board[row]
            if board[row]:
                heights[snapshot] = row + 1
    return boards, heights


@kernel
def rate(
    players: np.ndarray, turns: np.ndarray, shapes: np.ndarray, rows: np.ndarray, piece: int, moves: np.ndarray
) -> None:
    """Have the player rate a piece's placements on this board, and write down every one."""
    turn = turns[0]
    for x in range(COLUMNS):
        turn["board"][x] = 0
        for y in range(len(rows)):
            if rows[y] >> 3 * x & 7:
                turn["board"][x] |= 1 << WORD - 1 - y
    best_placement(players[0], turn, shapes[0], piece)
    for placement in range(len(moves)):
        write_down(moves[placement], turn, piece, placement)
