"""Salesperson: find the shortest tour that visits every city once and comes home.

The genes are the cities in the order of their visits. They count from 0 here, and from 1 in files and on pages.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from evolution.arrays import Arrays, Floats, Ints
from evolution.errors import InputError
from evolution.genome import Gene, Genome
from evolution.problem import Preset, Problem
from evolution.problems.salesperson.carrying import carry_tours
from evolution.problems.salesperson.maps import FIELD
from evolution.problems.salesperson.settings import SalespersonSettings
from evolution.svg import dots, polyline

MAX_OTHERS_DRAWN = 24
MAX_LEGS_DRAWN = 2400  # of those others
ASSEMBLY = {"selection": "random", "crossover": "assembly", "survival": "best", "elites": 1}


def legs(settings: SalespersonSettings, genes: Floats) -> Ints:
    """From each stop to the next, in the map's whole numbers. The last leg leads home."""
    stops = genes.astype(int)
    return settings.layout.distances.between[stops, np.roll(stops, -1, axis=-1)]


def verdict(settings: SalespersonSettings, length: float) -> str:
    shortest = settings.layout.shortest
    if settings.layout.places.rule.name == "EXPLICIT":
        return "This file lists its distances, so the picture is only a sketch. Its cities can't be moved."
    if shortest is None:
        return "No formula gives this map's shortest tour. Any tour that crosses itself can be shortened."
    if length == shortest:
        return "No tour of this map is shorter than this one."
    return f"This tour is {length / shortest - 1:,.1%} longer than the shortest, which is {shortest:,.0f} km."


