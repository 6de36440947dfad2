"""Finding and saving strategies.

A *key* names one strategy for good: it is a shipped strategy's name or a saved one's id. A process's best changes as
the process runs, so its key is its id and a generation's number, as in `x7k2-29`.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from django.http import Http404
from django.urls import reverse

import evolution
from evolution import InputError, shipped_strategies
from evolution.files import MAX_NAME_LENGTH
from evolution.problem import AnyProblem
from evolution.storage.saved import read_contenders
from evolution.typed_values import UNSTORABLE
from gasite.names import unused_name
from gasite.pages.problems import opens
from gasite.processes.stored_strategies import Strategy
from gasite.visitors.models import Visitor

DEFAULT_NAME = "My strategy"
MAX_SAVED = 500  # for one visitor
MAX_CREDIT_LENGTH = 500
MAX_OFFERED = 50  # of each kind, in a list to choose from
STORED_KEY = re.compile(r"(?P<id>[A-Za-z0-9]+)(-(?P<generation>[0-9]{1,9}))?")
NAME_NUMBER = re.compile(r" \(\d+\)$")


class Entry(NamedTuple):
    key: str
    strategy: evolution.Strategy
    row: Strategy | None = None

    @property
    def url(self) -> str:
        return reverse("strategy", args=[self.key])


def find(key: str) -> Entry:
    """The bare id of a process's best finds the present one, whose entry has a key that lasts."""
    key = key.strip()
    if shipped := shipped_strategies().get(key.lower()):
        return Entry(key.lower(), shipped)
    parts = STORED_KEY.fullmatch(key)
    if parts and (row := Strategy.objects.select_related("process").filter(pk=parts["id"]).first()):
        if not parts["generation"]:
            return _entry(row, row.strategy)
        if row.process and (number := int(parts["generation"])) < row.process.length:
            contenders = row.process.generations.values_list("contenders", flat=True).get(number=number)
            return _entry(row, row.process.plan.strategy(number, read_contenders(contenders)[0].genes), number)
    raise Http404("There is no such strategy. It may have been deleted, or the link may be cut short.")


def _entry(row: Strategy, strategy: evolution.Strategy, generation: int | None = None) -> Entry:
    if strategy.problem.missing_code:
        raise InputError(strategy.problem.missing_code)
    key, title = _key_and_title(row, generation)
    return Entry(key, replace(strategy, title=title), row)


def _key_and_title(row: Strategy, generation: int | None = None) -> tuple[str, str]:
    if row.process is None:
        return row.pk, row.name
    number = row.process.length - 1 if generation is None else generation
    ending = f", at generation {number:,}"
    return f"{row.pk}-{number}", str(row)[: MAX_NAME_LENGTH - len(ending)] + ending


def shipped_for(problem: AnyProblem) -> list[Entry]:
    return [Entry(key, strategy) for key, strategy in shipped_strategies().items() if strategy.problem is problem]


def choices(visitor: Visitor | None, problem: AnyProblem) -> dict[str, dict[str, str]]:
    """Every strategy that a visitor can pick for a problem: titles by key, in groups."""
    rows = Strategy.objects.filter(problem=problem.name).select_related("process").order_by("-created_at")
    stored = {}
    if visitor:
        stored["Saved by you"] = rows.filter(owner=visitor)
        stored["Your processes"] = rows.filter(process__owner=visitor)
    stored["Examples"] = rows.filter(process__isnull=False, process__owner=None)
    groups = {title: dict(map(_key_and_title, group[:MAX_OFFERED])) for title, group in stored.items()}
    groups["Hall of fame"] = {entry.key: entry.strategy.title for entry in shipped_for(problem)}
    return {title: group for title, group in groups.items() if group}


def named(strategy: evolution.Strategy, name: str) -> evolution.Strategy:
    """The strategy under that name, or else under its own title."""
    name = " ".join((name.strip() or strategy.title).split()) or f"My {strategy.problem.title} strategy"
    for what, text, most in [("name", name, MAX_NAME_LENGTH), ("credit", strategy.credit, MAX_CREDIT_LENGTH)]:
        if len(text) > most or UNSTORABLE.search(text):
            raise InputError(f"A strategy's {what} must be plain text of at most {most} characters.")
    return replace(strategy, title=name)


def name_to_save_under(owner: Visitor | None, strategy: evolution.Strategy) -> str:
    """Its title, with a number if the visitor has given that name to a different strategy."""
    stem = NAME_NUMBER.sub("", strategy.title)
    # A long name is cut short to make room for its number.
    rows = owner.strategies.filter(name__startswith=stem[: MAX_NAME_LENGTH // 2]) if owner else []
    taken = {
        row.name
        for row in rows
        if not opens(row, "strategy") or row.strategy.to_json() != replace(strategy, title=row.name).to_json()
    }
    return unused_name(stem, taken) if strategy.title in taken else strategy.title


def save_strategy(owner: Visitor, strategy: evolution.Strategy, name: str = "") -> Entry:
    """Store a strategy for a visitor, once however often they ask. Its page is the result's `url`."""
    strategy = named(strategy, name)
    strategy = replace(strategy, title=name_to_save_under(owner, strategy))
    if row := owner.strategies.filter(name=strategy.title).first():
        return _entry(row, strategy)
    if owner.strategies.count() >= MAX_SAVED:
        raise InputError(f"You have {MAX_SAVED} saved strategies, which is the limit. Delete one to make room.")
    fields = {"name": strategy.title, "problem": strategy.problem.name, "data": strategy.to_json()}
    return _entry(owner.strategies.create(**fields), strategy)
