"""A playground's plan and population, which the page keeps between requests so that the server need store nothing."""

from dataclasses import replace

import numpy as np
from django.core import signing
from pydantic import BaseModel, ConfigDict, NonNegativeInt
from pydantic_core import from_json, to_json

from evolution import Generation, InputError, Plan, score_here, step
from evolution.arrays import Floats, Ints
from evolution.births import Births, Origin
from evolution.memory import with_memory
from evolution.population import Population
from evolution.results import TrialResults
from evolution.sandbox import cpu_time

MAX_CATCH_UP_SECONDS = 1


class Bookmark(BaseModel):
    """Where a page has got to. Few frames carry a state, so `generation` may lie a little after it."""

    plan: str
    state: str
    generation: NonNegativeInt


class _State(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    generation: int
    genes: bytes
    type: str
    seeds: list[int]
    kept: bool
    archive: bytes | None = None
    reference: tuple[float, float] | None = None


def write_plan(plan: Plan) -> str:
    return to_json(plan.to_json()).decode()


def write_state(population: Population, plan_text: str) -> str:
    genes = population.genes.astype(population.stage.genome.dtype)
    state = _State(
        generation=population.number,
        genes=genes.tobytes(),
        type=genes.dtype.str,
        seeds=population.seeds.tolist(),
        kept=population.holds_kept_best,
        archive=None if population.archive is None else population.archive.tobytes(),
        reference=None if population.reference is None else population.reference.tolist(),
    )
    return _signer(plan_text).sign(state.model_dump_json())


def open_at(bookmark: Bookmark) -> Generation:
    """The bookmark's generation, bred again from its state."""
    try:
        state = _State.model_validate_json(_signer(bookmark.plan).unsign(bookmark.state))
    except signing.BadSignature:
        raise InputError("This population is not one that the server made. Reload the page.") from None
    plan = Plan.from_json(from_json(bookmark.plan))
    genes = np.frombuffer(state.genes, state.type).astype(float)
    genes = genes.reshape(plan.stage(state.generation).settings.population, -1)
    latest = rescore(plan, state.generation, genes, np.array(state.seeds), kept=state.kept)
    latest = latest._replace(population=_with_memory_in(latest.population, state))

    deadline = cpu_time() + MAX_CATCH_UP_SECONDS
    while latest.population.number < bookmark.generation and cpu_time() < deadline:
        latest = step(plan, latest)
    if latest.population.number != bookmark.generation:
        raise InputError(f"Generation {bookmark.generation:,} can't be reached from this population. Start again.")
    return latest


def rescore(plan: Plan, number: int, genes: Floats, seeds: Ints, *, kept: bool = False) -> Generation:
    """A generation to breed from. Of its births, breeding needs only whether the first was kept from a restart."""
    births = Births.of_founders(genes)
    if kept:
        births.origins[0] = Origin.KEPT
    results = TrialResults.of(score_here, plan.stage(number), genes, seeds)
    return Generation(with_memory(Population(plan, number, genes, births, seeds, results), None), ())


def _with_memory_in(population: Population, state: _State) -> Population:
    """What passes from one generation to the next besides the genes."""
    archive = (
        None if state.archive is None else np.frombuffer(state.archive).reshape(-1, population.behaviours.shape[1])
    )
    return replace(
        population, archive=archive, reference=None if state.reference is None else np.array(state.reference)
    )


def _signer(plan_text: str) -> signing.Signer:
    """One signature vouches for a state and its plan together. The plan can be large, so no state repeats it."""
    return signing.Signer(salt=f"playground {plan_text}")
