"""A game: any jumpers process, seen nine creatures at a time. Whoever has its id may look, and its owner may breed."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic_core import to_json

from evolution import InputError
from evolution.problems.jumpers import problem
from evolution.problems.jumpers.levels import LEVELS
from gasite.pages.query import number_in
from gasite.problems.jumpers import levels, litter, rivals, victory
from gasite.processes import by_hand
from gasite.processes.forms import StartForm
from gasite.processes.models import Process
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request

HAND_OVER = (1, 10, 100)  # generations that the machine may be asked for
SLOT_KEYS = "QWERTYUIO"  # the row of keys under 1 to 9
SLOT = re.compile(r"[0-9]{1,4}(,[0-9]{1,4})?")


@require_POST
@metered
def begin(request: Request) -> HttpResponse:
    """Takes a `name`, a `seed` and the rules. The rest is fixed, so that a generation is always bred in a moment."""
    data = request.POST.copy()
    for name in request.POST.keys() - {"name", "seed", *problem.settings_type.rule_names()}:
        del data[name]
    data["preset"] = "by_hand"
    form = StartForm(problem, data)
    if not form.is_valid():
        raise InputError(" ".join(str(reason) for reasons in form.errors.values() for reason in reasons))
    level = form.plan.settings.rules["level"]
    title = LEVELS[level].title if isinstance(level, str) else levels.OWN_TITLE
    process = by_hand.begin(request.identity.save(), form.plan, form.cleaned_data["name"] or title)
    rivals.challenge(process)
    return redirect("jumpers:game", process.pk)


@require_safe
@never_cache
@gzip_page
@metered
def game(request: Request, pk: str) -> HttpResponse:
    process = _find(pk)
    if not process.length:
        return redirect(process)
    return render(request, "problems/jumpers/game.html", _context(request, process))


@require_safe
@never_cache
@gzip_page
@metered
def update(request: Request, pk: str) -> HttpResponse:
    return _show_turn(request, _find_begun(pk))


@require_POST
@gzip_page
@metered
def breed(request: Request, pk: str) -> HttpResponse:
    """Takes nine `slot` fields, each with the place of one parent, or of two with a comma between."""
    process, slots = _find_own(request, pk), request.POST.getlist("slot")
    if len(slots) != litter.SIZE or not all(map(SLOT.fullmatch, slots)):
        raise InputError("Each of the nine slots needs one parent or two.")
    parents = [tuple(map(int, slot.split(","))) for slot in slots]
    return _change(request, process, lambda seen: by_hand.breed(process, seen, parents))


@require_POST
@gzip_page
@metered
def undo(request: Request, pk: str) -> HttpResponse:
    process = _find_own(request, pk)
    return _change(request, process, lambda seen: by_hand.undo(process, seen))


@require_POST
@gzip_page
@metered
def hand_over(request: Request, pk: str) -> HttpResponse:
    process = _find_own(request, pk)
    count = number_in(request, "generations", HAND_OVER[1], low=1, high=max(HAND_OVER))
    return _change(request, process, lambda seen: by_hand.hand_over(process, seen, count))


@require_POST
@gzip_page
@metered
def take_over(request: Request, pk: str) -> HttpResponse:
    process = _find_own(request, pk)
    process.stop()
    return _show_turn(request, process)


@require_POST
def copy(request: Request, pk: str) -> HttpResponse:
    process = _find(pk).copy(request.identity.save())
    messages.success(request, "This copy is yours. The original is unchanged.")
    return redirect("jumpers:game", process.pk)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def versus(request: Request, pk: str) -> HttpResponse:
    """The owner asks with a POST, which also starts any of the machine's runs that had to wait."""
    process = _find_own(request, pk) if request.method == "POST" else _find_begun(pk)
    if request.method == "POST":
        rivals.challenge(process)
    return render(request, "problems/jumpers/_versus.html", _standing(request, process))


@require_safe
@never_cache
@gzip_page
@metered
def win(request: Request, pk: str) -> HttpResponse:
    process = _find_begun(pk)
    context = _standing(request, process)
    if not context["win"]:
        raise InputError("No creature in this game has touched the goal yet.")
    line = victory.winning_line(process, context["win"].generation)
    shown = victory.milestones(line)
    context |= {"line": shown, "line_length": len(line), "scene": victory.reunion(process, shown)}
    return render(request, "problems/jumpers/_win.html", context | _about(process))


def _find(pk: str) -> Process:
    return get_object_or_404(Process, pk=pk, problem=problem.name)


def _find_begun(pk: str) -> Process:
    return get_object_or_404(Process, pk=pk, problem=problem.name, length__gt=0)


def _find_own(request: Request, pk: str) -> Process:
    process = _find_begun(pk)
    request.identity.must_own(process.owner_id)
    return process


def _change(request: Request, process: Process, change: Callable[[int], None]) -> HttpResponse:
    """A page that has fallen behind, say in a second tab, changes nothing and is brought up to date."""
    try:
        change(number_in(request, "seen", 0, high=2**63))
    except by_hand.OutOfDateError as error:
        return _show_turn(request, process, str(error))
    return _show_turn(request, process)


def _show_turn(request: Request, process: Process, notice: str = "") -> HttpResponse:
    return render(request, "problems/jumpers/_update.html", _context(request, process, notice))


def _context(request: Request, process: Process, notice: str = "") -> dict[str, Any]:
    population = process.load(process.length - 1).population
    before = process.load(population.number - 1).population if population.number else None
    standing, mark = _standing(request, process), by_hand.latest_mark(process)
    won_at = standing["win"] and standing["win"].generation
    turn = {"scene": litter.scene(population), "mark": mark, "number": population.number, "won_at": won_at}
    turn |= {"running": process.running, "notice": notice or process.error}
    return {
        **standing,
        **_about(process),
        "problem": problem,
        "population": population,
        "creatures": litter.creatures(population, before),
        "turn": turn,
        "turn_json": to_json(turn).decode(),  # the json module is several times slower on so many poses
        "slot_keys": SLOT_KEYS,
        "hand_over": HAND_OVER,
    }


def _about(process: Process) -> dict[str, Any]:
    rules = process.settings.rules
    return {
        "rules": rules | {"level": levels.as_text(rules["level"])},
        "own_level": not isinstance(rules["level"], str),
        "next_level": levels.level_after(rules["level"]),
    }


def _standing(request: Request, process: Process) -> dict[str, Any]:
    is_owner = request.identity.owns(process.owner_id)
    coming = is_owner or rivals.running(process)  # asked first, in case they finish between the two questions
    won, machine = victory.first_win(process), rivals.results(process)
    return {
        "process": process,
        "is_owner": is_owner,
        "win": won,
        "machine": machine,
        "machine_running": coming and not machine,
        "machine_generations": rivals.GENERATIONS,
        "beaten": machine.slower_than(won.generation) if machine and won else None,
        "distances": {"you": victory.nearest_so_far(process), "machine": machine.distances if machine else []},
    }
