"""What pages of other apps need to know about strategies."""

from django import template
from django.db.models import QuerySet

import evolution
from evolution.problem import AnyProblem
from evolution.problems import get_problem
from evolution.trials import Record
from gasite.processes.models import Process, Strategy
from gasite.strategies import joining, shelf
from gasite.strategies.models import Scoring
from gasite.visitors.middleware import Request

BAR_PERCENT = 85  # the rest is room for the error bar

register = template.Library()
register.simple_tag(joining.added_as, name="added_as")
register.filter("problem_called", get_problem)


@register.simple_tag
def saved_strategies(request: Request) -> QuerySet[Strategy]:
    visitor = request.identity.visitor
    return visitor.strategies.defer("data").order_by("-created_at") if visitor else Strategy.objects.none()


@register.simple_tag
def processes_for(request: Request, problem: AnyProblem) -> QuerySet[Process]:
    return Process.objects.owned_by(request.identity.visitor).filter(problem=problem.name)[: shelf.MAX_OFFERED]


@register.simple_tag
def latest_scoring(request: Request, strategy: evolution.Strategy) -> Scoring | None:
    return Scoring.objects.of(request.identity.visitor, strategy).first()


@register.simple_tag
def error_bar(record: Record, most: float) -> dict[str, float] | None:
    """Where the mean and the ends of its error bar lie, in percent of the width."""
    if not most:
        return None
    error = record.standard_error
    places = {"low": record.mean - error, "mean": record.mean, "high": record.mean + error}
    return {name: round(min(100, max(0, BAR_PERCENT * place / most)), 1) for name, place in places.items()}
