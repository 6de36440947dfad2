"""Who has a place in the next generation, besides children.

Either a few elites carry on and the children replace all the rest, or parents and children compete, as in μ+λ.
"""

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Ints
from evolution.births import Brood, Origin
from evolution.population import Population
from evolution.stage import Stage
from evolution.variety import island_places


def with_elites(stage: Stage, children: Brood, before: Population) -> Brood:
    """The best few of the generation before take the places of the first children."""
    first = _carry_kept(stage, children, before)
    if count := stage.settings.elites:
        elites = before.ranking[before.ranking >= first][:count]
        children.put(first, before.genes[elites], Origin.ELITE, elites)
    return children


def with_parents(stage: Stage, children: Brood, before: Population) -> Brood:
    """The whole generation before, and then the children. There are now too many, so only the best will survive."""
    places = np.arange(len(before.genes))
    everyone = children.take(np.append(np.zeros_like(places), np.arange(len(children.genes))))
    everyone.put(0, before.genes, Origin.SURVIVOR, places)
    _carry_kept(stage, everyone, before)
    return everyone


def survive(everyone: Population) -> Population:
    """If parents and children together are too many, the fittest on each island fill its places."""
    settings = everyone.stage.settings
    if len(everyone.genes) == settings.population:
        return everyone
    if settings.islands == 1:
        return everyone.take(_fittest(everyone, settings.population))
    homes = island_places(len(everyone.genes), settings.islands)
    sizes = [len(places) for places in island_places(settings.population, settings.islands)]
    survivors = [home[_fittest(everyone.island(home), size)] for home, size in zip(homes, sizes, strict=True)]
    return everyone.take(np.concatenate(survivors))


def _fittest(everyone: Population, count: int) -> Ints:
    """The places of that many. A child wins a tie with a parent."""
    is_parent = everyone.births.are(Origin.SURVIVOR)
    is_sure_of_a_place = everyone.births.are(Origin.KEPT, Origin.SUPPLIED, Origin.MIGRANT)
    # The last key counts first.
    fittest_first = np.lexsort([is_parent, -everyone.fitness.values, _unwanted_copies(everyone), ~is_sure_of_a_place])
    return np.sort(fittest_first[:count])


def _unwanted_copies(everyone: Population) -> NDArray[np.bool]:
    """Which strategies are the same as an earlier one, if the settings keep survivors distinct."""
    if not everyone.stage.settings.culls_copies:
        return np.zeros(len(everyone.genes), bool)
    firsts: dict[bytes, int] = {}
    return np.array([firsts.setdefault(row.tobytes(), place) != place for place, row in enumerate(everyone.genes)])


def _carry_kept(stage: Stage, brood: Brood, before: Population) -> int:
    """The best from before a restart holds on to the first place. Returns the first place that is free."""
    if not before.holds_kept_best or stage.settings.population == 1:
        return 0
    brood.put(0, before.genes[:1], Origin.KEPT, np.array([0]))
    return 1
