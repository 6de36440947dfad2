"""Where everything in a lesson's chart goes. Across, places are percentages; down, they are pixels."""

from dataclasses import dataclass
from itertools import cycle
from statistics import median
from typing import Any

import numpy as np

from gasite.experiments.chart import COLOURS, Scale, swarm
from gasite.lessons.runs import Series

ROW_HEIGHT = 56
CURVES_HEIGHT = 220
DASHES = ("none", "8 4", "2 4", "10 4 2 4")


@dataclass(frozen=True)
class Plot:
    series: list[Series]

    @property
    def axis(self) -> str:
        return self.series[0].axis

    @property
    def has_curves(self) -> bool:
        return bool(self.series[0].curves)

    @property
    def height(self) -> int:
        return CURVES_HEIGHT if self.has_curves else ROW_HEIGHT * len(self.series)

    @property
    def dots(self) -> dict[str, Any]:
        scale, rows = linear_scale([value for each in self.series for value in each.values]), []
        for place, (each, colour) in enumerate(zip(self.series, COLOURS, strict=False)):
            across, middle = 100 * scale.share(np.array(each.values)), median(each.values)
            rows.append(
                {
                    "label": each.label,
                    "colour": colour,
                    "y": ROW_HEIGHT * place + 36,
                    "median": middle,
                    "median_x": f"{100 * scale.share(middle):.2f}",
                    "dots": [(f"{x:.2f}", f"{y:.1f}") for x, y in zip(across, swarm(across, 26), strict=True)],
                }
            )
        return {"rows": rows, "ticks": ticks_across(scale.ticks(6))}

    @property
    def curves(self) -> dict[str, Any]:
        scale = linear_scale([value for each in self.series for curve in each.curves for value in curve])
        time = Scale(0, max(2, *(len(each.curves[0]) for each in self.series)) - 1)

        def points(curve: Any) -> str:
            heights = self.height * (1 - scale.share(np.array(curve)))
            return " ".join(f"{100 * time.share(number):.2f},{y:.1f}" for number, y in enumerate(heights))

        lines = [
            {
                "label": each.label,
                "colour": colour,
                "dashes": dashes,
                "each": [points(curve) for curve in each.curves],
                "median": points(np.median(each.curves, axis=0)),
            }
            for each, colour, dashes in zip(self.series, COLOURS, cycle(DASHES), strict=False)
        ]
        levels = [(f"{self.height * (1 - share):.1f}", label) for share, label in scale.ticks(6)]
        return {"lines": lines, "levels": levels, "ticks": ticks_across(time.ticks(6, whole=True))}


def linear_scale(values: list[float]) -> Scale:
    """Never logarithmic, which a beginner would misread."""
    margin = 0.05 * (max(values) - min(values)) or 1
    return Scale(min(values) - margin, max(values) + margin)


def ticks_across(ticks: list[tuple[float, str]]) -> list[tuple[str, str]]:
    return [(f"{100 * share:.2f}", label) for share, label in ticks]
