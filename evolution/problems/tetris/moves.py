"""One move: try every placement of a piece, a group of lanes at a time, and make the best."""

from functools import reduce
from math import ceil, inf
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from .heuristics import HEURISTICS
from .lanes import LANES, Lanes, Record, Variable, each, repeat_while, total, union, when
from .measures import MEASURES, Outcome
from .rules import COLUMNS, MAX_ROWS, PIECES, PLACEMENTS

GROUPS = ceil(max(map(len, PLACEMENTS)) / LANES)
TALLEST_PIECE = 4
WORD = 32
FAR = 100  # more rows than any board has

# No count is higher than that of wells as deep as the board in every other column.
MOST = COLUMNS // 2 * MAX_ROWS * (MAX_ROWS + 1) // 2

SHAPES = np.dtype(
    [
        ("cells", "i2", (len(PIECES), GROUPS, COLUMNS, LANES)),  # four bits of each column
        ("bottom", "i2", (len(PIECES), GROUPS, COLUMNS, LANES)),  # the piece's lowest cell there
        ("top", "i2", (len(PIECES), GROUPS, COLUMNS, LANES)),  # the row above its highest
        ("height", "i2", (len(PIECES), GROUPS, LANES)),
        ("groups", "i8", (len(PIECES),)),
    ]
)

PLAYER = np.dtype(
    [
        # How it rated each placement of the last piece.
        ("values", "f8", (GROUPS, LANES)),
        ("counts", "u2", (GROUPS, len(HEURISTICS), LANES)),
        ("lowest", "u2", (GROUPS, LANES)),
        ("lines", "u2", (GROUPS, LANES)),
        ("full", "u4", (GROUPS, LANES)),
        ("after16", "u2", (GROUPS, COLUMNS, LANES)),
        ("after32", "u4", (GROUPS, COLUMNS, LANES)),
        # Its strategy: the term for every count of every heuristic, and a bit for each heuristic that it uses.
        ("terms", "f8", (len(HEURISTICS), MOST + 1)),
        ("used", "i8"),
        ("legal", "i8"),  # a bit for each placement of the last piece
        ("rows", "i8"),
        ("board", "u4", (COLUMNS,)),
    ]
)


def tabulate_shapes() -> np.ndarray:
    """Every placement, laid out in lanes. Spare lanes hold a piece too tall to be legal."""
    table = np.zeros(1, SHAPES)
    shapes = table[0]
    shapes["bottom"], shapes["top"], shapes["height"] = FAR, -FAR, FAR
    for piece, placements in enumerate(PLACEMENTS):
        shapes["groups"][piece] = ceil(len(placements) / LANES)
        for index, placement in enumerate(placements):
            group, lane = divmod(index, LANES)
            shapes["height"][piece, group, lane] = 1 + max(y for _, y in placement.cells)
            for x, y in placement.cells:
                at = piece, group, x, lane
                shapes["cells"][at] |= 1 << TALLEST_PIECE - 1 - y
                shapes["bottom"][at] = min(shapes["bottom"][at], y)
                shapes["top"][at] = max(shapes["top"][at], y + 1)
    return table


def height_of(column: Lanes) -> Lanes:
    return (column | -column).count()


