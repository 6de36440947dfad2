"""What can be done to a process between its generations, by someone or by its preset's schedule."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, field_validator

from evolution.operators import OPERATORS
from evolution.operators.own import OwnFunction

Schedule = Mapping[int, Mapping[str, Any]]  # the settings that change at each generation


class Supplied(BaseModel):
    """A strategy that someone put into a generation."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str = ""
    genes: tuple[float, ...]


class Change(BaseModel):
    """Something done just before `generation` is bred."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    generation: NonNegativeInt
    settings: dict[str, Any] = {}
    supplied: tuple[Supplied, ...] = ()  # they take the last places
    parents: tuple[Annotated[tuple[NonNegativeInt, ...], Field(min_length=1, max_length=2)], ...] = ()  # by hand

    @field_validator("settings")
    @classmethod
    def _name_own_functions(cls, settings: dict[str, Any]) -> dict[str, Any]:
        return settings | {role: own for role in OPERATORS if (own := OwnFunction.of(settings.get(role)))}


def scheduled_changes(schedule: Schedule, except_for: Iterable[str]) -> tuple[Change, ...]:
    """A schedule as changes, without the settings that someone has chosen for themselves."""
    chosen, changes = set(except_for), []
    for number, planned in schedule.items():
        if free := {name: value for name, value in planned.items() if name not in chosen}:
            changes.append(Change(generation=number, settings=free))
    return tuple(changes)


def schedule_after(generation: int, schedule: Schedule, changes: Iterable[Change], as_preset: set[str]) -> list[Change]:
    """What is left of a schedule once all that anyone changed after that generation is dropped.

    `as_preset` names the settings that began as the preset has them.
    """
    still_planned, overruled_at = set(), dict[str, int]()
    for change in sorted(changes, key=lambda change: change.generation):
        if change.settings.items() <= schedule.get(change.generation, {}).items():
            still_planned |= {(change.generation, name) for name in change.settings}
        else:
            overruled_at = dict.fromkeys(change.settings, change.generation) | overruled_at

    def comes_back(name: str) -> bool:
        """Whether the setting followed the schedule until a change that is now dropped."""
        if (end := overruled_at.get(name, 0)) <= generation:
            return False
        steps = {(number, name) for number in schedule if number < end and name in schedule[number]}
        return steps <= still_planned and name in as_preset

    future = []
    for number, planned in schedule.items():
        kept = {name: planned[name] for name in planned if (number, name) in still_planned or comes_back(name)}
        if kept and number > generation:
            future.append(Change(generation=number, settings=kept))
    return future
