"""Selection, crossover and mutation: plain functions on whole populations.

None of them makes a child. Each returns its choices, which are recorded as the child's birth, and the child is
built from that record. So the record can't differ from what happened.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from evolution.genome import Kind


class Operator(NamedTuple):
    apply: Callable[..., Any]
    label: str
    suits: tuple[Kind, ...] = ("real", "bit", "order")
    per: str = ""  # for a mutation, what its rate is the chance of: a "child", a "gene" or a "group" of genes
