"""What evolution aims for: the problem's own score, or the reward that the settings put in its place."""

from functools import cached_property

from evolution.goals import Goals, goals_in, unnamed_goals
from evolution.problem import AnyProblem
from evolution.settings import Settings

REWARD = "reward"  # as a unit


class HasObjective:
    """For a class that holds a problem and its settings, as `Stage`, `Strategy` and `Trials` do."""

    problem: AnyProblem
    settings: Settings

    @cached_property
    def goals(self) -> Goals:
        """What the scores are called and which way is better. Only the first counts, unless trials give two."""
        if reward := self.settings.reward:
            return goals_in(reward) or unnamed_goals(maximises=True)
        return self.problem.goals(self.settings)

    @cached_property
    def maximises(self) -> bool:
        return self.goals[0].maximises

    @property
    def unit(self) -> str:
        if self.settings.has_two_goals:
            return self.goals[0].as_unit
        return REWARD if self.settings.reward else self.problem.unit(self.settings)

    @property
    def behaviour(self) -> tuple[str, ...]:
        """The tallies that novelty search compares, if it is on."""
        return self.problem.behaviour if self.settings.variety == "novelty" else ()
