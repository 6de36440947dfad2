"""Scoring a strategy on unseen trials. These views only write and read rows: the workers do the rest."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from evolution import InputError
from evolution.randomness import new_seed
from evolution.settings import MAX_TRIALS
from gasite.processes.forms import whole_number
from gasite.strategies.models import Scoring
from gasite.strategies.views.manage import posted_strategy
from gasite.visitors.middleware import Request

DEFAULT_TRIALS = 100


@require_POST
def begin(request: Request) -> HttpResponse:
    strategy = posted_strategy(request)
    try:
        trials = whole_number("Trials", "", 1, MAX_TRIALS).clean(request.POST.get("trials")) or DEFAULT_TRIALS
    except ValidationError as error:
        raise InputError(trials=error.messages[0]) from None
    trials = trials if strategy.problem.noisy else 1
    return _show(request, Scoring.objects.begin(request.identity.save(), strategy, trials, new_seed()))


@require_safe
@never_cache
def progress(request: Request, pk: str) -> HttpResponse:
    return _show(request, get_object_or_404(Scoring, pk=pk))


@require_POST
def cancel(request: Request, pk: str) -> HttpResponse:
    scoring = get_object_or_404(Scoring, pk=pk)
    request.identity.must_own(scoring.owner_id)
    scoring.stop()
    return _show(request, scoring)


def _show(request: Request, scoring: Scoring) -> HttpResponse:
    return render(request, "strategies/_score.html", {"scoring": scoring, "problem": scoring.strategy.problem})
