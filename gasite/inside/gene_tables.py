"""Genes side by side, a row for each stage of a birth. Many genes wrap into several tables."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from numpy.typing import ArrayLike

from evolution.arrays import Floats
from evolution.plan import Stage
from evolution.problem import AnyProblem
from gasite.wording import with_minus

COLUMNS = {"real": 8, "order": 26, "bit": 50}
HEADING_LETTERS = 90  # that fit across a table of an order, whose headings don't wrap


class Row(NamedTuple):
    label: str
    texts: list[str]
    looks: ArrayLike = ""  # a CSS class for each cell, or one for all


class Table(NamedTuple):
    span: str  # which genes it holds
    head: SafeString
    rows: list[tuple[str, SafeString]]


class GeneTables:
    def __init__(self, problem: AnyProblem, stage: Stage) -> None:
        self.problem, self.settings, self.genome = problem, stage.settings, stage.genome
        self.colours = problem.gene_colours(stage.settings)

    def values(self, genes: Floats) -> list[str]:
        if self.genome.kind == "real":
            return [figure(value) for value in genes.tolist()]
        if self.genome.kind == "bit":
            return np.where(genes, "1", "0").tolist()
        return [str(value) for value in self.problem.write_genes(self.settings, genes).values()]

    def tables(self, rows: list[Row], only_with: ArrayLike = True) -> list[Table]:
        """`only_with` marks the genes that matter. Tables without any are left out."""
        count, width = len(self.genome), COLUMNS[self.genome.kind]
        if self.genome.kind == "order":
            width = min(width, max(1, HEADING_LETTERS // max(map(len, self.genome.names))))
        wanted = np.broadcast_to(only_with, count)
        cells = [list(map(_cell, row.texts, np.broadcast_to(row.looks, count).tolist())) for row in rows]
        return [
            Table(
                f"Genes {first + 1:,} to {min(count, first + width):,}",
                self._head(range(count)[first : first + width]),
                [(row.label, _join(each[first : first + width])) for row, each in zip(rows, cells, strict=True)],
            )
            for first in range(0, count, width)
            if wanted[first : first + width].any()
        ]

    def _head(self, places: range) -> SafeString:
        if self.genome.kind == "bit":  # too narrow for names, so every tenth is numbered
            tens = [(len(places[at : at + 10]), places[at] + 1) for at in range(0, len(places), 10)]
            return _join([format_html('<th scope="col" colspan="{}">{}</th>', *each) for each in tens])
        heading = '<th scope="col" class="gene gene-{}">{}</th>'
        return _join([format_html(heading, self.colours[at], spoken(self.genome.names[at])) for at in places])


def spoken(name: str) -> str:
    return name.replace("_", " ")


def figure(value: float, sign: str = "") -> str:
    """Enough digits for a reader to check a small mutation by adding up."""
    return with_minus(f"{value:{sign},.0f}" if abs(value) >= 10_000 else f"{value:{sign}z.4g}")


@lru_cache(maxsize=256)  # a thousand bits are only a few different cells
def _cell(text: str, look: str) -> SafeString:
    return format_html('<td class="{}">{}</td>', look, text)


def _join(cells: list[SafeString]) -> SafeString:
    return mark_safe("".join(cells))
