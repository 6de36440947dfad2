"""Waves: find a smooth path that passes near all the points."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from evolution.arrays import Arrays, Floats, Ints
from evolution.errors import InputError
from evolution.genome import Genome
from evolution.problem import Preset, Problem
from evolution.problems.waves import wave
from evolution.problems.waves.drawing import draw_faintly, draw_thumbnail, draw_wave
from evolution.problems.waves.formula import doubt, explain_days, write_figures
from evolution.problems.waves.genomes import data_genome, roughness, treasure_genome
from evolution.problems.waves.settings import WavesSettings

TWO_BEST_BREED = {
    "population": 50,
    "elites": 2,
    "selection": "best",
    "pool_size": 2,
    "crossover": "pick_or_mean",
    "mutation": "step_table",
    "mutation_rate": 1,
    "mutation_size": 1,
}
SUIT_THE_POINTS = {"treat_as": "auto", "turn_radius": None, "stay_on_canvas": "auto"}


class Waves(Problem[WavesSettings]):
    name = "waves"
    title = "Waves"
    summary = "Evolve a smooth path that passes close to points on a map, or to your own data."
    order = 20
    settings_type = WavesSettings
    higher_is_better = False
    table_readers = dict.fromkeys(["x_column", "y_column", "date_order", "decimal_mark"], "points")
    thumbnail_caption = "Each picture shows a path and the points that it should pass."
    tallies = {
        "error": "How far the path misses each point, added up",
        "squared_error": "The squares of those misses, added up",
        "worst_error": "The largest miss",
        "length": "From one crest to the next",
        "height": "From the middle of the wave to a crest",
    }
    example_rewards = {
        "Least squares": "-squared_error",
        "No bad miss": "-worst_error",
        "A flatter path": "-error - 2 * height",
    }
    presets = {
        "default": Preset(
            "Default",
            "Ten fresh starts. Among treasure the path turns gently and stays on the map; data sets it no limits.",
            generations=250,
            settings=TWO_BEST_BREED | SUIT_THE_POINTS | {"restart_every": 25},
        ),
        "classic": Preset(
            "Classic",
            "The two best are the parents of all, with no restarts and no limits. It often settles too early.",
            generations=250,
            settings=TWO_BEST_BREED | {"turn_radius": 0, "stay_on_canvas": False, "phase_step": 1},
        ),
    }

    def unit(self, settings: WavesSettings) -> str:
        return "total error"

    def genome(self, settings: WavesSettings) -> Genome:
        return treasure_genome(settings) if settings.is_treasure else data_genome(settings)

    def scale_steps(self, settings: WavesSettings, steps: Floats, parent_scores: Floats) -> Floats:
        return steps if settings.is_treasure else steps * roughness(settings, parent_scores)[:, None]

    def repair(self, settings: WavesSettings, genes: Floats) -> Floats:
        """Flatten any wave that would turn too sharply or leave the canvas."""
        repaired = genes.copy()
        heights = repaired[:, wave.AMPLITUDE]
        for most in wave.tallest(settings, genes).values():
            np.copysign(np.minimum(np.abs(heights), most), heights, out=heights)
        return repaired

    def score(self, settings: WavesSettings, genes: Floats, seeds: Ints) -> Arrays:
        return {"score": wave.errors(settings, genes).sum(axis=1)}

    def tally(self, settings: WavesSettings, genes: Floats, seeds: Ints) -> Arrays:
        errors = wave.errors(settings, genes)
        return {
            "score": errors.sum(axis=1),
            "error": errors.sum(axis=1),
            "squared_error": np.square(errors).sum(axis=1),
            "worst_error": errors.max(axis=1, initial=0),
            "length": np.abs(genes[:, wave.LENGTH]),
            "height": np.abs(genes[:, wave.AMPLITUDE]),
        }

    def batch_size(self, settings: WavesSettings) -> int:
        return 1_000_000 // max(100, len(settings.points))

    def frames(self, settings: WavesSettings, genes: Floats, seed: int, start: int, count: int) -> dict[str, Any]:
        """Frame 0 is the bare path. Each later one adds a point's error to the sum."""
        drawing, errors = self._draw(settings, genes), self.replay(settings, genes, seed)["errors"]
        sums = [0.0, *np.cumsum(errors[:-1]).tolist(), drawing["score"]]
        frames = [
            {"counted": counted, "error": errors[counted - 1] if counted else None, "sum": sums[counted]}
            for counted in range(len(errors) + 1)[start : start + count]
        ]
        return drawing | {"total": len(errors) + 1, "frames": frames}

    def replay(self, settings: WavesSettings, genes: Floats, seed: int) -> dict[str, Any]:
        x, _, _, anchor = settings.map
        passes, errors = wave.path(genes[None], x, anchor)[0], wave.errors(settings, genes[None])[0]
        return {"score": float(errors.sum()), "passes": passes.tolist(), "errors": errors.tolist()}

    def scene(self, settings: WavesSettings, genes: Floats, ranking: Ints) -> dict[str, Any]:
        """The best wave in full, an even sample of the others, and the limits that the best is pressing against."""
        best, others = genes[ranking[0]], genes[ranking[1:]]
        limits = wave.tallest(settings, best[None])
        return self._draw(settings, best) | {
            "others": draw_faintly(settings, others),
            "left_out": settings.left_out,
            "held_by": [name for name, most in limits.items() if abs(best[wave.AMPLITUDE]) >= 0.99 * most[0]],
        }

    def caution(self, settings: WavesSettings, genes: Floats) -> str:
        if not settings.points:
            return "There are no points, so every wave scores 0."
        return f"{settings.left_out} {doubt(settings, wave.total_error(settings, genes))}".strip()

    def figures(self, settings: WavesSettings, genes: Floats) -> dict[str, str]:
        return write_figures(self.write_genes(settings, genes), settings.map.x, wave.total_error(settings, genes))

    def describe(self, settings: WavesSettings, genes: Floats) -> dict[str, Any]:
        """The numbers to put in the formula, what they are counted in, and any reason to doubt them."""
        score = wave.total_error(settings, genes)
        return {
            "figures": self.figures(settings, genes),
            "remarks": f"{explain_days(settings, genes[wave.LENGTH])} {doubt(settings, score)}".strip(),
        }

    def thumbnail(self, settings: WavesSettings, genes: Floats) -> dict[str, Any]:
        return draw_thumbnail(settings, genes)

    def read_genes(self, settings: WavesSettings, named_genes: Mapping[str, Any]) -> Floats:
        genes = super().read_genes(settings, named_genes)
        if not genes[wave.LENGTH]:
            raise InputError("A wave's length can't be 0.")
        return wave.move_anchor(genes, settings.map.anchor)

    def write_genes(self, settings: WavesSettings, genes: Floats) -> dict[str, Any]:
        return super().write_genes(settings, wave.move_anchor(genes, -settings.map.anchor))

    def _draw(self, settings: WavesSettings, genes: Floats) -> dict[str, Any]:
        wave_itself = {"score": wave.total_error(settings, genes), "genes": self.write_genes(settings, genes)}
        return draw_wave(settings, genes) | wave_itself | self.describe(settings, genes)


problem = Waves()
