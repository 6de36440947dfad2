"""Checking a history that came from outside: it may hold only what the engine could have written."""

import math
from collections.abc import Iterable, Iterator
from operator import attrgetter

import numpy as np

from evolution.ancestry import main_parents
from evolution.best import Contender, Contenders
from evolution.births import NOBODY, Origin
from evolution.breeding import repair
from evolution.engine import Generation
from evolution.errors import EvolutionError, InputError
from evolution.operators.crossover import mix
from evolution.operators.notes import CHOICE_FORMATS, Source
from evolution.plan import Plan
from evolution.population import Population
from evolution.settings import MAX_TRIALS_PER_GENERATION
from evolution.storage.saved import SavedGeneration, write_contenders

ORIGINS = {origin.value for origin in Origin}
MAX_TALLY = 1e100


def audited(
    plan: Plan, history: Iterable[SavedGeneration], previous: Generation | None = None
) -> Iterator[SavedGeneration]:
    """Each generation that follows `previous`, with its figures worked out again from its arrays."""
    for number, saved in enumerate(history, previous.population.number + 1 if previous else 0):
        try:
            if (found := saved.summary["generation"]) != number:
                raise InputError(f"The history has generation {found} in its place.")
            generation = saved.load(plan)
            _check_extras(generation.population)
            summary = _summary(generation.population)
            _check(generation, previous)
        except EvolutionError as error:
            raise InputError(f"Generation {number} in this file can't be read. {error}") from None
        parents = main_parents(generation.population.births).tolist()
        yield SavedGeneration(summary, write_contenders(generation.contenders), saved.arrays, parents)
        previous = generation


def _check(generation: Generation, previous: Generation | None) -> None:
    population, contenders = generation
    before, checked_contenders = previous or (None, ())
    genome = population.stage.genome
    genome.check(population.genes)
    _check_births(population, len(before.genes) if before else 0)
    if before and not genome.continuous:
        _check_inheritance(population, before)
    if not contenders:
        raise InputError("It has no best strategy.")
    for contender in contenders:
        if contender not in checked_contenders:
            _check_contender(contender, population)
            _check_records(contender, population)
            _check_entry(contender, population.number, checked_contenders)


def _check_extras(population: Population) -> None:
    """What novelty search and two goals add to a generation."""
    extras = population.results.checked().behaviours, population.archive, population.reference
    if not all(np.isfinite(each).all() for each in extras if each is not None):
        raise InputError("Its behaviours or its reference point hold numbers that are not finite.")


def _summary(population: Population) -> dict[str, float]:
    with np.errstate(all="ignore"):
        summary = population.summary()
    if not all(map(math.isfinite, summary.values())):
        raise InputError("Its scores are too large to add up.")
    return summary


def _check_births(population: Population, places_before: int) -> None:
    origins, parents, crossed, mutated, note = population.births
    if not all(np.isfinite(each).all() for each in (crossed, mutated, *note.values())):
        raise InputError("Some of its births hold numbers that are not finite.")
    if not ORIGINS.issuperset(origins.tolist()) or min(population.seeds.tolist()) < 0:
        raise InputError("Its births or seeds are damaged.")
    places = np.concatenate([parents, population.births.pools], axis=None)
    if places.min() < NOBODY or places.max() >= places_before:
        raise InputError("It names parents that don't exist.")
    is_parentless = population.births.are(Origin.RANDOM, Origin.SUPPLIED)
    if ((parents == NOBODY) != is_parentless[:, None]).any():
        raise InputError("Its births name the wrong number of parents.")
    length = crossed.shape[1]
    highest = {"spins": 1, "sources": max(Source), "cuts": length, "places": length - 1, "stretch": length - 1}
    for name, choices in note.items():
        if name in highest and not ((CHOICE_FORMATS[name].blank <= choices) & (choices <= highest[name])).all():
            raise InputError(f"The {name} in its births are out of range.")


def _check_inheritance(population: Population, before: Population) -> None:
    """Bits and orders have no rounding, so their births must add up exactly."""
    origins, parents, crossed, mutated, note = population.births
    population.stage.genome.check(crossed)
    if "unsearched" in note:
        population.stage.genome.check(note["unsearched"][origins == Origin.CHILD])
    bred, (a, b) = parents[:, 0] != NOBODY, before.genes[parents.T]
    inherited = mix(a, b, note["shares"]) if "shares" in note else crossed
    mended = (mutated != population.genes).any(axis=1)
    mended_wrongly = mended.any() and (repair(population.stage, mutated[mended]) != population.genes[mended]).any()
    if mended_wrongly or (inherited != crossed)[bred].any():
        raise InputError("Its genes are not the ones that its births give.")


def _check_contender(contender: Contender, population: Population) -> None:
    genes, number, place = contender.genes, contender.generation, contender.place
    stage = population.plan.stage(number)
    settings, genome = stage.settings, stage.genome
    if number > population.number or (place or 0) >= settings.population or len(genes) != len(genome):
        raise InputError("Its best strategy doesn't belong to this process.")
    if place is None:
        if not getattr(settings, "leaders_mean", 0):
            raise InputError("Its best strategy has no place in its generation.")
        low, high = genome.bounds
        if not np.allclose(np.clip(genes, low, high), genes):  # a mean may be outside by a rounding error
            raise InputError("Its best strategy's genes are outside the bounds that evolution keeps to.")
        return
    genome.check_one(genes)
    if number == population.number and genes != tuple(population.genes[place]):
        raise InputError("Its best strategy is not the one in that place.")
    if number == population.number and not np.isclose(contender.training_score or 0, population.scores[place]):
        raise InputError("Its best strategy's score is not the one in that place.")


def _check_entry(contender: Contender, number: int, earlier: Contenders) -> None:
    """One from an earlier generation has been a contender ever since, and only its records have changed."""
    entry = attrgetter("genes", "generation", "place", "training_score", "second_score")
    if contender.generation < number and entry(contender) not in map(entry, earlier):
        raise InputError("Its best strategy doesn't belong to this process.")


def _check_records(contender: Contender, population: Population) -> None:
    """Later generations add to a contender's records, so they must be able to take scores like this one's."""
    most_trials = (population.number - contender.generation + 1) * MAX_TRIALS_PER_GENERATION
    for record in (contender.play_off, contender.unseen):
        if record.trials > most_trials or (not record.trials and (record.mean or record.squares)):
            raise InputError("Its best strategy's scores don't fit its number of trials.")
        if any(abs(total) > MAX_TALLY for total in record.tallies.values()):
            raise InputError("Its best strategy's tallies are too large to add up.")
        if record.trials:
            record.plus(population.trial_scores[population.ranking[0]])
