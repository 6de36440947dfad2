"""What breeding went by, where that was not simply the score."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.fronts import crowding_distances, front_numbers
from evolution.population import Population
from evolution.variety import leads
from gasite.wording import readable


class Figure(NamedTuple):
    label: str
    text: str


class Competitors:
    """The strategies whose fitness was compared: a generation, or one island of it. Places are the generation's."""

    def __init__(self, population: Population, islands: list[Ints], place: int) -> None:
        """Those that lived with the strategy in that place."""
        number, self.places = next(each for each in enumerate(islands, 1) if place in each[1])
        self.island, self.islands = number if len(islands) > 1 else None, len(islands)
        self.population = population.island(self.places) if self.island else population
        self.settings, self.two_goals = population.stage.settings, population.has_two_goals

    @property
    def candidates(self) -> Ints:
        return self.places[self.population.candidates]

    @property
    def fitness(self) -> Floats:
        """Of the candidates."""
        return self.population.fitness.values[self.population.candidates]

    @property
    def by_fronts(self) -> bool:
        return self.two_goals and self.settings.variety != "novelty"

    @property
    def by_score(self) -> bool:
        return not self.two_goals and self.settings.variety == "none"

    @property
    def archived(self) -> int:
        return 0 if self.population.archive is None else len(self.population.archive)

    @property
    def neighbours(self) -> int:
        return min(self.settings.neighbours, len(self.places) + self.archived - 1)

    @cached_property
    def fronts(self) -> Ints:
        return front_numbers(self.population.signed_pairs)

    def front_of(self, place: int) -> int:
        """Counted from 1."""
        return int(self.fronts[self._row(place)]) + 1

    def rank_by_fitness(self, place: int) -> int:
        return _rank(self.population.fitness.values, self._row(place))

    def rank_by_score(self, place: int) -> int:
        return _rank(self.population.signed_scores, self._row(place))

    def figures(self, place: int) -> list[Figure]:
        """The sums that led from its score to its fitness."""
        return [Figure(label, _as_text(column.item(self._row(place)))) for label, column in self._columns.items()]

    @cached_property
    def _columns(self) -> dict[str, Floats | Ints]:
        fitness, columns = self.population.fitness, dict[str, Floats | Ints]()
        if self.by_fronts:
            room = crowding_distances(self.population.signed_pairs, self.fronts)
            columns |= {"Front": self.fronts + 1, "Room": room}
        if self.settings.variety == "sharing":
            columns |= {"Lead": leads(fitness.merit), "Crowd": fitness.crowds, "Fitness": fitness.values}
        if self.settings.variety == "novelty":
            columns["Novelty"] = fitness.novelty
        return columns

    def _row(self, place: int) -> int:
        return place - int(self.places[0])


def _rank(values: Floats, row: int) -> int:
    return int(np.count_nonzero(values > values[row])) + 1


def _as_text(figure: float) -> str:
    return "∞" if figure == math.inf else readable(figure)
