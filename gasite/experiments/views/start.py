"""The form, the ready-made questions and the visitor's list."""

import json
from dataclasses import replace
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from evolution.experiments import Design, prose
from evolution.experiments.estimate import estimate_seconds
from evolution.experiments.questions import ready_questions
from evolution.problems import get_problem
from evolution.randomness import new_seed
from gasite.experiments.forms import ExperimentForm
from gasite.experiments.models import Experiment
from gasite.experiments.views.watch import find
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request
from gasite.visitors.receipts import repeatable

PAGE_SIZE = 12


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def experiments(request: Request) -> HttpResponse:
    """A link may fill in the form's fields, or name an experiment to fill it `like`."""
    if request.method != "POST":
        like = request.GET.get("like")
        return _show(request, ExperimentForm.like(find(like).design) if like else ExperimentForm.from_link(request.GET))
    form = _sent_form(request)
    if not form.is_valid():
        return _show(request, form, HTTPStatus.BAD_REQUEST)
    experiment = Experiment.objects.start(request.identity.save(), form.design, form.cleaned_data["name"])
    if form.design.left_out:
        messages.warning(request, form.design.left_out)
    return redirect(experiment)


@require_http_methods(["GET", "HEAD", "POST"])
def question(request: Request, name: str) -> HttpResponse:
    """Its time estimate or, for a POST, the experiment itself on new seeds."""
    if not (asked := ready_questions().get(name)):
        raise Http404("There is no such question.")
    if request.method == "POST":
        design = replace(asked.design, seed=new_seed())
        return redirect(Experiment.objects.start(request.identity.save(), design, asked.title))
    return render(request, "experiments/_cost.html", {"design": asked.design, "seconds": _seconds(asked.design)})


@repeatable
@require_POST
def form_for_link(request: Request) -> HttpResponse:
    """The form again, for another problem, preset or varied setting. The link is posted because it can be long."""
    form = ExperimentForm.from_link(QueryDict(request.POST.get("link", "")))
    return render(request, "experiments/_form.html", {"form": form})


@repeatable
@require_POST
@metered
def estimate(request: Request) -> HttpResponse:
    form = _sent_form(request)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        context |= {"design": form.design, "seconds": _seconds(form.design), "no_effect": prose.no_effect(form.design)}
    return render(request, "experiments/_estimate.html", context)


def _sent_form(request: Request) -> ExperimentForm:
    return ExperimentForm(get_problem(request.POST.get("problem", "")), request.POST)


def _seconds(design: Design) -> float:
    return design.repeats * _seconds_per_repeat(json.dumps(design.to_json() | {"seed": 0, "repeats": 1}))


@lru_cache(maxsize=64)
def _seconds_per_repeat(design_json: str) -> float:
    """A class asks about the same few designs, and one rehearsal serves them all."""
    return estimate_seconds(Design.from_json(json.loads(design_json)))


def _show(request: Request, form: ExperimentForm, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    page = Paginator(Experiment.objects.owned_by(request.identity.visitor), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "questions": ready_questions(), "page": page}
    return render(request, "experiments/list.html", context, status=status)
