"""What is on record about one birth, for its steps to show."""

import re
from functools import cached_property
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from evolution.arrays import Floats
from evolution.islands import breeding_places
from evolution.operators.notes import NOBODY, Choice
from evolution.population import Population
from evolution.retelling import Retelling, stages_of
from evolution.stage import Stage
from gasite.inside.birth.fitness import Competitors
from gasite.inside.birth.tables import GeneTables
from gasite.wording import readable

MARKDOWN = MarkdownIt("js-default")  # which leaves any HTML as text


class BirthRecord:
    def __init__(self, before: Population, population: Population, place: int) -> None:
        self.before, self.population, self.place = before, population, place
        self.stage, self.layout = population.stage, GeneTables(population.stage)
        self.by_hand = bool(population.plan.chosen_parents(population.number))
        self.note = {name: choices[place] for name, choices in population.births.note.items()}

    @cached_property
    def retelling(self) -> Retelling:
        return stages_of(self.before, self.population, self.place)

    @cached_property
    def competitors(self) -> Competitors:
        """Those in the generation before that its first parent had to compete with."""
        parent = int(self.population.births.parents[self.place, 0])
        return Competitors(self.before, breeding_places(self.stage, self.before), parent)

    @property
    def breeding(self) -> Stage:
        """The stage as it applied to them."""
        return self.stage.on_an_island if self.competitors.island else self.stage

    @property
    def unsearched(self) -> Floats:
        """Its genes after mutation, and before any local search."""
        return self.note.get("unsearched", self.retelling.mutated).astype(float)

    @property
    def parent_genes(self) -> Floats:
        return self.before.genes[self.population.births.parents[self.place]]

    @property
    def copied(self) -> bool:
        """Whether it had no crossover, so that a second parent played no part."""
        return self.stage.settings.crossover == "none" or bool(self.note.get("copied"))

    def noted_places(self, name: Choice) -> list[int]:
        return [int(each) for each in self.note.get(name, ()) if each != NOBODY]

    def explanation(self, role: str) -> SafeString:
        """The operator's own words, with the value of each setting that they name."""
        text = self.stage.settings.operator(role).explanation
        return mark_safe(MARKDOWN.render(re.sub(r"`(\w+)`", self._value_of, text)))

    def _value_of(self, match: re.Match[str]) -> str:
        settings, name = self.breeding.settings, match[1]
        value: Any = getattr(settings, name, None)
        if not isinstance(value, int | float):
            return match[0]
        if name == "pool_size":
            value = min(value, len(self.competitors.candidates))
        return f"{readable(100 * value)}%" if settings.limits(name)["between"] == (0, 1) else readable(value)
