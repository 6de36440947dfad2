"""Islands: parts of a population that breed apart, with a few migrants now and then.

Each island has a run of neighbouring places. They form a ring, and migrants always go to the next one.
"""

from numpy.random import Generator

from evolution.arrays import Ints
from evolution.births import Brood, Origin
from evolution.breeding import breed
from evolution.population import Population
from evolution.stage import Stage
from evolution.variety import SMALLEST_ISLAND, island_places


def breeding_places(stage: Stage, before: Population) -> list[Ints]:
    """Each island's places in the generation before. One that is too small to be divided breeds as a whole."""
    count, islands = len(before.genes), stage.settings.islands
    return island_places(count, islands if count >= SMALLEST_ISLAND * islands else 1)


def breed_on_islands(rng: Generator, stage: Stage, before: Population) -> Brood:
    """Each island breeds as a small population of its own."""
    children = stage.children_after(len(before.genes))
    homes = breeding_places(stage, before)
    if len(homes) == 1:
        return breed(rng, stage, before, children)

    parents_stay = before.competes_in(stage)
    islands = [before.island(home) for home in homes]
    new_homes = island_places(children + (len(before.genes) if parents_stay else 0), len(homes))
    broods = []
    for home, island, new_home in zip(homes, islands, new_homes, strict=True):
        count = len(new_home) - (len(home) if parents_stay else 0)
        broods.append(breed(rng, stage.on_an_island, island, count).with_parents_in(home))
    if stage.migrates_in(before.number + 1):
        destinations = [*broods[1:], broods[0]]
        for home, island, destination in zip(homes, islands, destinations, strict=True):
            fittest = island.candidates[: stage.settings.migrants]
            _land(destination, before, home[fittest])
    return Brood.join(broods)


def _land(brood: Brood, before: Population, migrants: Ints) -> None:
    """Copies of them take the places of the island's last children."""
    brood.put(len(brood.genes) - len(migrants), before.genes[migrants], Origin.MIGRANT, migrants)
