"""A strategy's near ancestors, its line back to a founder, and which founders' lines survive."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from evolution import Plan
from evolution.ancestry import PLACES, main_parents, outline_of_descent
from evolution.births import NOBODY
from evolution.population import Population
from evolution.problem import COLOURS
from evolution.svg import band
from gasite.inside.looking import Member, member, members
from gasite.inside.sampling import affordable, early_in_detail, ticks
from gasite.processes.models import Process

Loader = Callable[[int], Population]

TREE_DEPTH = 4
MILESTONES = 10
LINES_SAMPLES = 80
GREY_BANDS = 40  # further lines share these


class Branch(NamedTuple):
    """A link from a parent to a child, as heights in percent."""

    parent: float
    child: float
    main: bool


class Column(NamedTuple):
    number: int
    members: list[Member]
    on_line: int  # the place of the one on the line of descent, if it goes back this far
    branches: list[Branch]  # to the next column


def tree(process: Process, load: Loader, number: int, place: int) -> list[Column]:
    """Oldest first. A strategy that is an ancestor twice over appears once."""
    columns = [Column(number, [member(load(number), place)], place, [])]
    for earlier in range(number - 1, max(number - affordable(process.plan, TREE_DEPTH), 0) - 1, -1):
        children, births = columns[-1], load(earlier + 1).births
        pairs = [
            (parent, row, child.place)
            for row, child in enumerate(children.members)
            for parent in dict.fromkeys(births.parents[child.place].tolist())
            if parent != NOBODY
        ]
        if not pairs:
            break
        places = list(dict.fromkeys(parent for parent, *_ in pairs))
        on_line = NOBODY if children.on_line == NOBODY else int(main_parents(births)[children.on_line])
        branches = [
            Branch(
                _height(places.index(parent), len(places)),
                _height(row, len(children.members)),
                (parent, child) == (on_line, children.on_line),
            )
            for parent, row, child in pairs
        ]
        columns.append(Column(earlier, members(load(earlier), places), on_line, branches))
    return columns[::-1]


def milestones(process: Process, load: Loader, number: int, place: int) -> list[Member]:
    """Some of a strategy's line, from its founder to itself."""
    line = outline_of_descent(process.lineages, number, place)
    known = list(line)
    wanted = early_in_detail(known[0], number, affordable(process.plan, MILESTONES))
    chosen = dict.fromkeys(known[bisect_left(known, each)] for each in wanted)
    return [member(load(each), line[each]) for each in chosen]


def surviving_lines(process: Process, number: int, place: int) -> dict[str, Any]:
    """Each line's share of every generation since the last fresh start, as bands in a box of 100 × 100."""
    first = last_start(process.plan, number)
    numbers = early_in_detail(first, number, LINES_SAMPLES)
    lineages = process.lineages(numbers)
    ids, line_of = np.unique(np.concatenate([lineages[each].founders for each in numbers]), return_inverse=True)
    sample_of = np.repeat(np.arange(len(numbers)), [len(lineages[each].founders) for each in numbers])
    counts = np.bincount(line_of * len(numbers) + sample_of, minlength=len(ids) * len(numbers)).reshape(len(ids), -1)
    shares = 100 * counts / counts.sum(axis=0)

    # The lines that last longest get the colours, and lie at the bottom, where bands bend least.
    order = np.lexsort((-shares.sum(axis=1), -counts[:, -1]))
    coloured, rest = order[:COLOURS], order[COLOURS:]
    groups = [*coloured[:, None], *np.array_split(rest, min(GREY_BANDS, len(rest)) or 1)]
    edges = 100 - np.cumsum([np.zeros(len(numbers)), *(shares[group].sum(axis=0) for group in groups)], axis=0)
    x = np.linspace(0, 100, len(numbers))
    own = lineages[number].founders[place]
    return {
        "first": first,
        "bands": [band(x, top, bottom) for bottom, top in pairwise(edges)],
        "coloured": len(coloured),
        "ticks": ticks(numbers),
        "stretched": len(numbers) <= number - first,
        "total": int(np.count_nonzero(counts[:, 0])),
        "alive": int(np.count_nonzero(counts[:, -1])),
        "survivors": [
            {
                "generation": ids[i] // PLACES,
                "place": ids[i] % PLACES,
                "share": shares.item(i, -1),
                "own": ids[i] == own,
            }
            for i in coloured
            if counts[i, -1]
        ],
    }


def last_start(plan: Plan, number: int) -> int:
    """The latest generation up to `number` that began afresh."""
    for stage in reversed(plan.stages):
        if stage.first <= number:
            if (every := stage.settings.restart_every) and number // every * every >= stage.first:
                return number // every * every
            number = stage.first - 1
    return 0


def _height(row: int, rows: int) -> float:
    return round(100 * (row + 0.5) / rows, 2)
