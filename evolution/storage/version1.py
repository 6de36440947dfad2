"""Converting what version 1 stored. Its births held `shares` and `steps`, from which each child was built.

Two migrations call `Converter`, so what it writes must stay as it is. A later format needs a converter of its own.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from evolution.arrays import Arrays, Genes
from evolution.engine import Generation
from evolution.errors import InputError
from evolution.operators.crossover import mix
from evolution.operators.notes import NOBODY
from evolution.storage.layout import differing_bits
from evolution.storage.packing import pack, unpack
from evolution.storage.saved import SavedGeneration


class Converter:
    """For one process: call it with each generation's packed arrays in turn. Those converted already are unchanged."""

    def __init__(self, genes_before: Genes | None = None) -> None:
        self.genes_before = genes_before

    def __call__(self, packed: bytes | memoryview) -> bytes:
        arrays = unpack(packed)
        try:
            if "steps" in arrays:
                packed = pack(self._with_stages(arrays))
            self.genes_before = arrays["genes"]
        except (KeyError, IndexError, TypeError, ValueError):
            raise InputError("Its births are damaged, or name parents that don't exist.") from None
        return bytes(packed)

    @np.errstate(all="ignore")
    def _with_stages(self, arrays: Arrays) -> Arrays:
        """Without the generation before, as in a checkpoint, a birth that met a limit is only roughly right."""
        genes, steps, parents = arrays["genes"], arrays.pop("steps"), arrays["parents"]
        if self.genes_before is None:
            inherited = genes - steps
        else:
            a, b = self.genes_before[parents.T]
            inherited = mix(a, b, arrays["shares"])
        crossed = np.where(parents[:, :1] == NOBODY, genes, inherited).astype(genes.dtype)
        mutated = (crossed + steps).astype(genes.dtype)
        return arrays | {"mutated": differing_bits(mutated, genes), "crossed": differing_bits(crossed, mutated)}


def converted(history: Iterable[SavedGeneration], previous: Generation | None) -> Iterator[SavedGeneration]:
    """A file's generations, which follow `previous`."""
    converter = Converter(previous.population.genes if previous else None)
    for saved in history:
        try:
            yield saved._replace(arrays=converter(saved.arrays))
        except InputError as error:
            raise InputError(f"Generation {saved.summary['generation']} in this file can't be read. {error}") from None
