"""Looking at an experiment. Whoever has its id may look."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING

from evolution.experiments import prose
from evolution.experiments.units import by_unit
from gasite.charts.effort import EffortChart
from gasite.charts.experiment import ExperimentChart
from gasite.charts.heat_map import HeatMap
from gasite.experiments.command import command_for, long_texts
from gasite.experiments.models import Experiment
from gasite.experiments.summary import Summary
from gasite.pages.query import number_in
from gasite.visitors.middleware import Request

RUNS_PER_PAGE = 100
POLL_MILLISECONDS = 300  # and one more for each dot, since each update draws them all


def find(pk: str) -> Experiment:
    return get_object_or_404(Experiment, pk=pk)


def charts(experiment: Experiment) -> list[ExperimentChart]:
    """One for each unit that its scores are in."""
    return [
        (EffortChart if part.compares_effort else ExperimentChart)(part, prose.setting_name(part.design))
        for part in by_unit(experiment.results)
    ]


@require_safe
@never_cache
def experiment_page(request: Request, pk: str) -> HttpResponse:
    experiment = find(pk)
    design = experiment.design
    context = _state(request, experiment) | _findings(experiment)
    windows = "Windows" in request.headers.get("User-Agent", "")
    context |= {"method": prose.method(design), "command": command_for(design, windows=windows), "windows": windows}
    context["command_files"] = list(long_texts(design))
    return render(request, "experiments/experiment.html", context)


@require_safe
@never_cache
def update(request: Request, pk: str) -> HttpResponse:
    """What has changed since `done` runs had ended."""
    experiment = find(pk)
    context = _state(request, experiment)
    if number_in(request, "done", 0) != experiment.done:
        context |= _findings(experiment)
    return render(request, "experiments/_update.html", context, status=200 if experiment.running else HTMX_STOP_POLLING)


@require_safe
@never_cache
def runs(request: Request, pk: str) -> HttpResponse:
    """The chart as tables."""
    experiment = find(pk)
    design, tables = experiment.design, charts(experiment)
    chosen = None
    if request.GET.get("group"):
        chosen = experiment.results.groups[number_in(request, "group", 0, high=len(design.groups) - 1)]
    rows: list[dict[str, Any]] = [
        {"number": number, "result": result, "seed": design.seed_of(number), "run": run, "unit": unit}
        for unit, groups in ((each.results.design.unit, each.results.groups) for each in tables)
        for result in groups
        if chosen in (None, result)
        for number, run in zip(result.numbers, result.outcomes, strict=True)
    ]
    page = Paginator(rows, RUNS_PER_PAGE).get_page(request.GET.get("page"))
    for row in page:
        row["evaluations"] = row["result"].evaluations(row["run"])
    summaries = [(chart, Summary(chart.results)) for chart in tables]
    context = {"experiment": experiment, "design": design, "charts": tables, "summaries": summaries, "page": page}
    return render(request, "experiments/runs.html", context | {"chosen": chosen})


def _state(request: Request, experiment: Experiment) -> dict[str, Any]:
    return {
        "experiment": experiment,
        "design": experiment.design,
        "is_owner": request.identity.owns(experiment.owner_id),
        "poll_milliseconds": POLL_MILLISECONDS + experiment.done,
    }


def _findings(experiment: Experiment) -> dict[str, Any]:
    results = experiment.results
    return {
        "charts": charts(experiment),
        "heat_map": HeatMap(results) if experiment.design.vary2 else None,
        "verdict": prose.verdict(results),
        "cautions": prose.cautions(results),
    }
