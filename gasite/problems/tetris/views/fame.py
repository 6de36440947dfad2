"""The hall of fame, whose scores any visitor can have measured again."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING

from evolution.problems.tetris import problem
from evolution.randomness import new_seed
from gasite.problems.tetris import records
from gasite.strategies.models import Scoring
from gasite.visitors.middleware import Request


@require_safe
@never_cache
def hall_of_fame(request: Request) -> HttpResponse:
    measured, scorings = records.measured(), _scorings(request)
    means = {name: record.mean for name, record in measured.items()}
    rows = [
        {
            "key": name,
            "strategy": strategy,
            "record": measured.get(name),
            "published": records.PUBLISHED.get(name),
            "scoring": scorings.get(name),
        }
        for name, strategy in sorted(records.entrants().items(), key=lambda entry: -means.get(entry[0], 0))
    ]
    running = any(scoring.running for scoring in scorings.values())
    context = {
        "problem": problem,
        "rows": rows,
        "reach": 1.1 * max(means.values()),
        "running": running,
        "test": records,
    }
    if request.htmx:
        return render(
            request, "problems/tetris/_fame_update.html", context, status=200 if running else HTMX_STOP_POLLING
        )
    return render(request, "problems/tetris/fame.html", context)


@require_POST
def measure(request: Request) -> HttpResponse:
    """On the very same games or, with `new_seed`, on new ones."""
    owner, seed = request.identity.save(), new_seed() if "new_seed" in request.POST else records.SEED
    with transaction.atomic():
        for strategy in records.entrants().values():
            Scoring.objects.begin(owner, strategy, records.GAMES, seed)
    return redirect("tetris:fame")


@require_POST
def cancel(request: Request) -> HttpResponse:
    for scoring in _scorings(request).values():
        scoring.stop()
    return redirect("tetris:fame")


def _scorings(request: Request) -> dict[str, Scoring]:
    found = {
        name: Scoring.objects.of(request.identity.visitor, each).first() for name, each in records.entrants().items()
    }
    return {name: scoring for name, scoring in found.items() if scoring}
