"""A script's own `select`, `crossover` and `mutate`, each called for a whole generation in one go."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from numpy.random import Generator

from evolution.arrays import Floats, Genes, Ints
from evolution.errors import EvolutionError, in_brief
from evolution.operators import Note, Operator
from evolution.operators.own import checked_children, checked_parents, plain_scores
from evolution.problems.custom.script import Script
from evolution.sandbox import ScriptError, time_budget

THE_SCRIPTS = "script"  # the value of a setting that chooses the script's own function
FUNCTION_OF = {"selection": "select", "crossover": "crossover", "mutation": "mutate"}
GENERATION_SECONDS = 3  # for each operator: unlike scoring, breeding can't be spread over a worker's turns


def script_operator(script: Script, role: str) -> Operator:
    name = FUNCTION_OF[role]
    if not script.defines(name):
        return Operator(_breed, "", f"The script defines no function called {name}.", (), suits=())
    explanation = f"This is the script's own {name} function. It notes no choices, so only its result is shown."
    apply: Any = _select if role == "selection" else _breed
    asks_for = ("maximises",) if role == "selection" else ()
    return Operator(partial(apply, script, name), f"The script's {name}", explanation, asks_for)


def _select(
    script: Script, name: str, rng: Generator, fitness: Floats, count: int, maximises: bool
) -> tuple[Ints, Note]:
    scores = plain_scores(fitness, maximises).tolist()
    ranks = _call_each(script, name, rng, [()] * (2 * count), scores)
    with _blaming(script, name):
        return checked_parents(name, ranks, len(scores)), {}


def _breed(script: Script, name: str, rng: Generator, *parents: Genes) -> tuple[Genes, Note]:
    """Crossover has two parents for each child, and mutation one."""
    children = _call_each(script, name, rng, list(zip(*map(script.genes.for_script, parents), strict=True)))
    with _blaming(script, name):
        if any(map(_is_two_children, children)):
            raise EvolutionError(f"{name} returned two children, and it must return one child. Return just the first.")
        if script.genes.kind == "text":
            children = [_letters(script, name, child) for child in children]
        return checked_children(name, script.genome, children), {}


def _is_two_children(value: Any) -> bool:
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and all(isinstance(each, list | str) and len(each) > 1 for each in value)


def _letters(script: Script, name: str, child: Any) -> Floats:
    is_list_of_letters = isinstance(child, list) and all(isinstance(each, str) for each in child)
    try:
        return script.genes.letters_of("".join(child) if is_list_of_letters else child)
    except EvolutionError as error:
        raise EvolutionError(f"{name} returned {in_brief(child)}. {error}") from None


def _call_each(script: Script, name: str, rng: Generator, calls: list[Any], *shared: list[float]) -> list[Any]:
    seeds = rng.integers(2**53, size=len(calls)).tolist()
    reason = (
        f"{name} took more than {GENERATION_SECONDS} s for one generation. Make it quicker, or the population smaller."
    )
    with time_budget(GENERATION_SECONDS, str(ScriptError(reason, script.program.line_of(name)))):
        return script.program.call_each(name, calls, seeds, shared=shared)


@contextmanager
def _blaming(script: Script, name: str) -> Iterator[None]:
    try:
        yield
    except EvolutionError as error:
        raise ScriptError(str(error), script.program.line_of(name)) from None
