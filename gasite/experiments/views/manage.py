"""Changing an experiment, which only its owner may. Anyone may run it again or open one of its runs."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from evolution.randomness import new_seed
from gasite.experiments.models import Experiment
from gasite.experiments.views.watch import find
from gasite.pages.query import number_in
from gasite.processes.forms import posted_name
from gasite.visitors.middleware import Request


def find_own(request: Request, pk: str) -> Experiment:
    experiment = find(pk)
    request.identity.must_own(experiment.owner_id)
    return experiment


@require_POST
def open_run(request: Request, pk: str) -> HttpResponse:
    experiment = find(pk)
    number = number_in(request, "run", 0, high=len(experiment.design) - 1)
    return redirect(experiment.open_run(request.identity.save(), number))


@require_POST
def again(request: Request, pk: str) -> HttpResponse:
    experiment = find(pk)
    design = replace(experiment.design, seed=new_seed()) if "new_seed" in request.POST else experiment.design
    return redirect(Experiment.objects.start(request.identity.save(), design, experiment.name))


@require_POST
def cancel(request: Request, pk: str) -> HttpResponse:
    experiment = find_own(request, pk)
    experiment.stop()
    return redirect(experiment)


@require_POST
def resume(request: Request, pk: str) -> HttpResponse:
    experiment = find_own(request, pk)
    experiment.resume()
    return redirect(experiment)


@require_POST
def rename(request: Request, pk: str) -> HttpResponse:
    experiment = find_own(request, pk)
    experiment.update(name=posted_name(request.POST))
    return redirect(experiment)


@require_POST
def delete(request: Request, pk: str) -> HttpResponse:
    experiment = find_own(request, pk)
    messages.success(request, f"Deleted “{experiment}”.")
    experiment.delete()
    return redirect("experiments")
