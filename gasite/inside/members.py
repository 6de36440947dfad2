"""The strategies of a generation, as the pages inside a process show them."""

from bisect import bisect_left
from dataclasses import dataclass

from evolution import Strategy
from evolution.births import Origin
from evolution.population import Population
from gasite.processes.chosen import strategy_query
from gasite.wording import MOST_DIGITS, digits_apart, readable

ORIGINS = {
    Origin.RANDOM: "Founder",
    Origin.CHILD: "Child",
    Origin.ELITE: "Elite",
    Origin.KEPT: "Kept",
    Origin.SUPPLIED: "Added",
    Origin.SURVIVOR: "Survivor",
    Origin.MIGRANT: "Migrant",
}


@dataclass(frozen=True)
class Member:
    """One strategy of a generation, as a card shows it."""

    population: Population
    place: int
    digits: int  # enough to tell its score from those shown with it

    @property
    def rank(self) -> int:
        """Its position in the ranking, which no other has."""
        return int((self.population.ranking == self.place).argmax()) + 1

    @property
    def shared_rank(self) -> int:
        """The rank to show beside its score: those that tie share one."""
        scores, ahead, own = self.population.scores, self.population.ranking[: self.rank], self.exact_score
        return bisect_left(ahead, True, key=lambda place: readable(scores.item(place), MOST_DIGITS) == own) + 1

    @property
    def number(self) -> int:
        return self.population.number

    @property
    def score(self) -> float:
        return float(self.population.scores[self.place])

    @property
    def exact_score(self) -> str:
        """With enough digits to tell it from a close relative's."""
        return readable(self.score, MOST_DIGITS)

    @property
    def second_score(self) -> float:
        return float(self.population.score_pairs[self.place, 1])

    @property
    def on_front(self) -> bool:
        """With two goals: whether nobody dominates it. The front lists only one of any that are level."""
        points = self.population.signed_pairs
        return bool((points[self.population.front] == points[self.place]).all(axis=1).any())

    @property
    def island(self) -> int | None:
        """Counted from 1, if there are several."""
        return int(self.population.islands[self.place]) + 1 if self.population.stage.settings.islands > 1 else None

    @property
    def origin(self) -> str:
        return ORIGINS[Origin(self.population.births.origins[self.place])]

    @property
    def stands_out(self) -> bool:
        """A generation is mostly children or mostly founders, so only the others need a label."""
        return self.population.births.origins[self.place] not in (Origin.CHILD, Origin.RANDOM)

    @property
    def query(self) -> str:
        return strategy_query(self.number, self.place)

    @property
    def strategy(self) -> Strategy:
        return self.population.strategy(self.place)


def members(population: Population, places: list[int]) -> list[Member]:
    digits = digits_apart(population.scores[places].tolist())
    return [Member(population, place, digits) for place in places]


def member(population: Population, place: int) -> Member:
    return members(population, [place])[0]
