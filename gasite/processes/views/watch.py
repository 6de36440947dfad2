"""Looking at processes. Whoever has a process's id may look."""

from functools import cache
from http import HTTPStatus
from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from gasite.pages.marks import mark_of
from gasite.pages.polls import mark_unhurried
from gasite.pages.query import number_in
from gasite.prepared import ARGUMENT, PreparedObjects
from gasite.processes.charts import change_marks, chart_periods, history_columns
from gasite.processes.chosen import contender_query
from gasite.processes.forms import ContinueForm
from gasite.processes.models import Process
from gasite.processes.news import news_mark
from gasite.processes.periods import period_of, periods_until
from gasite.processes.progress import IDLE_POLL_MS, poll_ms, progress_of
from gasite.processes.revisions import is_out_of_date, revision
from gasite.processes.views.start import start
from gasite.visitors.middleware import Request

PAGE_SIZE = 24
TABLE_ROWS = 15
TABLES = 3  # side by side on a page of the history
CHART_HEADROOM = 100  # generations still to come that the chart leaves room for


def find(pk: str) -> Process:
    if process := _one_process().first(pk):
        return process
    raise Http404("No Process matches the given query.")


@cache
def _one_process() -> PreparedObjects[Process]:
    return PreparedObjects(Process.objects.select_related("best").filter(pk=ARGUMENT))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def processes(request: Request) -> HttpResponse:
    if request.method == "POST":
        return start(request)
    listed = Process.objects.select_related("best")
    page = Paginator(listed.owned_by(request.identity.visitor), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = mark_of([(each.pk, each.status, revision(each)) for each in page])
    if request.htmx and request.GET.get("shown") == shown:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"page": page, "shown": shown, "poll_ms": IDLE_POLL_MS, "examples": listed.examples()}
    return render(request, "processes/list.html", context)


@require_safe
@never_cache
def process_page(request: Request, pk: str) -> HttpResponse:
    return show(request, find(pk))


def show(request: Request, process: Process, status: int = 200, **forms: Any) -> HttpResponse:
    return render(request, "processes/process.html", _context(request, process, -1) | forms, status=status)


@require_safe
@never_cache
def update(request: Request, pk: str) -> HttpResponse:
    """What has changed on a page that shows that `status` and `revision`, up to generation `after`."""
    process = find(pk)
    response = _update(request, process)
    return mark_unhurried(response) if process.length else response


def _update(request: Request, process: Process) -> HttpResponse:
    if news_mark(process) == request.GET.get("seen"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    revised = is_out_of_date(request, process)
    after = -1 if revised else number_in(request, "after", -1, low=-1)
    new_status = revised or request.GET.get("status") != process.status
    if not (process.running or new_status or after < process.length - 1):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = _context(request, process, after)
    context["new_status"] = new_status
    context["new_settings"] = revised or process.plan.stage(max(0, process.length - 1)).first > max(0, after)
    return render(request, "processes/_update.html", context)


@require_safe
def history(request: Request, pk: str) -> HttpResponse:
    """The charts as tables. No table spans a change of rules."""
    process = find(pk)
    page = Paginator(range(process.length), TABLES * TABLE_ROWS).get_page(request.GET.get("page"))
    rows = process.generations.filter(number__in=page.object_list).history()
    periods = periods_until(process.plan, process.length - 1)
    tables = []
    for period, same_rules in groupby(rows, lambda row: period_of(periods, row["generation"])):
        part = list(same_rules)
        tables += [(period, part[first : first + TABLE_ROWS]) for first in range(0, len(part), TABLE_ROWS)]
    context = {"process": process, "tab": "history", "page": page, "tables": tables, "periods": periods}
    return render(request, "processes/history.html" if rows else "processes/tab.html", context)


@require_safe
@never_cache
def summary(request: Request, pk: str) -> HttpResponse:
    process = find(pk)
    best = getattr(process, "best", None)
    after = number_in(request, "after", -1, low=-1)
    return JsonResponse(
        {
            "status": process.status,
            "error": process.error,
            "seed": process.plan.seed,
            "generations": process.target,
            "history": process.generations.filter(number__gt=after, number__lt=process.length).history(),
            "best": best and best.data,
            "best_score": best and best.contender.score,
            **_front_of(process),
            "cpu_seconds": process.cpu_seconds,
        }
    )


def _front_of(process: Process) -> dict[str, Any]:
    if not process.generations.filter(number=process.length - 1, hypervolume__isnull=False).exists():
        return {}
    return {"front": process.load(process.length - 1).population.front_as_json()}


def _context(request: Request, process: Process, after: int) -> dict[str, Any]:
    plan, best = process.plan, getattr(process, "best", None)
    is_owner = request.identity.owns(process.owner_id)
    news: dict[str, Any] = {
        "status": process.status,
        "after": after,
        "history": history_columns(process, after),
        "periods": chart_periods(process),
        "until": min(process.target, process.length + CHART_HEADROOM) - 1,
    }
    if after < 0:
        news["marks"] = change_marks(process)
    if best:
        contender = best.contender
        news["best"] = {"strategy": best.data, "generation": contender.generation, "query": contender_query(contender)}
    return {
        "process": process,
        "problem": plan.problem,
        "settings": process.settings,
        "unit": process.unit,
        "best": best,
        "new_generations": after < process.length - 1,
        "is_owner": is_owner,
        "progress": progress_of(process),
        "poll_ms": poll_ms(process),
        "continue_form": ContinueForm(initial={"generations": process.generations_to_offer}),
        "news": news,
        "news_mark": news_mark(process),
    }
