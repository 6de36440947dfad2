"""A generation in the form that the database and process files both hold."""

from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError

from evolution.arrays import Arrays, pack, unpack
from evolution.best import Contenders
from evolution.births import NOBODY, Births, Origin
from evolution.engine import Generation
from evolution.errors import InputError, explain
from evolution.plan import Plan, check_fit
from evolution.population import Population

_CONTENDERS = TypeAdapter(Contenders)


class SavedGeneration(NamedTuple):
    summary: dict[str, Any]  # its entry in the history
    contenders: list[dict[str, Any]]
    arrays: bytes

    @classmethod
    def of(cls, generation: Generation) -> Self:
        population = generation.population
        arrays = {"genes": population.genes, "seeds": population.seeds, "trial_scores": population.trial_scores}
        return cls(
            population.summary(),
            _CONTENDERS.dump_python(generation.contenders, mode="json", exclude_defaults=True),
            pack(arrays | population.births._asdict()),
        )

    def load(self, plan: Plan) -> Generation:
        number, arrays = self.summary["generation"], unpack(self.arrays)
        _check_arrays(plan, number, arrays)
        births = Births(*(arrays[name] for name in Births._fields))
        population = Population(plan, number, arrays["genes"], births, arrays["seeds"], arrays["trial_scores"])
        return Generation(population, read_contenders(self.contenders))


def read_contenders(data: Any) -> Contenders:
    try:
        return _CONTENDERS.validate_python(data)
    except ValidationError as error:
        raise explain(error) from None


def check_contents(generation: Generation) -> None:
    """For a generation from outside: refuse values that the engine could not have written."""
    population, births = generation.population, generation.population.births
    plan, number = population.plan, population.number
    genome = plan.stage(number).genome
    places_before = plan.stage(number - 1).settings.population if number else 0
    if not all(np.isfinite(array).all() for array in (population.genes, births.shares, births.steps)):
        raise InputError("Some of its genes are not finite numbers.")
    if any(((places < NOBODY) | (places >= places_before)).any() for places in (births.parents, births.pools)):
        raise InputError("It names parents that don't exist.")
    if not np.isin(births.origins, list(Origin)).all() or (population.seeds < 0).any():
        raise InputError("Its births or seeds are damaged.")
    if genome.kind == "order" and (np.sort(population.genes) != np.arange(len(genome))).any():
        raise InputError("Its strategies must use each value once.")
    if genome.kind == "bit" and not np.isin(population.genes, (0, 1)).all():
        raise InputError("Its genes must each be 0 or 1.")
    if not generation.contenders:
        raise InputError("It has no best strategy.")
    for each in generation.contenders:
        places = plan.stage(each.generation).settings.population
        if each.generation > number or (each.place or 0) >= places or len(each.genes) != len(genome):
            raise InputError("Its best strategy doesn't belong to this process.")
        if genome.kind != "real":
            check_fit(genome, each.genes)


def _check_arrays(plan: Plan, number: int, arrays: Arrays) -> None:
    stage = plan.stage(number)
    count, length, trials = stage.settings.population, len(stage.genome), getattr(stage.settings, "trials", 1)
    pool_size = np.shape(arrays.get("pools", ()))[2:3] or (0,)
    expected = {
        "genes": (["float64"], (count, length)),
        "seeds": (["int64"], (trials,)),
        "trial_scores": (["float64"], (count, trials)),
        "origins": (["int8"], (count,)),
        "parents": (["int16"], (count, 2)),
        "pools": (["int16"], (count, 2, *pool_size)),
        "shares": (["bool", "float64"], (count, length)),
        "steps": (["float64"], (count, length)),
    }
    for name, (types, shape) in expected.items():
        if name not in arrays or arrays[name].dtype not in types or arrays[name].shape != shape:
            raise InputError(f"Its array {name!r} is missing or doesn't match the settings.")
