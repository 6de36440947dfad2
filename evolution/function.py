"""A problem made from a plain function, for the library.

Its genes' names and bounds are a setting, so files hold them. A file holds no code: opened without its function, a
process can be looked at, but nothing in it can be scored.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import field_validator

from evolution.arrays import Arrays, Floats, Ints
from evolution.defaults import GENERATIONS, REAL_BREEDING
from evolution.errors import EvolutionError, InputError, in_brief
from evolution.genome import Gene, Genome
from evolution.goals import SECOND_SCORE, as_results
from evolution.problem import AnyProblem, Preset, Problem
from evolution.settings import Settings, setting

Bounds = Mapping[str, tuple[float, float]] | Sequence[tuple[float, float]]
NamedBounds = tuple[tuple[str, float, float], ...]

TOLERANCE = 1e-8  # as a share of a gene's range: bounds that were worked out from an old file are not exact
NO_FUNCTION = (
    "This was evolved on a Python function, and a file holds no code, so it can't be continued, scored or replayed "
    "here. In Python, give the function again: Process.load(path, problem)."
)


def maximise(function: Callable[..., Any], bounds: Bounds) -> AnyProblem:
    """The problem of finding the values, each within its bounds, for which `function` is highest.

    With a dictionary of bounds, the function is given its arguments by name. With a list, it is given one array.
    If it returns a pair, those are two goals.
    """
    return _Maximise(function, _named(bounds), by_name=isinstance(bounds, Mapping))


def minimise(function: Callable[..., Any], bounds: Bounds) -> AnyProblem:
    """The same, for a function that is better when lower."""
    return _Minimise(function, _named(bounds), by_name=isinstance(bounds, Mapping))


class FunctionSettings(Settings):
    bounds: NamedBounds = setting((), "Genes and their bounds", "Each gene's name, lowest value and highest value.")

    @field_validator("bounds")
    @classmethod
    def _check_bounds(cls, bounds: NamedBounds) -> NamedBounds:
        if len({name for name, _, _ in bounds}) < len(bounds):
            raise ValueError("Two genes have the same name")
        for name, low, high in bounds:
            _check_ends(name, (low, high))
        return bounds


class FunctionProblem(Problem[FunctionSettings]):
    title = summary = "Your own function"
    settings_type = FunctionSettings

    def __init__(
        self, function: Callable[..., Any] | None = None, bounds: NamedBounds = (), *, by_name: bool = False
    ) -> None:
        self.function, self.bounds, self.by_name = function, bounds, by_name
        self.gives_pairs = False  # known only once the function has been called
        self.missing_code = "" if function else NO_FUNCTION
        settings = REAL_BREEDING | {"bounds": bounds}
        self.presets = {
            "default": Preset("Default", "Steps that shrink as the population closes in.", GENERATIONS, settings)
        }

    def unit(self, settings: FunctionSettings) -> str:
        return self.goals(settings)[0].as_unit if self.gives_pairs else super().unit(settings)

    def genome(self, settings: FunctionSettings) -> Genome:
        if self.bounds and settings.bounds != self.bounds:
            self.check_bounds(settings.bounds or self.bounds)
        if not (bounds := self.bounds or settings.bounds):
            raise InputError(NO_FUNCTION)
        return Genome(tuple(Gene(name, (low, high), step=high - low) for name, low, high in bounds))

    def score(self, settings: FunctionSettings, genes: Floats, seeds: Ints) -> Arrays:
        results = as_results([self._call(row) for row in genes.copy()])
        self.gives_pairs |= SECOND_SCORE in results
        return results

    def check_names(self, names: Sequence[str]) -> None:
        """Refuse a process whose genes are not this function's."""
        if list(names) != (own := [name for name, _, _ in self.bounds]):
            raise InputError(f"Its genes are {', '.join(names):.200}, but you gave {', '.join(own):.200}.")

    def check_bounds(self, bounds: NamedBounds) -> None:
        self.check_names([name for name, _, _ in bounds])
        for (name, low, high), (_, own_low, own_high) in zip(bounds, self.bounds, strict=True):
            if max(abs(low - own_low), abs(high - own_high)) > TOLERANCE * (high - low):
                given = f"{own_low:.9g} and {own_high:.9g}"
                raise InputError(f"It keeps {name!r} between {low:.9g} and {high:.9g}, but you gave {given}.")

    def _call(self, values: Floats) -> float | tuple[float, float]:
        if self.function is None:
            raise EvolutionError(NO_FUNCTION)
        if self.by_name:
            named = {name: value for (name, _, _), value in zip(self.bounds, values.tolist(), strict=True)}
            score = self.function(**named)
        else:
            score = self.function(values)
        try:
            if isinstance(score, np.ndarray):
                score = score.item() if score.size == 1 else score.tolist()
            if isinstance(score, tuple | list):
                first, second = score
                return float(first), float(second)
            return float(score)
        except (TypeError, ValueError):
            reason = "It must return one number, or a pair for two goals."
            raise EvolutionError(f"Your function returned {in_brief(score)}. {reason}") from None


class _Maximise(FunctionProblem):
    name = "a function to maximise"


class _Minimise(FunctionProblem):
    name = "a function to minimise"
    higher_is_better = False


WITHOUT_CODE: dict[str, AnyProblem] = {each.name: each() for each in (_Maximise, _Minimise)}


def _named(bounds: Bounds) -> NamedBounds:
    named = bounds if isinstance(bounds, Mapping) else {f"x{place}": ends for place, ends in enumerate(bounds)}
    if not named:
        raise InputError("Give the bounds of at least one value, such as {'x': (0, 1)} or [(0, 1)].")
    for name, ends in named.items():
        _check_ends(name, ends)
    return tuple((name, float(low), float(high)) for name, (low, high) in named.items())


def _check_ends(name: str, ends: Any) -> None:
    if np.shape(ends) != (2,) or not 0 <= ends[1] - ends[0] < math.inf:
        raise InputError(f"The bounds of {name!r} must be two finite numbers, the lower one first.")
