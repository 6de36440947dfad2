"""What mutation did to a child, and what the limits did to the result."""

import numpy as np
from django.utils.safestring import SafeString

from evolution.arrays import Floats
from evolution.genome import PLAIN
from evolution.operators.crossover import mix
from gasite.inside.birth.record import BirthRecord
from gasite.inside.birth.tables import GeneRow, GeneTable
from gasite.processes.setting_fields import mutation_hint


class MutationStep:
    def __init__(self, record: BirthRecord) -> None:
        self.record, self.stage = record, record.stage
        self.inherited, self.after = record.retelling.crossed, record.unsearched
        self.rescaled = self.stage.coordinates is not PLAIN
        self.before = self._rescale() if self.rescaled else self.inherited
        self.changed = ~np.isclose(self.before, self.after, rtol=1e-9 * self.rescaled, atol=1e-12 * self.rescaled)
        self.places, self.stretch = record.noted_places("places"), record.noted_places("stretch")

    @property
    def explanation(self) -> SafeString:
        return self.record.explanation("mutation")

    @property
    def rule(self) -> str:
        return mutation_hint(self.stage) if self.stage.settings.has_effect("mutation_rate") else ""

    @property
    def count(self) -> int:
        return int(self.changed.sum())

    @property
    def mutations(self) -> int:
        """In the unit of the mutation chance. One mutation of a child, or of a group, may change many genes."""
        size = {"gene": 1, "group": self.stage.genome.group, "child": len(self.changed)}
        units = self.changed.reshape(-1, size[self.stage.settings.operator("mutation").per])
        return int(units.any(axis=1).sum()) if self.rule else self.count

    @property
    def steps_are_scaled(self) -> bool:
        stage, record = self.stage, self.record
        parent_score = record.before.scores_for_steps[record.population.births.parents[record.place, :1]]
        scales = stage.problem.scale_steps(stage.settings, np.ones((1, len(stage.genome))), parent_score)
        return bool((scales != 1).any())

    @property
    def tables(self) -> list[GeneTable]:
        layout, looks = self.record.layout, np.where(self.changed, "changed", "")
        inherited, before, after = layout.texts(self.inherited, self.before, self.after)
        changes = layout.changes(self.inherited, self.before, self.after)
        picked = np.isin(np.arange(len(looks)), self.places or range(*self._cuts or [0]))
        marks = [change if marked else "" for change, marked in zip(changes, self.changed | picked, strict=True)]
        rows = [
            GeneRow("Before", inherited, np.where(picked, "picked", "")),
            *([GeneRow("Rescaled", before)] if self.rescaled else []),
            GeneRow("Change", marks, looks),
            GeneRow("After", after, looks),
        ]
        return layout.tables(rows, self.changed | picked, self._cuts) if (self.changed | picked).any() else []

    @property
    def _cuts(self) -> list[int]:
        return [self.stretch[0], self.stretch[1] + 1] if self.stretch else []

    def _rescale(self) -> Floats:
        """The child that the same crossover gives in the genome's own coordinates, had nothing mutated."""
        record, (encode, decode) = self.record, self.stage.coordinates
        a, b = encode(record.parent_genes)[:, None]
        return decode(self.stage.genome.confine(mix(a, b, record.population.births.shares[record.place, None])))[0]


class LimitsStep:
    def __init__(self, record: BirthRecord) -> None:
        self.record = record
        _, self.mutated, self.reflected, self.repaired = record.retelling
        self.bounced, self.mended = self.reflected != self.mutated, self.repaired != self.reflected

    def __bool__(self) -> bool:
        return bool(self.bounced.any() or self.mended.any())

    @property
    def reflection_count(self) -> int:
        return int(self.bounced.sum())

    @property
    def repair_count(self) -> int:
        return int(self.mended.sum())

    @property
    def tables(self) -> list[GeneTable]:
        layout, passed = self.record.layout, self.mutated.clip(*self.record.stage.genome.bounds)
        mutated, bounds, reflected, repaired = layout.texts(self.mutated, passed, self.reflected, self.repaired)
        rows = [GeneRow("Before", mutated)]
        if self.bounced.any():
            rows.append(GeneRow("Bound", np.where(self.bounced, bounds, "").tolist()))
            rows.append(GeneRow("Reflected", reflected, np.where(self.bounced, "changed", "")))
        if self.mended.any():
            rows.append(GeneRow("Repaired", repaired, np.where(self.mended, "changed", "")))
        return layout.tables(rows, self.bounced | self.mended)