class Move:
    """The code of one move, for columns held in words of `bits` bits."""

    def __init__(self, player: Record, shapes: Record, piece: Lanes, bits: int) -> None:
        self.player, self.shapes, self.piece, self.bits = player, shapes, piece, bits
        board = [player["board", x] for x in range(COLUMNS)]
        self.columns = [(column >> WORD - bits).resize(bits).spread() for column in board]
        self.heights = [(-column.trailing_zeros() + WORD).resize(16).spread() for column in board]
        self.filled = total(column.count() for column in board).resize(16).spread()
        self.rows = player["rows"].resize(16).spread()

    def drop(self, group: Lanes) -> tuple[Outcome, Lanes]:
        """Drop a group of placements and clear rows. Where one is illegal, the columns stay as they were."""
        shapes, at = self.shapes, (self.piece, group)
        rests = (height - shapes["bottom", *at, x] for x, height in enumerate(self.heights))
        lowest = reduce(Lanes.max, rests, self.rows.like(0))
        highest = lowest + shapes["height", *at] - 1
        legal = self.rows > highest
        shift = (-lowest + (self.bits - TALLEST_PIECE)).resize(self.bits)
        lift = legal.choose(shift.like(1) << (shift & self.bits - 1), 0)
        piece = [shapes["cells", *at, x].resize(self.bits) * lift for x in range(COLUMNS)]
        columns = [Variable(column | cells) for column, cells in zip(self.columns, piece, strict=True)]
        heights = [Variable(height.max(lowest + shapes["top", *at, x])) for x, height in enumerate(self.heights)]
        full = reduce(Lanes.__and__, (column.now for column in columns))
        lines = Variable(lowest.like(0))
        with when(full.any()):
            clear_rows(columns, full)
            lines.now = full.count().resize(16)
            for height, column in zip(heights, columns, strict=True):
                height.now = height_of(column.now).resize(16)
        filled = self.filled + 4 - lines.now * COLUMNS
        after, tops = [column.now for column in columns], [height.now for height in heights]
        return Outcome(after, tops, filled, self.rows, piece, lowest, highest, full, lines.now), legal

    def rate(self, group: Lanes, outcome: Outcome, legal: Lanes) -> Lanes:
        """Add up the strategy's terms. An illegal placement gets a value that can't beat anything."""
        player = self.player
        nothing = player["values", group].like(0.0)
        value = Variable(legal.choose(nothing, -inf))
        for index, name in enumerate(HEURISTICS):
            with when((player["used"] & 1 << index) > 0):
                player["counts", group, index] = legal.choose(MEASURES[name](outcome).resize(16), 0)
                value.now += player.look_up(("terms", index), ("counts", group, index))
        return value.now

    def make(self) -> Lanes:
        """Make the best move and give its placement's number, or -1 if none is legal."""
        player, groups = self.player, self.shapes["groups", self.piece]
        best, allowed = Variable(player["values", 0].like(-inf)), Variable(groups.like(0))
        with each(groups) as group:
            outcome, legal = self.drop(group)
            for x, column in enumerate(outcome.columns):
                player[f"after{self.bits}", group, x] = column
            player["lowest", group], player["lines", group] = outcome.lowest, outcome.lines
            player["full", group] = outcome.full.resize(WORD) << WORD - self.bits
            player["values", group] = value = self.rate(group, outcome, legal)
            best.now = best.now.max(value)
            allowed.now |= legal.as_bits() << group * LANES
        player["legal"] = allowed.now
        chosen = Variable(groups.like(-1))
        with when(allowed.now > 0):
            chosen.now = self.first_with(best.now.highest(), allowed.now)
            for x in range(COLUMNS):
                column = player[f"after{self.bits}", chosen.now >> LANES.bit_length() - 1, x, chosen.now & LANES - 1]
                player["board", x] = column.resize(WORD) << WORD - self.bits
        return chosen.now

    def first_with(self, value: Lanes, allowed: Lanes) -> Lanes:
        """The first legal placement with this value. If every value is NaN, the first legal one."""
        matches = (self.player["values", group].equals(value).as_bits() << group * LANES for group in range(GROUPS))
        winners = union(matches) & allowed
        return (winners > 0).choose(winners, allowed).trailing_zeros()


def clear_rows(columns: list[Variable], full: Lanes) -> None:
    remaining = Variable(full)
    with repeat_while(lambda: remaining.now.any()):
        row = remaining.now.lowest_bit()
        above = row.equals(0).choose(row, row - 1)
        for column in columns:
            column.now += (column.now & above) - row  # adding cells to themselves moves them down a row
        remaining.now ^= row


@intrinsic
def make_move(typing_context: Any, player_type: Any, shapes_type: Any, piece_type: Any) -> Any:
    """make_move(player, shapes, piece) changes the player's board, and returns what `Move.make` does."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        player, shapes = Record(builder, arguments[0], PLAYER), Record(builder, arguments[1], SHAPES)
        piece = Lanes(builder, arguments[2])
        # Short words are twice as fast, and do until the pile comes within a piece of their top.
        pile = union(player["board", x] for x in range(COLUMNS))
        low = (pile & (1 << 16 + TALLEST_PIECE) - 1).equals(0)
        chosen = Variable(piece.like(-1))
        with builder.if_else(low.value, likely=True) as branches:
            for branch, bits in zip(branches, (16, WORD), strict=True):
                with branch:
                    chosen.now = Move(player, shapes, piece, bits).make()
        return chosen.now.value

    return types.int64(player_type, shapes_type, types.int64), write
