"""The hall of fame, whose scores any visitor can check on new games."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from evolution.problems.tetris import problem
from evolution.randomness import new_seed
from gasite.problems.tetris import records
from gasite.strategies.models import Scoring
from gasite.visitors.middleware import Request

QUICK_GAMES = 100  # for each strategy: few enough that a whole class can ask at once
HEADROOM = 1.3  # above the best record, for a visitor's lucky games


@require_safe
@never_cache
def hall_of_fame(request: Request) -> HttpResponse:
    entrants, measured = records.entrants(), records.measured()
    scorings = {name: Scoring.objects.of(request.identity.visitor, entrants[name]).first() for name in measured}
    running = [scoring for scoring in scorings.values() if scoring and scoring.running]
    rows = [
        {
            "key": name,
            "strategy": entrants[name],
            "record": measured[name],
            "published": records.PUBLISHED.get(name),
            "scoring": scorings[name],
        }
        for name in sorted(measured, key=lambda name: -measured[name].mean)
    ]
    context = {
        "problem": problem,
        "records": records,
        "rows": rows,
        "reach": HEADROOM * max(record.mean for record in measured.values()),
        "quick_games": QUICK_GAMES,
        "running": bool(running),
        "waiting": all(scoring.waiting for scoring in running),
    }
    return render(request, "problems/tetris/fame.html", context)


@require_POST
def measure(request: Request) -> HttpResponse:
    owner, seed = request.identity.save(), new_seed()
    with transaction.atomic():
        for strategy in records.entrants().values():
            Scoring.objects.begin(owner, strategy, QUICK_GAMES, seed)
    return redirect("tetris:fame")
