"""Varying a rule can change what a score counts. Such scores share no axis and are never compared."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from evolution.experiments.results import GroupResult, Results


@dataclass(frozen=True)
class ResultsInOneUnit(Results):
    """Some values of an experiment. Their runs keep the numbers that they have in the whole."""

    whole: Results = field(kw_only=True)

    @property
    def complete(self) -> bool:
        return self.whole.complete

    @cached_property
    def groups(self) -> list[GroupResult]:
        return [each for each in self.whole.groups if each.group.value in self.design.values]


def by_unit(results: Results) -> list[Results]:
    design = results.design
    if design.has_one_unit:
        return [results]
    values: dict[tuple[str, str], list[object]] = {}
    for group in design.groups:
        stage = group.plan.stage(0)
        if group.value not in (alike := values.setdefault((stage.unit, stage.settings.reward), [])):
            alike.append(group.value)
    designs = (replace(design, values=tuple(each)) for each in values.values())
    return [ResultsInOneUnit(each, results.outcomes, whole=results) for each in designs]