class Salesperson(Problem[SalespersonSettings]):
    name = "salesperson"
    title = "Salesperson"
    summary = "Untangle a tour until it is the shortest way round every city."
    order = 55
    settings_type = SalespersonSettings
    higher_is_better = False
    group_noun = "stop"
    thumbnail_caption = "Each picture shows a tour, with a dot at its first stop."
    tallies = {
        "length": "The length of the whole tour",
        "longest_leg": "The length of its longest leg",
        "shortest_leg": "The length of its shortest leg",
    }
    example_rewards = {
        "No long legs": "-length - 10 * longest_leg",
        "The longest way round": "length",
    }
    presets = {
        "default": Preset(
            "Default",
            "A child trades some of one parent's legs for the other's, and only the shortest tours survive.",
            generations=300,
            settings=ASSEMBLY | {"population": 200, "mutation": "reverse", "mutation_rate": 0.3},
        ),
        "memetic": Preset(
            "Memetic",
            "Every child is also shortened by a local search before it is scored.",
            generations=100,
            settings=ASSEMBLY | {"population": 100, "mutation": "local_search", "mutation_rate": 0.3},
        ),
        "classic": Preset(
            "Classic",
            "Every child is a copy of a short tour, with one stretch of it reversed.",
            generations=300,
            settings={
                "population": 1000,
                "elites": 1,
                "selection": "best",
                "pool_size": 30,
                "crossover": "none",  # two good tours seldom have a city at the same stop, so mixing them does harm
                "mutation": "reverse",
                "mutation_rate": 1,  # exact copies would crowd out the slightly longer tours that lead to shorter ones
            },
        ),
    }

    def unit(self, settings: SalespersonSettings) -> str:
        return settings.layout.places.rule.unit

    def genome(self, settings: SalespersonSettings) -> Genome:
        count = settings.count
        stops = tuple(Gene(f"stop{n + 1}", (0, count - 1)) for n in range(count))
        return Genome(stops, "order", loop=True, distances=settings.layout.distances)

    def score(self, settings: SalespersonSettings, genes: Floats, seeds: Ints) -> Arrays:
        return {"score": legs(settings, genes).sum(axis=1) / settings.layout.per_unit}

    def tally(self, settings: SalespersonSettings, genes: Floats, seeds: Ints) -> Arrays:
        length, each_leg = self.score(settings, genes, seeds)["score"], legs(settings, genes) / settings.layout.per_unit
        extremes = {"longest_leg": each_leg.max(axis=1), "shortest_leg": each_leg.min(axis=1)}
        return {"score": length, "length": length, **extremes}

    def replay(self, settings: SalespersonSettings, genes: Floats, seed: int) -> dict[str, Any]:
        return {
            "score": legs(settings, genes).sum().item() / settings.layout.per_unit,
            "tour": _numbered(genes),
            "cities": settings.layout.cities.round(3).tolist(),
            "field": list(FIELD),
            "names": list(settings.layout.places.names),
            "unit": self.unit(settings),
        }

    def frames(self, settings: SalespersonSettings, genes: Floats, seed: int, start: int, count: int) -> dict[str, Any]:
        """Frame 0 is at home. Each later one travels a leg."""
        tour, lengths = _numbered(genes), np.append(0, legs(settings, genes))
        per_unit = settings.layout.per_unit
        frames = [
            {"leg": leg, "city": tour[leg % len(tour)], "length": lengths.item(leg) / per_unit, "sum": total / per_unit}
            for leg, total in enumerate(lengths.cumsum().tolist())
        ]
        return self.replay(settings, genes, seed) | {"total": len(frames), "frames": frames[start : start + count]}

    def describe(self, settings: SalespersonSettings, genes: Floats) -> dict[str, Any]:
        replay, places = self.replay(settings, genes, 0), settings.layout.places
        stops = [places.title(city - 1) for city in replay["tour"]]
        return replay | {"stops": stops, "verdict": verdict(settings, replay["score"])}

    def figures(self, settings: SalespersonSettings, genes: Floats) -> dict[str, str]:
        titles = map(settings.layout.places.title, genes.astype(int).tolist())
        return dict(zip(self.genome(settings).names, titles, strict=True))

    def scene(self, settings: SalespersonSettings, genes: Floats, ranking: Ints) -> dict[str, Any]:
        """The best tour, and some others from all through the ranking."""
        drawn = min(MAX_OTHERS_DRAWN, MAX_LEGS_DRAWN // settings.count)
        others = ranking[1 :: len(ranking) // drawn + 1]
        places, view = settings.layout.places, settings.layout.view
        handles = {"rule": places.rule.name, "points": places.points.tolist(), "view": view._asdict()}
        best = self.replay(settings, genes[ranking[0]], 0)
        return best | handles | {"verdict": verdict(settings, best["score"]), "others": _numbered(genes[others])}

    def carry_over(self, before: SalespersonSettings, settings: SalespersonSettings, genes: Floats) -> Floats | None:
        return carry_tours(before.layout, settings.layout, genes)

    def thumbnail(self, settings: SalespersonSettings, genes: Floats) -> dict[str, Any]:
        stops = settings.layout.cities[genes.astype(int)]
        x, y = ((80, 50) + 0.75 * (stops - np.divide(FIELD, 2))).T
        return {"tour": polyline(x, y) + "z", "home": dots(x[0], y[0])}

    def implied_settings(self, named_genes: Mapping[str, Any]) -> dict[str, Any]:
        return {"cities": len(named_genes)} if named_genes else {}

    def read_genes(self, settings: SalespersonSettings, named_genes: Mapping[str, Any]) -> Floats:
        numbers, count = super().read_genes(settings, named_genes), settings.count
        visits: dict[float, str] = {}
        for stop, city in zip(self.genome(settings).names, numbers.tolist(), strict=True):
            if city not in range(1, count + 1):
                raise InputError(f"The gene {stop!r} is {city:g}, but the cities are numbered 1 to {count}.")
            if city in visits:
                raise InputError(f"A tour visits each city once, but {visits[city]!r} and {stop!r} are both {city:g}.")
            visits[city] = stop
        return numbers - 1

    def write_genes(self, settings: SalespersonSettings, genes: Floats) -> dict[str, Any]:
        return super().write_genes(settings, genes + 1)


def _numbered(genes: Floats) -> list[Any]:
    return (genes.astype(int) + 1).tolist()


problem = Salesperson()
