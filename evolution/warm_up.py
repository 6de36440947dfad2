"""Trying a problem on one random strategy, before any real work."""

from contextlib import suppress

from evolution.breeding import random_population
from evolution.engine import evolve
from evolution.errors import InputError
from evolution.plan import Plan
from evolution.problem import AnyProblem
from evolution.randomness import Purpose, generator
from evolution.strategy import Strategy
from evolution.trials import score_here


def random_strategy(problem: AnyProblem) -> Strategy:
    """The same one each time. It is not scored."""
    plan = Plan.create(problem, seed=0)
    genes, _ = random_population(generator(0, 0, Purpose.BREEDING), plan.stage(0))
    return plan.strategy(0, genes[0])


def warm_up(problem: AnyProblem, *, replays: bool = False) -> None:
    """Load or compile a problem's kernels by running one trial, so that real work never waits for that."""
    strategy = random_strategy(problem)
    score_here(strategy.trials(1, 0))
    if problem.genome(strategy.settings).distances:  # the operators that use them are kernels too
        for preset in problem.presets:
            list(evolve(Plan.create(problem, preset, {"population": 2}, seed=0), 2))
    if replays:
        strategy.frames(0, 0, 2)
        with suppress(InputError):  # it has no races
            problem.record_race(strategy.settings, strategy.genes[None], 0)
