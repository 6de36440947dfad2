"""The settings that are in force from one generation on, with their operators ready to call."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from evolution.adapters import cross_in_groups
from evolution.arrays import Floats, Genes
from evolution.distances import Distances
from evolution.genome import PLAIN, Coordinates, Genome
from evolution.objective import HasObjective
from evolution.operators import Note
from evolution.operators.own import OwnFunction
from evolution.operators.registry import CONTEXT, asked_for_by
from evolution.problem import AnyProblem
from evolution.settings import Settings
from evolution.variety_limits import fitted_to_island

BoundOperator = Callable[..., tuple[Any, Note]]


@dataclass(frozen=True)
class Stage(HasObjective):
    first: int  # generation
    problem: AnyProblem
    settings: Settings
    rules_since: int  # scores from before this generation were made under other rules, and don't compare

    @cached_property
    def genome(self) -> Genome:
        return self.problem.genome(self.settings)

    @property
    def distances(self) -> Distances | None:
        return self.genome.distances

    @cached_property
    def signs(self) -> Floats:
        """For each goal, 1 if higher is better and -1 if lower is."""
        return np.array([1.0 if goal.maximises else -1.0 for goal in self.goals])

    @cached_property
    def on_an_island(self) -> "Stage":
        """As each island breeds, if there are several."""
        return replace(self, settings=self.settings.model_copy(update=fitted_to_island(self.settings)))

    def migrates_in(self, generation: int) -> bool:
        every = self.settings.migrate_every
        return self.settings.islands > 1 and every > 0 and generation % every == 0

    @cached_property
    def selection(self) -> BoundOperator:
        return self._bind("selection")

    @cached_property
    def crossover(self) -> BoundOperator:
        whole = self._bind("crossover")
        in_groups = self.genome.group > 1 and not isinstance(self.settings.crossover, OwnFunction)
        return partial(cross_in_groups, whole, self.genome.group) if in_groups else whole

    @cached_property
    def mutation(self) -> BoundOperator:
        return self._bind("mutation")

    @cached_property
    def coordinates(self) -> Coordinates:
        """Someone's own function is given the genes that they know."""
        own = any(isinstance(each, OwnFunction) for each in (self.settings.crossover, self.settings.mutation))
        return PLAIN if own else self.genome.coordinates

    @cached_property
    def target(self) -> float | None:
        """The score to finish at: the setting's, or else the problem's own."""
        chosen = getattr(self.settings, self.settings.target_name(), None)
        if chosen is not None or self.settings.reward:  # the problem's own is for its plain score
            return chosen
        return self.problem.target_score(self.settings)

    def reaches_target(self, score: float | None) -> bool:
        if self.target is None or score is None:
            return False
        return score >= self.target if self.maximises else score <= self.target

    def encode(self, genes: Floats) -> Genes:
        """As the operators take them."""
        return self.coordinates.encode(genes).astype(self.genome.dtype, copy=False)

    def children_after(self, count_before: int) -> int:
        """How many to breed: enough to fill the population, even if it has just grown."""
        return max(self.settings.children_per_generation, self.settings.population - count_before)

    def wheel(self, fitness: Floats) -> Floats | None:
        """Each candidate's slice, if selection spins a wheel."""
        slices = self.settings.operator("selection").wheel
        return slices(fitness, **self._arguments(asked_for_by(slices))) if slices else None

    def suitable(self, role: str) -> list[str]:
        """The names of the operators that suit these genes."""
        return [name for name, operator in self.settings.operators(role).items() if operator.suits_genome(self.genome)]

    def _bind(self, role: str) -> BoundOperator:
        operator = self.settings.operator(role)
        return partial(operator.apply, **self._arguments(operator.asks_for))

    def _arguments(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: getattr(self if name in CONTEXT else self.settings, name) for name in names}
