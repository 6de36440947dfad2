"""Genetic algorithms, and problems to try them on. Nothing in this package needs Django or Celery.

Start with `Process.create("bits").evolve(60).best`.
"""

from evolution.changes import Change
from evolution.engine import Generation, evolve, step
from evolution.errors import EvolutionError, InputError
from evolution.files import find_strategy
from evolution.function import maximise, minimise
from evolution.plan import Plan
from evolution.process import Process
from evolution.strategy import Strategy, shipped_strategies
from evolution.trials import score_here

__all__ = [
    "Change",
    "EvolutionError",
    "Generation",
    "InputError",
    "Plan",
    "Process",
    "Strategy",
    "evolve",
    "find_strategy",
    "maximise",
    "minimise",
    "score_here",
    "shipped_strategies",
    "step",
]
