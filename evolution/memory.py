"""What a generation passes on besides genes: novelty search's archive, and the hypervolume's reference point.

Both start afresh when the rules change. As each generation carries them, `step` needs none but the last.
"""

from dataclasses import replace

import numpy as np

from evolution.arrays import Floats
from evolution.fronts import reference_beyond
from evolution.population import Population
from evolution.variety import archive_after


def with_memory(population: Population, before: Population | None) -> Population:
    if before and before.number < population.stage.rules_since:
        before = None
    if population.stage.settings.variety == "novelty":
        population = replace(population, archive=_archive(population, before))
    if population.has_two_goals:
        population = replace(population, reference=_reference(population, before))
    return population


def _archive(population: Population, before: Population | None) -> Floats:
    if before is None or before.archive is None:
        return population.behaviours[:0]
    return archive_after(before.archive, before.behaviours, before.candidates)


def _reference(population: Population, before: Population | None) -> Floats:
    if before and before.reference is not None:
        return before.reference
    beyond_the_worst = reference_beyond(population.signed_pairs) * population.stage.signs
    declared = [goal.reference for goal in population.stage.goals]
    return np.array([own if given is None else given for given, own in zip(declared, beyond_the_worst, strict=True)])
