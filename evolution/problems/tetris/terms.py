"""A strategy's formula, term by term, in plain words."""

from typing import NamedTuple

from evolution.arrays import Floats

from .heuristics import HEURISTICS

NEARLY_STRAIGHT = 0.15  # an exponent this close to 1 bends a term too little to mention


class Term(NamedTuple):
    name: str
    label: str
    description: str
    colour: int  # a heuristic has the same one in every strategy
    coefficient: float
    exponent: float

    @property
    def meaning(self) -> str:
        if self.coefficient == 0:
            return "It ignores this."
        if self.exponent == 0:
            return f"It {'likes' if self.coefficient > 0 else 'avoids'} having any, however much."
        verb = "likes" if (self.coefficient > 0) == (self.exponent > 0) else "avoids"
        if abs(self.exponent - 1) <= NEARLY_STRAIGHT:
            return f"It {verb} this; each extra one counts about the same."
        return f"It {verb} this; each extra one counts {'more' if self.exponent > 1 else 'less'} than the last."


def terms(heuristics: tuple[str, ...], genes: Floats) -> list[Term]:
    return [
        Term(name, HEURISTICS[name].label, HEURISTICS[name].description, list(HEURISTICS).index(name), *pair)
        for name, pair in zip(heuristics, genes.reshape(-1, 2).tolist(), strict=True)
    ]
