"""A problem made from a plain function, for the library. The site and the commands never run users' code."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from evolution.arrays import Arrays, Floats, Ints
from evolution.errors import InputError
from evolution.genome import Gene, Genome
from evolution.problem import AnyProblem, Preset, Problem
from evolution.settings import Settings

Bounds = Mapping[str, tuple[float, float]]

# These operators take their step lengths from the population's own spread, so they suit genes in any unit.
BREEDING = {"pool_size": 3, "crossover": "blend", "mutation": "difference", "mutation_rate": 0.5, "mutation_size": 0.8}


def maximise(function: Callable[..., float], bounds: Bounds) -> AnyProblem:
    """The problem of finding the arguments, each within its bounds, for which `function` is highest."""
    return _Maximise(function, bounds)


def minimise(function: Callable[..., float], bounds: Bounds) -> AnyProblem:
    """The same, for a function that is better when lower."""
    return _Minimise(function, bounds)


class _Maximise(Problem[Settings]):
    name = "a function to maximise"
    title = summary = "Your own function"
    settings_type = Settings
    presets = {"default": Preset("Default", "Steps that shrink as the population closes in.", 100, BREEDING)}

    def __init__(self, function: Callable[..., float], bounds: Bounds) -> None:
        if not bounds:
            raise InputError("Give the bounds of at least one argument, such as {'x': (0, 1)}.")
        for name, ends in bounds.items():
            if np.shape(ends) != (2,) or not 0 <= ends[1] - ends[0] < math.inf:
                raise InputError(f"The bounds of {name!r} must be two finite numbers, the lower one first.")
        self.function = function
        self.genes = tuple(Gene(name, (low, high), step=high - low) for name, (low, high) in bounds.items())

    def unit(self, settings: Settings) -> str:
        return "points"

    def genome(self, settings: Settings) -> Genome:
        return Genome(self.genes)

    def score(self, settings: Settings, genes: Floats, seeds: Ints) -> Arrays:
        return {"score": np.array([self._call(row) for row in genes])}

    def replay(self, settings: Settings, genes: Floats, seed: int) -> dict[str, Any]:
        return {"score": self._call(genes)}

    def frames(self, settings: Settings, genes: Floats, seed: int, start: int, count: int) -> dict[str, Any]:
        return self.replay(settings, genes, seed) | {"total": 0, "frames": []}

    def _call(self, values: Floats) -> float:
        arguments = {gene.name: value for gene, value in zip(self.genes, values.tolist(), strict=True)}
        return float(self.function(**arguments))


class _Minimise(_Maximise):
    name = "a function to minimise"
    higher_is_better = False
