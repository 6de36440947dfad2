from collections.abc import Iterable
from typing import Annotated, Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.views.decorators.cache import cache_page
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import to_json

from evolution import Generation, InputError, Plan, Strategy
from evolution.errors import explain
from evolution.operators import OPERATORS
from evolution.population import Population
from evolution.problem import AnyProblem
from evolution.stage import Stage
from evolution.stopping import evolve_until_solved
from evolution.typed_values import ungrouped
from gasite.pages.problems import has_part
from gasite.pages.query import number_in
from gasite.playground.play import add_strategy, adopt, check_quick, frames_of, play, play_on, starting_from
from gasite.playground.state import Bookmark, open_at, write_plan, write_state
from gasite.processes.models import Process
from gasite.processes.setting_fields import mutation_hint, posted_settings
from gasite.processes.views.watch import find
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request

MAX_COUNT = 120
FILM_GENERATIONS = 45


class Wish(BaseModel):
    """A plan as it was typed, and perhaps a strategy to add."""

    model_config = ConfigDict(extra="forbid")

    preset: str = ""
    seed: Annotated[int | None, BeforeValidator(lambda typed: ungrouped(typed) if str(typed).strip() else None)] = None
    settings: dict[str, str] = {}
    genes: dict[str, Any] | None = None


class Order(BaseModel):
    """What a page asks for."""

    model_config = ConfigDict(extra="forbid")

    count: int = Field(0, ge=0, le=MAX_COUNT)
    after: Bookmark | None = None
    wish: Wish | None = None


@require_POST
@gzip_page
@metered
def frames(request: Request, problem: AnyProblem) -> HttpResponse:
    """The generations after a bookmark. With a wish, that generation comes first, scored again under the new plan."""
    _must_have_playground(problem)
    try:
        order = Order.model_validate_json(request.body)
    except ValidationError as error:
        raise _labelled(problem, explain(error)) from None
    if order.after and not order.wish:
        return _json(frames=play_on(_open(problem, order.after), order.count, order.after.plan))

    wish = order.wish or Wish()
    plan = _plan(problem, wish)
    start = adopt(plan, _open(problem, order.after).population if order.after else None)
    if wish.genes is not None:
        strategy = {"problem": problem.name, "settings": plan.settings.rules, "genes": wish.genes}
        start = add_strategy(start.population, Strategy.from_json(strategy))
    plan_text = write_plan(plan)
    played = play(start, order.count, plan_text)
    played[0]["state"] = write_state(start.population, plan_text)
    return _json(plan=_describe(plan) | {"text": plan_text}, frames=played)


@require_POST
@metered
def save(request: Request, problem: AnyProblem) -> HttpResponse:
    return redirect(start_process(request, posted_population(request, problem)))


def posted_population(request: Request, problem: AnyProblem) -> Population:
    try:
        bookmark = Bookmark.model_validate(request.POST.dict())
    except ValidationError:
        raise InputError("There is no population to save yet. Go back, and wait for generation 0.") from None
    return _open(problem, bookmark).population


def start_process(request: Request, population: Population) -> Process:
    owner, plan = request.identity.save(), starting_from(population)
    name = Process.objects.unused_name(owner, f"{plan.problem.title} from the playground")
    return Process.objects.start(owner, plan, plan.default_generations, name)


@require_safe
@cache_page(3600)
@gzip_page
@metered
def film(request: Request, problem: AnyProblem) -> HttpResponse:
    """The start of evolution under the default preset. It is made once, for pages that only want a moving picture."""
    _must_have_playground(problem)
    generations = evolve_until_solved(Plan.create(problem.name, seed=1), FILM_GENERATIONS)
    return _recording(list(generations)[-1:] if "still" in request.GET else generations)


@require_safe
@gzip_page
@metered
def scene(request: Request, pk: str) -> HttpResponse:
    """One generation of a saved process."""
    process = find(pk)
    return _recording([process.load(number_in(request, "generation", process.length - 1))])


def _recording(generations: Iterable[Generation]) -> HttpResponse:
    return _json(frames=[frame for _, frame in frames_of(generations)])


def _json(**reply: Any) -> HttpResponse:
    """Frames are mostly numbers, which pydantic writes several times faster than JsonResponse does."""
    return HttpResponse(to_json(reply, inf_nan_mode="null"), content_type="application/json")


def _must_have_playground(problem: AnyProblem) -> None:
    if not has_part(problem, "playground"):
        raise Http404(f"{problem.title} has no playground.")


def _open(problem: AnyProblem, bookmark: Bookmark) -> Generation:
    generation = open_at(bookmark)
    if generation.population.plan.problem is not problem:
        raise InputError(f"This population is not one of {problem.title}.")
    return generation


def _plan(problem: AnyProblem, wish: Wish) -> Plan:
    typed = QueryDict(mutable=True)
    typed.update(wish.settings)
    try:
        plan = Plan.create(problem.name, wish.preset, posted_settings(problem, typed), wish.seed)
        check_quick(plan)
    except InputError as error:
        raise _labelled(problem, error) from None
    return plan


def _labelled(problem: AnyProblem, error: InputError) -> InputError:
    """A playground's messages don't stand beside a field, so they name it by its label."""
    labels = {name: field.title for name, field in problem.settings_type.model_fields.items()}
    reasons = {}
    for path, text in error.reasons.items():
        name = path.removeprefix("wish.").partition(".")[0]
        reasons[labels.get(name) or name.capitalize()] = text
    return InputError(reasons.pop("", ""), **reasons)


def _describe(plan: Plan) -> dict[str, Any]:
    stage = plan.stage(0)
    return {
        "preset": plan.preset,
        "seed": str(plan.seed),  # JavaScript would round a long one
        "rules": plan.settings.rule_names(),
        "unit": capfirst(plan.stage(0).unit),
        "typed": {name: plan.settings.as_typed(name) for name in plan.problem.settings_type.model_fields},
        "operators": {role: _operator_labels(stage, role) for role in OPERATORS},
        "maximises": stage.maximises,
        "scheduled": [name for change in plan.changes for name in change.settings],
        "generations": plan.default_generations,
        "left_out": plan.settings.left_out,
        "mutation_hint": mutation_hint(stage),
    }


def _operator_labels(stage: Stage, role: str) -> dict[str, str]:
    operators = stage.settings.operators(role)
    return {name: operators[name].label for name in stage.suitable(role)}
