"""A population as the arrays that are stored: their names, types and shapes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Arrays, Genes
from evolution.births import Births
from evolution.errors import InputError
from evolution.operators.notes import CHOICE_FORMATS
from evolution.plan import Plan
from evolution.population import Population
from evolution.results import TrialResults
from evolution.settings import Settings
from evolution.stage import Stage
from evolution.variety import ARCHIVE_SIZE

MOST_NOTED = 8  # cuts or places, for one child
WORKINGS = {"mutated", "crossed", *CHOICE_FORMATS}  # how the operators made each child: most of a generation's bytes


def to_arrays(population: Population) -> Arrays:
    births, dtype = population.births, np.dtype(population.stage.genome.dtype)
    genes, mutated, crossed = (each.astype(dtype) for each in (population.genes, births.mutated, births.crossed))
    optional = population.results._asdict() | {"archive": population.archive, "reference": population.reference}
    return {
        "genes": genes,
        "seeds": population.seeds,
        **{name: array for name, array in optional.items() if array is not None},
        "origins": births.origins,
        "parents": births.parents,
        "mutated": differing_bits(mutated, genes),
        "crossed": differing_bits(crossed, mutated),
        **{
            name: _as_one_of(births.note[name], CHOICE_FORMATS[name].dtypes)
            for name in CHOICE_FORMATS
            if name in births.note
        },
    }


def from_arrays(plan: Plan, number: int, arrays: Arrays) -> Population:
    _check(plan.stage(number), arrays)
    # Each array is let go as soon as it is used, because one generation can be tens of megabytes.
    mutated = differing_bits(arrays.pop("mutated"), arrays["genes"])
    crossed = differing_bits(arrays.pop("crossed"), mutated)
    note = {name: arrays[name] for name in CHOICE_FORMATS if name in arrays}
    return _population(plan, number, arrays, Births(arrays["origins"], arrays["parents"], crossed, mutated, note))


def outline_from_arrays(plan: Plan, number: int, arrays: Arrays) -> Population:
    """Without the WORKINGS: its births say who each strategy's parents were, and have no genes or notes."""
    no_genes = arrays["genes"][:, :0]
    return _population(plan, number, arrays, Births(arrays["origins"], arrays["parents"], no_genes, no_genes, {}))


def _population(plan: Plan, number: int, arrays: Arrays, births: Births) -> Population:
    genes = arrays["genes"].astype(float, copy=False)
    results = TrialResults._make(map(arrays.get, TrialResults._fields))
    return Population(
        plan, number, genes, births, arrays["seeds"], results, arrays.get("archive"), arrays.get("reference")
    )


def differing_bits(genes: Genes, later: Genes) -> Genes:
    """Exclusive or. A gene that a stage left alone becomes 0, which packs to nothing, and doing it again undoes it."""
    bits = f"u{genes.itemsize}"
    return (genes.view(bits) ^ later.view(bits)).view(genes.dtype)


def pool_places(settings: Settings) -> int:
    """The most that a birth records for each parent."""
    draws_pools = "pool_size" in settings.operator("selection").settings and settings.selection != "best"
    return settings.pool_size if draws_pools else 0


def _as_one_of(array: NDArray[Any], dtypes: tuple[type, ...]) -> NDArray[Any]:
    return array if array.dtype in dtypes else array.astype(dtypes[0])


def _check(stage: Stage, arrays: Arrays) -> None:
    count, length, trials = stage.settings.population, len(stage.genome), stage.settings.trials_each
    sizes = {"genes": [length], "pool": range(pool_places(stage.settings) + 1), "any": range(MOST_NOTED + 1)}
    sizes["archived"] = range(ARCHIVE_SIZE + 1)
    expected: dict[str, tuple[tuple[type, ...], tuple[int | str, ...]]] = {
        **dict.fromkeys(["genes", "mutated", "crossed"], ((stage.genome.dtype,), (count, length))),
        "seeds": ((np.int64,), (trials,)),
        "trial_scores": ((np.float64,), (count, trials)),
        "origins": ((np.int8,), (count,)),
        "parents": ((np.int16,), (count, 2)),
        **{name: (each.dtypes, (count, *each.row)) for name, each in CHOICE_FORMATS.items() if name in arrays},
    }
    shapes = _shapes_of_extras(stage, two_goals=bool(arrays.keys() & {"second_scores", "reference"}))
    expected |= {name: ((np.float64,), shape) for name, shape in shapes.items()}
    for name in arrays.keys() & {"behaviours", "archive"} - shapes.keys():
        raise InputError(f"Its array {name!r} doesn't match the settings.")
    for name, (dtypes, shape) in expected.items():
        allowed = [sizes[each] if isinstance(each, str) else [each] for each in shape]
        fits = name in arrays and arrays[name].dtype in dtypes and arrays[name].ndim == len(allowed)
        if not (fits and all(size in options for size, options in zip(arrays[name].shape, allowed, strict=True))):
            raise InputError(f"Its array {name!r} is missing or doesn't match the settings.")


def _shapes_of_extras(stage: Stage, *, two_goals: bool) -> dict[str, tuple[int | str, ...]]:
    count = stage.settings.population
    shapes: dict[str, tuple[int | str, ...]] = {"second_scores": (count,), "reference": (2,)} if two_goals else {}
    if stage.settings.variety == "novelty":
        shapes["archive"] = ("archived", len(stage.behaviour) or len(stage.genome))
    if stage.behaviour:
        shapes["behaviours"] = (count, len(stage.behaviour))
    return shapes
