"""A generation's population, one strategy's birth and family, and the genes over time."""

from collections.abc import Callable
from functools import wraps
from itertools import groupby
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evolution.best import Contender
from evolution.population import Population
from gasite.inside import family as families
from gasite.inside.birth import Birth
from gasite.inside.founders import surviving_lines
from gasite.inside.members import Member, member, members
from gasite.inside.spread import spread_of
from gasite.pages.spreadsheets import csv_download
from gasite.processes.chosen import contender_query, generation_in, strategy_in
from gasite.processes.models import Process
from gasite.processes.periods import period_of, periods_until
from gasite.processes.views.watch import find
from gasite.visitors.meters import heavy, metered
from gasite.visitors.middleware import Request
from gasite.wording import digits_apart

PAGE_SIZE = 50

Context = dict[str, Any]
View = Callable[..., HttpResponse]


def show(
    request: Request, process: Process, tab: str, context: Context, status: int = 200, page: str = ""
) -> HttpResponse:
    shared = {"process": process, "problem": process.plan.problem, "tab": tab, "last": process.length - 1}
    template = f"inside/{page or tab}.html" if process.length else "processes/tab.html"
    return render(request, template, shared | context, status=status)


def generation_page(contents: Callable[[Request, Process, int], Context]) -> View:
    """A page about the generation that the address names. The function gives its name and its contents."""

    @require_safe
    @wraps(contents)
    @metered
    def view(request: Request, pk: str) -> HttpResponse:
        process = find(pk)
        if not process.length:
            return show(request, process, contents.__name__, {})
        number = generation_in(request, process)
        in_view = f"?generation={number}" if "generation" in request.GET else ""
        shared = {"number": number, "in_view": in_view, "generation_in_view": in_view}
        return show(request, process, contents.__name__, shared | contents(request, process, number))

    return view


def strategy_page(contents: Callable[[Process, Member], Context]) -> View:
    """The same for a page about one strategy. The mean of some leaders was never born, so it shows them instead."""

    @require_safe
    @wraps(contents)
    @metered
    def view(request: Request, pk: str) -> HttpResponse:
        process, tab = find(pk), contents.__name__
        if not process.length:
            return show(request, process, tab, {})
        chosen = strategy_in(request, process)
        population, is_best = chosen.population, chosen.query == contender_query(process.best.contender)
        shared = {"number": population.number, "in_view": chosen.query, "is_best": is_best}
        # Someone who looks at the best has not asked for its generation on the other tabs.
        shared["generation_in_view"] = "" if is_best else f"?generation={population.number}"
        if chosen.place is None:
            count = getattr(process.plan.stage(population.number).settings, "leaders_mean", 0)
            leaders = members(population, population.ranking[: min(count, PAGE_SIZE)].tolist())
            context = {"leaders": leaders, "count": min(count, len(population.genes))}
            return show(request, process, tab, shared | context, page="leaders")
        return show(request, process, tab, shared | contents(process, member(population, chosen.place)))

    return view


@generation_page
def population(request: Request, process: Process, number: int) -> Context:
    population = process.load(number).population
    page = Paginator(population.ranking.tolist(), PAGE_SIZE).get_page(request.GET.get("page"))
    supplied, last = process.plan.supplied(number), len(population.genes) - 1
    # Supplied strategies take the last places. A whole generation of them is no news.
    added = members(population, [last]) if len(supplied) == 1 else []
    # The links to other pages are made from this query, and must stay in this generation when a later one arrives.
    request.GET = QueryDict(f"generation={number}")
    pictures = process.plan.problem.thumbnails(population.stage.settings, population.genes[list(page)])
    return {
        "population": population,
        "page": page,
        "pictured": list(zip(members(population, list(page)), pictures, strict=True)),
        "summary": population.summary(),
        "unit": period_of(periods_until(process.plan, process.length - 1), number).label,
        "added": list(zip(supplied, added, strict=False)),
        "best_place": _place_of(process.best.contender, population),
    }


def _place_of(best: Contender, population: Population) -> int | None:
    """Where it was found or, in a later generation, the first place that still has its genes."""
    if population.number <= best.generation:
        return best.place if population.number == best.generation else None
    return next(iter(np.flatnonzero((population.genes == best.genes).all(axis=1)).tolist()), None)


@strategy_page
def birth(process: Process, chosen: Member) -> Context:
    before = process.load(chosen.number - 1).population if chosen.number else None
    story = Birth(before, chosen.population, chosen.place)
    return {"birth": story, "chosen": chosen, "count": len(chosen.population.genes)}


@strategy_page
def family(process: Process, chosen: Member) -> Context:
    tree = families.tree(process, chosen)
    milestones = families.milestones(process, chosen, tree["columns"])
    periods = periods_until(process.plan, chosen.number)
    by_period = groupby(milestones, lambda each: period_of(periods, each.number))
    return {
        "chosen": chosen,
        "period": periods[-1],
        "tree": tree,
        "milestones": [(period, list(part)) for period, part in by_period],
        "digits": digits_apart(each.score for each in milestones),
        "lines": surviving_lines(process, chosen.number, chosen.place),
    }


@generation_page
def genes(request: Request, process: Process, number: int) -> Context:
    return {"spread": spread_of(process, number)}


@require_safe
@heavy
def history_csv(request: Request, pk: str) -> HttpResponse:
    """Every row names its process, so that a class can paste its files into one sheet."""
    process = find(pk)
    about = {"process": str(process), "problem": process.problem, "seed": process.plan.seed}
    periods = periods_until(process.plan, process.length - 1)
    history, figures = process.generations.history(), ["generation", "best", "mean", "diversity"]
    two_goals = ["hypervolume"] if any("hypervolume" in row for row in history) else []
    rows: list[list[Any]] = [[*figures, *about, "unit", "rules", *two_goals]]
    for row in history:
        period = period_of(periods, row["generation"])
        rows.append([*map(row.get, figures), *about.values(), period.unit, period.rules, *map(row.get, two_goals)])
    return csv_download(str(process), rows)
