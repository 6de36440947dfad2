"""Which founders' lines survive."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from evolution import Plan
from evolution.ancestry import PLACES
from evolution.arrays import Ints
from evolution.problem import COLOURS
from evolution.svg import band
from gasite.inside.sampling import early_in_detail, ticks
from gasite.processes.models import Process

SAMPLES = 48
GREY_BANDS = 24  # further lines share these
MOST_LISTED = 4  # besides the line of the strategy in view


class Survivor(NamedTuple):
    """A line that is still alive, and where its founder is."""

    colour: int
    generation: int
    place: int
    share: float  # of the population, in percent
    own: bool


def surviving_lines(process: Process, number: int, place: int) -> dict[str, Any]:
    """Each line's share of every generation since the last fresh start, as bands in a box of 100 × 100."""
    first = last_start(process.plan, number)
    numbers = early_in_detail(first, number, SAMPLES)
    lineages = process.lineages(numbers)
    ids, counts = _descendants([lineages[each].founders for each in numbers])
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
            Survivor(colour, *divmod(int(ids[line]), PLACES), shares.item(line, -1), ids[line] == own)
            for colour, line in enumerate(coloured)
            if counts[line, -1] and (colour < MOST_LISTED or ids[line] == own)
        ],
    }


def _descendants(samples: list[Ints]) -> tuple[Ints, Ints]:
    """The founders' ids, and the size of each one's line: a row for each founder and a column for each sample."""
    alive = [np.unique_counts(founders) for founders in samples]
    ids = np.unique(np.concatenate([each.values for each in alive]))
    sizes = np.zeros((len(ids), len(samples)), int)
    for column, (founders, counts) in zip(sizes.T, alive, strict=True):
        column[ids.searchsorted(founders)] = counts
    return ids, sizes


def last_start(plan: Plan, number: int) -> int:
    """The latest generation up to `number` that began afresh."""
    for stage in reversed(plan.stages):
        if stage.first <= number:
            if (every := stage.settings.restart_every) and number // every * every >= stage.first:
                return number // every * every
            number = stage.first - 1
    return 0
