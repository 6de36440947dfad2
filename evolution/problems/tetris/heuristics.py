"""The twelve things that a player can notice about a move. measures.py counts them."""

from typing import NamedTuple


class Heuristic(NamedTuple):
    label: str
    description: str
    unit: float = 1  # what one step of the kernel's whole-number count is worth


# Terms are added up in this order, whatever order a strategy lists them in.
HEURISTICS = {
    "height": Heuristic("Height", "How tall the pile is: the heights of all ten columns added up."),
    "bumpiness": Heuristic("Bumpiness", "How uneven the top is: the steps from each column to the next, added up."),
    "holes": Heuristic("Holes", "How many empty cells are trapped with a block somewhere above them."),
    "lines": Heuristic("Lines", "How many rows this move clears."),
    "landing_height": Heuristic("Landing height", "How high up the middle of the piece lands.", unit=0.5),
    "eroded_cells": Heuristic(
        "Eroded cells", "The rows this move clears, times how many of the piece's own cells vanish with them."
    ),
    "row_transitions": Heuristic(
        "Row transitions", "How often filled and empty swap as you go along each row, counting the walls as filled."
    ),
    "column_transitions": Heuristic(
        "Column transitions", "How often filled and empty swap as you go up each column, counting the floor as filled."
    ),
    "wells": Heuristic("Wells", "Gaps one cell wide, where deep ones count extra: a gap three deep counts 1 + 2 + 3."),
    "hole_depth": Heuristic("Hole depth", "How many blocks lie on top of holes and must go before those open up."),
    "rows_with_holes": Heuristic("Rows with holes", "How many rows can't be cleared yet because they hold a hole."),
    "surface_variety": Heuristic(
        "Surface variety", "How many kinds of small step the top offers a piece: flat, one or two up, one or two down."
    ),
}
