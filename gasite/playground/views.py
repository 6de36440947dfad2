from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import cache_page
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from evolution import Generation, InputError, Plan, Strategy, evolve
from evolution.files import read_json
from evolution.problem import AnyProblem
from evolution.settings import MAX_SEED
from gasite.pages.problems import has_part
from gasite.pages.query import number_in
from gasite.playground.play import add_strategy, adopt, check_quick, frames_of, play, starting_from
from gasite.playground.state import read_state
from gasite.processes.forms import whole_number
from gasite.processes.models import Process
from gasite.processes.setting_fields import mutation_hint, posted_settings
from gasite.processes.views.watch import find
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request

MAX_FRAMES = 120
FILM_GENERATIONS = 45
COMPACT: dict[str, Any] = {"separators": (",", ":")}


class PlayForm(forms.Form):
    count = whole_number("Count", "", 1, MAX_FRAMES)
    generation = whole_number("Generation", "", 0, 10**9)
    seed = whole_number("Seed", "", 0, MAX_SEED)


@require_POST
@gzip_page
@metered
def frames(request: Request, problem: AnyProblem) -> HttpResponse:
    """The generations after a `state`. With a `preset`, it goes on under that and the given settings instead."""
    _must_have_playground(problem)
    numbers = _numbers(request.POST)
    start = _shown(problem, request.POST) if "state" in request.POST else None
    reply: dict[str, Any] = {}
    if start is None or "preset" in request.POST:
        plan = _plan(problem, request.POST, numbers["seed"])
        start, reply["plan"] = adopt(plan, start and start.population), _describe(plan)
        if genes := request.POST.get("genes"):
            strategy = {"problem": problem.name, "settings": plan.settings.rules, "genes": read_json(genes)}
            start = add_strategy(start.population, Strategy.from_json(strategy))
    reply["frames"] = play(start, numbers["count"] or 1, show_start="plan" in reply)
    return JsonResponse(reply, json_dumps_params=COMPACT)


@require_POST
@metered
def save(request: Request, problem: AnyProblem) -> HttpResponse:
    plan = starting_from(_shown(problem, request.POST).population)
    name = f"{problem.title} from the playground"
    return redirect(Process.objects.start(request.identity.save(), plan, plan.default_generations, name))


@require_safe
@cache_page(3600)
@gzip_page
@metered
def film(request: Request, problem: AnyProblem) -> HttpResponse:
    """The start of evolution under the default preset. It is made once, for pages that only want a moving picture."""
    _must_have_playground(problem)
    generations = evolve(Plan.create(problem.name, seed=1), FILM_GENERATIONS)
    return _recording(generations)


@require_safe
@gzip_page
@metered
def scene(request: Request, pk: str) -> HttpResponse:
    """One generation of a saved process."""
    process = find(pk)
    return _recording([process.load(number_in(request, "generation", process.length - 1))])


def _recording(generations: Iterable[Generation]) -> HttpResponse:
    return JsonResponse({"frames": [frame for _, frame in frames_of(generations)]}, json_dumps_params=COMPACT)


def _must_have_playground(problem: AnyProblem) -> None:
    if not has_part(problem, "playground"):
        raise Http404(f"{problem.title} has no playground.")


def _numbers(data: QueryDict) -> dict[str, Any]:
    form = PlayForm(data)
    if not form.is_valid():
        raise InputError(**{str(form.fields[name].label): str(errors[0]) for name, errors in form.errors.items()})
    return form.cleaned_data


def _shown(problem: AnyProblem, data: QueryDict) -> Generation:
    shown = read_state(data.get("state", ""), _numbers(data)["generation"] or 0)
    if shown.population.plan.problem is not problem:
        raise InputError(f"This population is not one of {problem.title}.")
    return shown


def _plan(problem: AnyProblem, data: QueryDict, seed: int | None) -> Plan:
    try:
        plan = Plan.create(problem.name, data.get("preset"), posted_settings(problem, data), seed)
        check_quick(plan)
    except InputError as error:
        # A playground's messages don't stand beside a field, so they name it by its label.
        labels = {name: field.title for name, field in problem.settings_type.model_fields.items()}
        reasons = {labels.get(path.partition(".")[0]) or path: text for path, text in error.reasons.items()}
        raise InputError(reasons.pop("", ""), **reasons) from None
    return plan


def _describe(plan: Plan) -> dict[str, Any]:
    return {
        "preset": plan.preset,
        "seed": str(plan.seed),  # JavaScript would round a long one
        "settings": plan.settings.model_dump(mode="json"),
        "rules": plan.settings.rule_names(),
        "generations": plan.default_generations,
        "mutation_hint": mutation_hint(plan.problem, plan.settings, plan.stages[0].genome),
    }
