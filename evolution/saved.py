"""A generation in the form that the database and process files both hold."""

import json
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError

from evolution.ancestry import main_parents
from evolution.arrays import Arrays, pack, unpack
from evolution.best import Contenders
from evolution.births import NOBODY, Births, Origin
from evolution.engine import Generation
from evolution.errors import InputError, explain
from evolution.genome import Genome
from evolution.operators.crossover import mix
from evolution.plan import Plan, check_fit
from evolution.population import Population

_CONTENDERS = TypeAdapter(Contenders)
ARRAYS = ("genes", "seeds", "trial_scores", *Births._fields)
GENE_ARRAYS = ("genes", "steps")


class SavedGeneration(NamedTuple):
    summary: dict[str, Any]  # its entry in the history
    contenders: list[dict[str, Any]]
    arrays: bytes
    main_parents: list[int] = []  # so that lines of descent can be kept up without unpacking the arrays

    @classmethod
    def of(cls, generation: Generation) -> Self:
        population = generation.population
        arrays = {"genes": population.genes, "seeds": population.seeds, "trial_scores": population.trial_scores}
        arrays |= population.births._asdict()
        gene_type = _gene_type(population.plan.stage(population.number).genome)
        return cls(
            population.summary(),
            write_contenders(generation.contenders),
            pack(arrays | {name: arrays[name].astype(gene_type, copy=False) for name in GENE_ARRAYS}),
            main_parents(population.births).tolist(),
        )

    def load(self, plan: Plan) -> Generation:
        number, arrays = self.summary["generation"], unpack(self.arrays, ARRAYS)
        _check_arrays(plan, number, arrays)
        arrays |= {name: arrays[name].astype(float, copy=False) for name in GENE_ARRAYS}
        births = Births(*(arrays[name] for name in Births._fields))
        population = Population(plan, number, arrays["genes"], births, arrays["seeds"], arrays["trial_scores"])
        return Generation(population, read_contenders(self.contenders))

    def size(self, plan: Plan) -> int:
        """The bytes that it counts for. One for each number at least, so that no small file unpacks into a vast one."""
        stage = plan.stage(self.summary["generation"])
        numbers_each = len(stage.genome) + getattr(stage.settings, "trials", 1) + 2 * stage.settings.pool_size
        return max(len(self.arrays) + len(json.dumps(self.contenders)), stage.settings.population * numbers_each)


def _gene_type(genome: Genome) -> str:
    """Whole-number genes are stored as small integers, which compress many times faster."""
    if genome.kind == "real":
        return "float64"
    return "int8" if genome.kind == "bit" or len(genome) <= 128 else "int16"


def write_contenders(contenders: Contenders) -> list[dict[str, Any]]:
    return _CONTENDERS.dump_python(contenders, mode="json", exclude_defaults=True)


def read_contenders(data: Any) -> Contenders:
    try:
        return _CONTENDERS.validate_python(data)
    except ValidationError as error:
        raise explain(error) from None


def check_contents(generation: Generation, before: Population | None) -> None:
    """For a generation from outside: refuse values that the engine could not have written."""
    _check_genes(generation.population)
    _check_births(generation.population)
    if before:
        _check_inheritance(generation.population, before)
    _check_contenders(generation)
    with np.errstate(all="ignore"):
        if not np.isfinite(list(generation.population.summary().values())).all():
            raise InputError("Its scores are too large to add up.")


def _check_genes(population: Population) -> None:
    genes, genome = population.genes, population.plan.stage(population.number).genome
    low, high = genome.bounds
    if genome.kind == "real" and not ((low <= genes) & (genes <= high)).all():
        raise InputError("Some of its genes are outside the bounds that evolution keeps to.")
    if genome.kind == "order" and (np.sort(genes) != np.arange(len(genome))).any():
        raise InputError("Its strategies must use each value once.")
    if genome.kind == "bit" and not ((genes == 0) | (genes == 1)).all():
        raise InputError("Its genes must each be 0 or 1.")


def _check_births(population: Population) -> None:
    (origins, parents, pools, shares, steps), number = population.births, population.number
    places_before = population.plan.stage(number - 1).settings.population if number else 0
    if not (np.isfinite(shares).all() and np.isfinite(steps).all()):
        raise InputError("Some of its births hold numbers that are not finite.")
    if origins.min() < min(Origin) or origins.max() > max(Origin) or population.seeds.min() < 0:
        raise InputError("Its births or seeds are damaged.")
    if any(((places < NOBODY) | (places >= places_before)).any() for places in (parents, pools)):
        raise InputError("It names parents that don't exist.")
    parentless = (origins == Origin.RANDOM) | (origins == Origin.SUPPLIED)
    if ((parents == NOBODY) != parentless[:, None]).any():
        raise InputError("Its births name the wrong number of parents.")


def _check_inheritance(population: Population, before: Population) -> None:
    """Bits and orders have no rounding and no limits, so their births must add up exactly."""
    if population.plan.stage(population.number).genome.kind != "real":
        _, parents, _, shares, steps = population.births
        first, second = before.genes[parents.T]
        if shares.dtype != bool or (mix(first, second, shares) + steps != population.genes)[parents[:, 0] >= 0].any():
            raise InputError("Its genes are not the ones that its births give.")


def _check_contenders(generation: Generation) -> None:
    population, plan = generation.population, generation.population.plan
    if not generation.contenders:
        raise InputError("It has no best strategy.")
    for each in generation.contenders:
        settings, genome = plan.stage(each.generation).settings, plan.stage(each.generation).genome
        place = each.place or 0
        if each.generation > population.number or place >= settings.population or len(each.genes) != len(genome):
            raise InputError("Its best strategy doesn't belong to this process.")
        if each.place is None and not getattr(settings, "leaders_mean", 0):
            raise InputError("Its best strategy has no place in its generation.")
        if each.place is not None:
            check_fit(genome, each.genes)
            if each.generation == population.number and each.genes != tuple(population.genes[place]):
                raise InputError("Its best strategy is not the one in that place.")


def _check_arrays(plan: Plan, number: int, arrays: Arrays) -> None:
    stage = plan.stage(number)
    count, length, trials = stage.settings.population, len(stage.genome), getattr(stage.settings, "trials", 1)
    pool_size = min(np.shape(arrays.get("pools", ()))[2:3] or (0,), (stage.settings.pool_size,))
    expected = {
        "genes": ([_gene_type(stage.genome)], (count, length)),
        "seeds": (["int64"], (trials,)),
        "trial_scores": (["float64"], (count, trials)),
        "origins": (["int8"], (count,)),
        "parents": (["int16"], (count, 2)),
        "pools": (["int16"], (count, 2, *pool_size)),
        "shares": (["bool", "float64"], (count, length)),
        "steps": ([_gene_type(stage.genome)], (count, length)),
    }
    for name, (types, shape) in expected.items():
        if name not in arrays or arrays[name].dtype not in types or arrays[name].shape != shape:
            raise InputError(f"Its array {name!r} is missing or doesn't match the settings.")
