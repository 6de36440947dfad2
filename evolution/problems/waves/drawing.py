"""Waves as a page draws them: in pixels from the canvas's top left corner. The points stay in their own units."""

from typing import Any

import numpy as np

from evolution.arrays import Floats
from evolution.problems.waves import wave
from evolution.problems.waves.canvas import HEIGHT, WIDTH
from evolution.problems.waves.settings import WavesSettings
from evolution.svg import dots, polyline

SAMPLES = 201
FAINT_SAMPLES = 41  # a page draws a curve through them
THUMBNAIL_SAMPLES = 81
THUMBNAIL_POINTS = 40


def draw_wave(settings: WavesSettings, genes: Floats) -> dict[str, Any]:
    """The canvas, the treasure and one path. Only the path differs between generations, however many points."""
    return {
        "canvas": list(settings.map.canvas),
        "size": [WIDTH, HEIGHT],
        "points": settings.points,
        "path": _sample(settings, genes[None], SAMPLES)[0].round(1).tolist(),
    }


def draw_faintly(settings: WavesSettings, genes: Floats) -> list[list[int]]:
    return _sample(settings, genes, FAINT_SAMPLES).round().astype(int).tolist()


def draw_thumbnail(settings: WavesSettings, genes: Floats) -> dict[str, str]:
    x, y, canvas = settings.map
    some = slice(None, None, len(x) // THUMBNAIL_POINTS + 1)
    return {
        "path": polyline(np.linspace(0, WIDTH, THUMBNAIL_SAMPLES), _sample(settings, genes[None], THUMBNAIL_SAMPLES)),
        "treasure": dots(canvas.across(x[some]), canvas.down(y[some])),
    }


def _sample(settings: WavesSettings, genes: Floats, count: int) -> Floats:
    """Each path at even steps from the left edge to the right."""
    canvas = settings.map.canvas
    return canvas.down(wave.path(genes, np.linspace(canvas.left, canvas.right, count), canvas.anchor))
