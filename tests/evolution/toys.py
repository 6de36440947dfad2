"""Small problems that let a test decide the scores."""

import numpy as np

from evolution.genome import Gene, Genome
from evolution.plan import Plan
from evolution.problem import Preset, Problem
from evolution.settings import NoisySettings, Settings


class Toy(Problem):
    name = title = summary = "toy"
    presets = {"default": Preset("Default", "", 10)}

    def __init__(self, scores=None, *, kind="real", group=1, noisy=False, higher_is_better=True):
        self.scores = scores or (lambda genes, seeds: genes @ np.arange(1, 7))
        self.kind, self.group, self.higher_is_better = kind, group, higher_is_better
        self.settings_type = NoisySettings if noisy else Settings

    def unit(self, settings):
        return "points"

    def genome(self, settings):
        bounds = (-1, 1) if self.kind == "real" else (0, 1)
        return Genome(tuple(Gene(f"g{n}", bounds) for n in range(6)), self.kind, self.group)

    def score(self, settings, genes, seeds):
        return {"score": np.asarray(self.scores(genes, seeds), float)}

    frames = replay = None

    def plan(self, seed=1, **settings):
        return Plan(self, "default", seed, self.settings_type.parse({"population": 20, "pool_size": 3} | settings))
