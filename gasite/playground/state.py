"""A playground's population, which the page keeps between requests so that the server need store nothing."""

import base64
import time
from itertools import takewhile

import numpy as np
from django.core import signing

from evolution import Generation, InputError, Plan, evolve, score_here
from evolution.arrays import Floats, Ints
from evolution.births import Births, Origin
from evolution.population import Population
from evolution.trials import Trials, score_table

SALT = "playground"
MAX_CATCH_UP_SECONDS = 1


def holds_kept_best(population: Population) -> bool:
    return population.births.origins.item(0) == Origin.KEPT


def write_state(population: Population) -> str:
    """It is signed, so whatever comes back is what the engine made."""
    genome = population.plan.stage(population.number).genome
    genes = population.genes.astype(float if genome.kind == "real" else np.min_scalar_type(len(genome)))
    state = {
        "plan": population.plan.to_json(),
        "generation": population.number,
        "genes": base64.b64encode(genes.tobytes()).decode(),
        "type": genes.dtype.str,
        "seeds": population.seeds.tolist(),
        "kept": holds_kept_best(population),
    }
    return signing.Signer(salt=SALT).sign_object(state)


def read_state(text: str, generation: int) -> Generation:
    """The generation that a page is showing. Few frames carry a state, so it is bred again from the last that did."""
    try:
        state = signing.Signer(salt=SALT).unsign_object(text)
    except signing.BadSignature:
        raise InputError("This population is not one that the server made. Reload the page.") from None
    plan, number = Plan.from_json(state["plan"]), state["generation"]
    genes = np.frombuffer(base64.b64decode(state["genes"]), state["type"]).astype(float)
    genes = genes.reshape(plan.stage(number).settings.population, -1)
    latest = rescore(plan, number, genes, np.array(state["seeds"]), kept=state["kept"])

    deadline = time.thread_time() + MAX_CATCH_UP_SECONDS
    for each in takewhile(lambda _: time.thread_time() < deadline, evolve(plan, generation - number, latest)):
        latest = each
    if latest.population.number != generation:
        raise InputError(f"Generation {generation:,} can't be reached from this population. Start again.")
    return latest


def rescore(plan: Plan, number: int, genes: Floats, seeds: Ints, *, kept: bool = False) -> Generation:
    """A generation to breed from. Of its births, breeding needs only whether the first was kept from a restart."""
    births = Births.founders(*genes.shape)
    if kept:
        births.rewrite(slice(1), Origin.KEPT)
    scores = score_table(score_here, Trials(plan.problem, plan.stage(number).settings, genes, seeds))
    return Generation(Population(plan, number, genes, births, seeds, scores), ())
