"""How many training trials a plan scores, worked out without running it."""

from evolution.plan import Plan
from evolution.stage import Stage


def count_evaluations(plan: Plan, generations: int) -> int:
    return sum(_in_stage(plan, stage, numbers) for stage, numbers in plan.spans(generations))


def _in_stage(plan: Plan, stage: Stage, numbers: range) -> int:
    settings = stage.settings
    trials_each = settings.trials_each
    if not settings.parents_compete:
        return len(numbers) * settings.population * trials_each

    every = settings.restart_every or numbers.stop  # generation 0 is a fresh start too
    fresh_starts = numbers[-stage.first % every :: every]
    # In a stage's first generation everyone is scored, since the rules may have changed.
    before = plan.stage(max(0, stage.first - 1)).settings.population
    at_first = settings.population if stage.first in fresh_starts else before + stage.children_after(before)
    restarts = len(fresh_starts) - (stage.first in fresh_starts)
    best_is_spared = settings.population > 1 and not plan.settings.draws_new_trials
    starting = at_first + restarts * (settings.population - best_is_spared)
    return starting * trials_each + (len(numbers) - 1 - restarts) * settings.trials_per_generation
