"""A problem's page, and starting a process from it."""

from http import HTTPStatus

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from evolution.problem import AnyProblem
from evolution.problems import get_problem
from gasite.pages.problems import problem_templates
from gasite.processes.forms import PlanForm, StartForm, report_left_out
from gasite.processes.models import Process
from gasite.processes.script_defaults import fields_for_script
from gasite.visitors.middleware import Request


@require_safe
def problem_page(request: Request, problem: AnyProblem) -> HttpResponse:
    """A link may carry a preset and settings, which fill the form."""
    form = StartForm(problem, preset=request.GET.get("preset", ""))
    if carried := (request.GET.keys() & form.fields.keys()) - {"preset"}:
        data = request.GET.copy()
        for name in request.GET.keys() - carried - {"preset"}:
            del data[name]
        form = StartForm(problem, data)
    return _show(request, form)


@require_safe
def preset_settings(request: Request, problem: AnyProblem) -> HttpResponse:
    form = StartForm(problem, preset=request.GET.get("preset", ""))
    return render(request, "processes/_setting_groups.html", {"form": form})


@require_POST
def mutation_hint(request: Request, problem: AnyProblem) -> HttpResponse:
    form = StartForm(problem, request.POST)
    return HttpResponse(form.mutation_hint if form.is_valid() else "", content_type="text/plain; charset=utf-8")


@require_POST
def script_defaults(request: Request, problem: AnyProblem) -> HttpResponse:
    return JsonResponse(fields_for_script(problem, request.POST))


def start(request: Request) -> HttpResponse:
    form = PlanForm(get_problem(request.POST.get("problem", "")), request.POST)
    if not form.is_valid():
        return _show(request, StartForm(form.problem, request.POST), HTTPStatus.BAD_REQUEST)
    generations = form.cleaned_data["generations"] or form.plan.default_generations
    process = Process.objects.start(request.identity.save(), form.plan, generations, form.cleaned_data["name"])
    report_left_out(request, form.plan.settings)
    return redirect(process)


def _show(request: Request, form: StartForm, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    example = Process.objects.examples().filter(problem=form.problem.name).select_related("best").first()
    context = {"problem": form.problem, "form": form, "example": example}
    return render(request, problem_templates(form.problem, "page"), context, status=status)
