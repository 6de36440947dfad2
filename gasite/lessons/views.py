from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from evolution import InputError
from evolution.randomness import new_seed
from gasite.lessons.catalogue import catalogue, get_lesson, lessons
from gasite.lessons.hands.base import chosen
from gasite.lessons.models import LessonRun, Progress
from gasite.lessons.reading import Reading
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request
from gasite.visitors.models import Visitor


@require_safe
def index(request: Request) -> HttpResponse:
    course, faults = catalogue()
    progress = Progress.objects.by_lesson(request.identity.visitor)
    rows = [(lesson, progress.get(lesson.slug)) for lesson in course]
    to_do = [lesson for lesson, row in rows if not (row and row.finished_at)]
    context = {"rows": rows, "faults": faults, "to_do": to_do, "begun": bool(progress), "done": len(rows) - len(to_do)}
    return render(request, "lessons/index.html", context)


@require_safe
def glossary(request: Request) -> HttpResponse:
    terms = {term: (meaning, each) for each in reversed(lessons()) for term, meaning in each.about.terms.items()}
    return render(request, "lessons/glossary.html", {"terms": sorted(terms.items(), key=lambda each: each[0].lower())})


@require_safe
@gzip_page
@metered
def lesson(request: Request, slug: str) -> HttpResponse:
    return _show(request, "lesson", _reading(request.identity.visitor, slug))


@require_safe
def result(request: Request, slug: str) -> HttpResponse:
    return _show(request, "_run", _reading(request.identity.visitor, slug))


def action(change: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    """A view that changes the visitor's own progress, and answers with the parts of the page that it names."""

    @require_POST
    @gzip_page
    @metered
    @wraps(change)
    def view(request: Request, slug: str, **arguments: int) -> HttpResponse:
        get_lesson(slug)
        visitor = request.identity.save()
        with transaction.atomic():
            Visitor.objects.select_for_update().get(pk=visitor.pk)  # two clicks at once take turns
            reading = _reading(visitor, slug)
            context = change(request, reading, **arguments)
            reading.progress.save()
        if not request.htmx:
            return redirect(reading.lesson)
        return _show(request, "_update", Reading(reading.lesson, reading.progress), acted=change.__name__, **context)

    return view


@action
def hand(request: Request, reading: Reading) -> dict[str, Any]:
    if not (step := reading.lesson.hand):
        raise Http404("This lesson has no step by hand.")
    state, was_done = reading.hand_state, reading.hand_done
    reading.progress.hand = state | step.act(state, request.POST) | {"version": step.version}
    return {"part": step, "unlocked": reading.hand_done != was_done}


@action
def predict(request: Request, reading: Reading) -> dict[str, Any]:
    if not reading.predicted:
        reading.progress.prediction = chosen(request.POST, len(reading.lesson.prediction.options))
        reading.progress.predicted_at = timezone.now()
    return {"part": reading.lesson.prediction, "unlocked": True}


@action
def run(request: Request, reading: Reading) -> dict[str, Any]:
    if not reading.ready:
        raise InputError("Do the step by hand and lock in a prediction first.")
    if not (reading.run and reading.run.running):
        progress, step, earlier = reading.progress, reading.lesson.hand, reading.progress.run
        progress.run = LessonRun.objects.create(
            owner=progress.visitor,
            design_json=reading.lesson.run.model_dump(mode="json"),
            seed=new_seed(),
            made=step.made(reading.hand_state) if step else {},
        )
        if earlier:
            earlier.delete()
        progress.run.start()
        progress.run.refresh_from_db()
    return {"part": reading.lesson.run}


@action
def answer(request: Request, reading: Reading, place: int) -> dict[str, Any]:
    if place >= len(reading.lesson.questions):
        raise Http404("There is no such question.")
    if not reading.figures:
        raise InputError("The questions come after your run.")
    question, progress, state = reading.lesson.questions[place], reading.progress, reading.question(place)
    choice = chosen(request.POST, len(question.options))
    if not state["solved"]:
        # The first try stays first, for a teacher to see, and the latest is last.
        tried = state["tried"]
        progress.answers[str(place)] = [*tried[:1], *(each for each in tried[1:] if each != choice), choice]
    if not (reading.unanswered or progress.finished_at):
        progress.finished_at = timezone.now()
    return {"part": question, "state": reading.question(place)}


def _reading(visitor: Visitor | None, slug: str) -> Reading:
    progress = Progress.objects.filter(lesson=slug).by_lesson(visitor).get(slug)
    return Reading(get_lesson(slug), progress or Progress(visitor=visitor, lesson=slug))


def _show(request: Request, template: str, reading: Reading, **context: Any) -> HttpResponse:
    course = lessons()
    following = next(iter(course[reading.lesson.number :]), None)
    context |= {"reading": reading, "lesson": reading.lesson, "following": following, "count": len(course)}
    return render(request, f"lessons/{template}.html", context)
