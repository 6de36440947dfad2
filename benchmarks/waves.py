"""How often each preset recovers a noisy wave, in pixels and in other units. Run: python -m benchmarks.waves"""

import math
import time
from collections import deque

import numpy as np

from evolution import Plan, evolve
from evolution.arrays import Floats

CASES = 200
PIXELS = (1, 0, 1, 0)
UNITS = {  # the scale and offset of x, then of y
    "pixels": PIXELS,
    "tiny": (1e-9, 0, 1e-12, 0),
    "huge and negative": (1e6, -2e9, 1e9, -1e12),
    "years and degrees": (0.025, 2000, 0.01, 35),
    "timestamps": (600, 1.7e9, 1, 0),
}


def curve(x: Floats, length: float, height: float, v_shift: float, h_shift: float) -> Floats:
    return v_shift + height * np.sin(h_shift + math.tau * x / length)


def miss(case: int, preset: str = "default", count: int = 20, units: tuple[float, ...] = PIXELS) -> float:
    """Fit noisy points from a random wave. Returns the RMS distance in pixels from that wave, over the canvas."""
    rng, (x_scale, x_offset, y_scale, y_offset) = np.random.default_rng(case), units
    truth = rng.uniform([300, 30, 120, 0], [800, 100, 280, math.tau])
    x, everywhere = rng.uniform(0, 800, count), np.linspace(0, 800, 401)
    y = curve(x, *truth) + rng.normal(0, 5, count)
    points = np.column_stack([x * x_scale + x_offset, y * y_scale + y_offset]).tolist()
    (last,) = deque(evolve(Plan.create("waves", preset, {"points": points}, seed=case), 250), maxlen=1)
    fitted = (curve(everywhere * x_scale + x_offset, **last.best.named_genes) - y_offset) / y_scale
    return math.sqrt(np.mean((fitted - curve(everywhere, *truth)) ** 2))


def main() -> None:
    runs = [(preset, count, "pixels") for preset in ("default", "classic") for count in (20, 10)]
    for preset, count, units in runs + [("default", 20, name) for name in UNITS if name != "pixels"]:
        started = time.process_time()
        recovered = sum(miss(case, preset, count, UNITS[units]) <= 10 for case in range(CASES))
        each = (time.process_time() - started) / CASES
        print(f"{preset:8} {count} points, {units:18} {recovered}/{CASES} within 10 px RMS, {each * 1000:.0f} ms each")


if __name__ == "__main__":
    main()
