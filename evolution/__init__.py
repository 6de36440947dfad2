"""Genetic algorithms, and problems to try them on. Nothing in this package needs Django or Celery."""

from evolution.engine import Generation, evolve, step
from evolution.errors import EvolutionError, InputError
from evolution.plan import Change, Plan
from evolution.strategy import Strategy, shipped_strategies
from evolution.trials import score_here

__all__ = [
    "Change",
    "EvolutionError",
    "Generation",
    "InputError",
    "Plan",
    "Strategy",
    "evolve",
    "score_here",
    "shipped_strategies",
    "step",
]
