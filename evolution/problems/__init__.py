"""The problems. Each folder here is one, and exports it as `problem`."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from evolution.errors import InputError
from evolution.problem import AnyProblem
from evolution.settings import suggest

FOLDER = Path(__file__).parent
NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)


def get_problem(name: str) -> AnyProblem:
    if name.lower() not in NAMES:
        raise InputError(f"There is no problem called {name!r}. {suggest(name, NAMES)}")
    return import_module(f"{__name__}.{name.lower()}").problem


@cache
def all_problems() -> tuple[AnyProblem, ...]:
    return tuple(sorted(map(get_problem, NAMES), key=lambda problem: problem.order))
