"""How often the lines catch a target that has jumped. Run: python -m benchmarks.lines"""

import cmath
import math

import numpy as np

from evolution import Change, Plan, evolve
from evolution.problems.lines import REACH

JUMPS = 400
GENERATIONS = 60
CLOSE = 0.02 * REACH


def chase(joints: int, jumps: int, seed: int = 0) -> np.ndarray:
    """The best tip's distance, with a row for each jump of the target to anywhere within reach."""
    rng = np.random.default_rng([seed, joints])
    plan = Plan.create("lines", settings={"joints": joints}, seed=seed)
    changes = []
    for jump in range(1, jumps + 1):
        target = cmath.rect(REACH * math.sqrt(rng.random()), math.tau * rng.random())
        changes.append(Change(generation=jump * GENERATIONS, settings={"target": [target.real, target.imag]}))
    plan = Plan(plan.problem, plan.preset, seed, plan.settings, tuple(changes))
    bests = [each.population.scores.min() for each in evolve(plan, (jumps + 1) * GENERATIONS)]
    return np.reshape(bests, (-1, GENERATIONS))[1:]


def main() -> None:
    for joints in (2, 3, 4, 6, 10, 20, 50):
        close = np.concatenate([chase(joints, 20, seed) for seed in range(JUMPS // 20)]) <= CLOSE
        caught = close.any(axis=1)
        print(
            f"{joints:2} joints: {caught.mean():.1%} caught, {close[:, -1].mean():.1%} held at generation "
            f"{GENERATIONS}, median {np.median(close[caught].argmax(axis=1)):.0f} generations"
        )


if __name__ == "__main__":
    main()
