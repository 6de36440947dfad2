"""Which of a child's genes came from which parent."""

import numpy as np
from django.utils.safestring import SafeString

from evolution.genome import OrderGenome
from evolution.operators.notes import Source
from gasite.inside.birth.record import BirthRecord
from gasite.inside.birth.tables import GeneRow, GeneTable
from gasite.wording import with_minus

WHOLE_SHARES = {0: "A", 1: "B", 0.5: "Mean"}
SOURCES = {  # each one's name, and its look
    Source.A: ("A", "from-a"),
    Source.B: ("B", "from-b"),
    Source.BOTH: ("Both", "from-both"),
    Source.NEW: ("New", "changed"),
    Source.MAPPED: ("Map", "changed"),
}


class CrossoverStep:
    def __init__(self, record: BirthRecord) -> None:
        self.record, self.child, self.cuts = record, record.retelling.crossed, record.noted_places("cuts")
        self.a, self.b = record.parent_genes
        self.shares = record.population.births.shares[record.place].astype(float)
        self.sources = record.note.get("sources")

    @property
    def explanation(self) -> SafeString:
        return self.record.explanation("crossover")

    @property
    def cut_places(self) -> list[str]:
        ends = {0: "at the start", len(self.child): "at the end"}
        return [ends.get(cut) or f"after gene {cut:,}" for cut in self.cuts]

    @property
    def counts(self) -> list[str]:
        """How many genes came from where."""
        if self.sources is None:
            found = {"from A": self.shares == 0, "from B": self.shares == 1}
            found["mixed"] = ~found["from A"] & ~found["from B"]
        else:
            words = ["from A", "from B", "from both", "new", "mapped"]
            found = {word: self.sources == source for word, source in zip(words, Source, strict=True)}
        return [f"{marks.sum():,} {word}" for word, marks in found.items() if marks.any()]

    @property
    def alike(self) -> int:
        return int((self.a == self.b).sum())

    @property
    def tables(self) -> list[GeneTable]:
        layout = self.record.layout
        a, b, child = layout.texts(self.a, self.b, self.child)
        names, looks = self._names_and_looks()
        rows = [
            GeneRow("Parent A", a, np.where(self._used(self.a, looks != "from-b"), "from-a", "unused")),
            GeneRow("Parent B", b, np.where(self._used(self.b, looks != "from-a"), "from-b", "unused")),
            *self._before_mapping(looks),
            GeneRow("Taken from", names, "source"),
            GeneRow("Child", child, looks),
        ]
        return layout.tables(rows, cuts=self.cuts)

    def _names_and_looks(self) -> tuple[list[str], np.ndarray]:
        if self.sources is not None:
            names, looks = zip(*(SOURCES[source] for source in self.sources.tolist()), strict=True)
            return list(names), np.array(looks)
        # With two decimals, the blend that a reader works out agrees with the child's last digit.
        blends = [WHOLE_SHARES.get(share) or with_minus(f"{100 * share:z,.2f}% B") for share in self.shares.tolist()]
        return blends, np.select([self.shares == 0, self.shares == 1], ["from-a", "from-b"], "from-both")

    def _used(self, parent: np.ndarray, given: np.ndarray) -> np.ndarray:
        """Which of a parent's genes the child got. The values of an order are followed wherever they went."""
        if self.sources is not None:
            given = given & (self.sources != Source.NEW) & ((self.sources != Source.MAPPED) | (parent is self.b))
        return np.isin(parent, self.child[given]) if isinstance(self.record.stage.genome, OrderGenome) else given

    def _before_mapping(self, looks: np.ndarray) -> list[GeneRow]:
        if self.sources is None or not (clashes := self.sources == Source.MAPPED).any():
            return []
        (texts,) = self.record.layout.texts(np.where(clashes, self.b, self.child))
        return [GeneRow("With clashes", texts, np.where(clashes, "clash", looks))]
