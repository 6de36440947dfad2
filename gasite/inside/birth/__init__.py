"""A strategy's birth, ready for `inside/_birth.html`. It needs only two populations, stored or not."""

from functools import cached_property

import numpy as np

from evolution.births import NOBODY, Origin
from evolution.population import Population
from evolution.variety import island_places
from gasite.inside.birth.crossover import CrossoverStep
from gasite.inside.birth.fitness import Competitors, Figure
from gasite.inside.birth.mutation import LimitsStep, MutationStep
from gasite.inside.birth.record import BirthRecord
from gasite.inside.birth.search import SearchStep
from gasite.inside.birth.selection import SelectionStep
from gasite.inside.birth.tables import GeneRow, GeneTable
from gasite.inside.members import Member, member, members


class Birth:
    def __init__(self, before: Population | None, population: Population, place: int) -> None:
        self.before, self.population, self.place = before, population, place
        self.stage = population.stage
        self.problem, self.settings, self.genome = self.stage.problem, self.stage.settings, self.stage.genome
        self.child = member(population, place)
        self.origin = Origin(population.births.origins[place]).name.lower()
        places = [each for each in population.births.parents[place].tolist() if each != NOBODY]
        self.parents = members(before, list(dict.fromkeys(places))) if before else []
        self.record = BirthRecord(before or population, population, place)

    @cached_property
    def selection(self) -> SelectionStep:
        return SelectionStep(self.record, self.parents)

    @cached_property
    def crossover(self) -> CrossoverStep:
        return CrossoverStep(self.record)

    @cached_property
    def mutation(self) -> MutationStep:
        return MutationStep(self.record)

    @cached_property
    def search(self) -> SearchStep | None:
        return SearchStep(self.record) if "unsearched" in self.record.note else None

    @cached_property
    def limits(self) -> LimitsStep:
        return LimitsStep(self.record)

    @cached_property
    def survivors(self) -> Competitors:
        """Those that won places with it. The losers are not stored."""
        islands = island_places(len(self.population.genes), self.settings.islands)
        return Competitors(self.population, islands, self.place)

    @property
    def figures(self) -> list[Figure]:
        return self.survivors.figures(self.place)

    @property
    def front(self) -> int:
        """With two goals. Whoever dominated it survived too, so this is the front that it competed in."""
        return self.survivors.front_of(self.place)

    @property
    def whole_front_survived(self) -> bool:
        """A migrant or an added strategy is sure of its place, so one in a later front proves nothing."""
        competed = self.survivors.population.births.are(Origin.CHILD, Origin.SURVIVOR)
        return self.front <= self.survivors.fronts[competed].max()

    @property
    def rank_at_home(self) -> int:
        """In the generation before: an elite's by score, and a migrant's by fitness."""
        competitors, place = self.record.competitors, self.parents[0].place
        return competitors.rank_by_score(place) if self.origin == "elite" else competitors.rank_by_fitness(place)

    @property
    def supplied_name(self) -> str:
        """Supplied strategies take the last places."""
        supplied = self.population.plan.supplied(self.population.number)
        from_end = len(self.population.genes) - self.place
        return supplied[-from_end].name if from_end <= len(supplied) else ""

    @property
    def inherited(self) -> list[GeneTable]:
        """The genes that it started with, where there was no crossover."""
        layout = self.record.layout
        (texts,) = layout.texts(self.record.retelling.crossed if self.parents else self.population.genes[self.place])
        return layout.tables([GeneRow("Value", texts, "from-a" if self.parents else "")])

    @property
    def children_that_survived(self) -> int:
        """Under μ+λ, how many children of its generation, or of its island, won a place."""
        origins = self.survivors.population.births.origins
        return int((origins == Origin.CHILD).sum()) if (origins == Origin.SURVIVOR).any() else 0

    @property
    def unit(self) -> str:
        return self.stage.unit

    @property
    def same_rules(self) -> bool:
        """If not, its score and its parents' don't compare."""
        return self.stage.rules_since < self.population.number

    @property
    def verdict(self) -> str:
        own = self.population.signed_scores[self.place]
        theirs = [each.population.signed_scores[each.place] for each in self.parents]
        words = [("better than" if own > each else "worse than" if own < each else "the same as") for each in theirs]
        if len(words) == 1:
            return f"{words[0]} {'its parent' if self.origin == 'child' else 'last time'}"
        return f"{words[0]} both parents" if words[0] == words[1] else f"{words[0]} parent A and {words[1]} parent B"

    @property
    def score_bars(self) -> list[tuple[str, Member, float, float]]:
        """Each with the left edge and the width, in percent, of a bar from zero to its score."""
        names = ["Parent A", "Parent B"] if self.origin == "child" else ["Last time"]
        earlier = zip(names, self.parents if self.same_rules else [], strict=False)
        named = [*earlier, (self.child.origin, self.child)]
        scores = np.nan_to_num([0, *(each.score for _, each in named)], posinf=0, neginf=0)
        zero, *ends = (100 * (scores - scores.min()) / (np.ptp(scores) or 1)).tolist()
        return [(*each, min(zero, end), abs(end - zero)) for each, end in zip(named, ends, strict=True)]
