from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evolution.problems import all_problems
from gasite.processes.models import Process
from gasite.visitors.middleware import Request


@require_safe
def home(request: Request) -> HttpResponse:
    problem = all_problems()[0]
    example = Process.objects.examples().filter(problem=problem.name).select_related("best").first()
    founders = example.load(0).population if example else None
    typical = founders and founders.strategy(founders.ranking[len(founders.ranking) // 2])
    return render(request, "home.html", {"problem": problem, "example": example, "founder": typical})
