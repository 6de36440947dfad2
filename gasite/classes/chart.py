"""Where everything goes in the class's pooled chart. Places are percentages, so it fills any projector."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import median
from typing import Any

import numpy as np

from gasite.experiments.chart import COLOURS, Scale
from gasite.lessons.chart import linear_scale, ticks_across
from gasite.wording import readable

Curve = Sequence[float]
GOLDEN = 0.618034  # its multiples spread dots evenly, and each keeps its place as more arrive
MAX_DRAWN = 600  # dots in a row, or curves in a group; medians use them all


def dots(axis: str, rows: dict[str, list[float]]) -> dict[str, Any]:
    """A row for each group, and a dot for each run."""
    scale = linear_scale([value for values in rows.values() for value in values])

    def across(value: float) -> str:
        return f"{100 * scale.share(value):.1f}"

    drawn = [
        {
            "label": label,
            "colour": COLOURS[place % len(COLOURS)],
            "dots": [(across(each), f"{20 + n * GOLDEN % 1 * 60:.0f}") for n, each in enumerate(values[:MAX_DRAWN])],
            "median": across(median(values)),
            "figure": readable(median(values)),
        }
        for place, (label, values) in enumerate(rows.items())
    ]
    return {"axis": axis, "rows": drawn, "ticks": ticks_across(scale.ticks(6))}


def curves(axis: str, groups: dict[str, list[Curve]], generations: Sequence[int]) -> dict[str, Any]:
    """A thin line for each run, which may be unfinished, and a bold one for each group's median."""
    scale = linear_scale([value for group in groups.values() for curve in group for value in curve])
    time = Scale(0, max(1, generations[-1]))
    across = (100 * time.share(np.array(generations))).tolist()

    def points(curve: Curve) -> str:
        down = (100 - 100 * scale.share(np.array(curve))).tolist()
        pairs = [f"{x:.1f},{y:.1f}" for x, y in zip(across, down, strict=False)]
        return " ".join([pairs[0], *pairs])  # so that one generation shows as a dot

    lines = []
    for place, (label, group) in enumerate(groups.items()):
        middle = [median(each for each in column if each is not None) for column in zip_longest(*group)]
        lines.append(
            {
                "label": label,
                "colour": COLOURS[place % len(COLOURS)],
                "runs": [points(curve) for curve in group[: MAX_DRAWN // len(groups)]],
                "median": points(middle),
                "figure": readable(middle[-1]),
            }
        )
    levels = [(f"{100 - 100 * share:.1f}", label) for share, label in scale.ticks(6)]
    return {"axis": axis, "lines": lines, "levels": levels, "ticks": ticks_across(time.ticks(6, whole=True))}
