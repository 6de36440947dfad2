"""Two strategies side by side, on the same pieces."""

from dataclasses import replace

from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from evolution import InputError, Strategy
from evolution.files import read_json
from evolution.problems.tetris import problem
from evolution.problems.tetris.rules import MAX_ROWS, MIN_ROWS
from evolution.problems.tetris.settings import TetrisSettings
from evolution.randomness import new_seed
from evolution.settings import MAX_SEED
from gasite.pages.query import number_in
from gasite.problems.tetris.duels import SIDES, duel_frames
from gasite.problems.tetris.links import DESIGN_TITLE, SHORT_BOARD, read_link, shorter_board, tetris_only, under_rules
from gasite.processes.views.replay import MAX_FRAMES
from gasite.strategies import lookup
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request

USUAL_RIVALS = ("dellacherie", "lee")
USUAL_RULES = TetrisSettings(rows=SHORT_BOARD, measure="lines").rules


class UnsavedEntry(lookup.Entry):
    """A strategy from the workshop that isn't saved. Its key is the query of its link, and it brings its own rules."""

    @property
    def url(self) -> str:
        return f"{reverse('tetris:workshop')}?{self.key}"


@require_safe
@never_cache
def duel(request: Request) -> HttpResponse:
    """`left` and `right` are keys or designs. Without them, the visitor's latest strategy meets a famous one."""
    choices = lookup.choices(request.identity.visitor, problem)
    offered = [key for group in choices.values() for key in group]
    left = _rival(request.GET.get("left") or offered[0])
    right = _rival(request.GET.get("right") or next(key for key in USUAL_RIVALS if key != left.key))
    if any(entry.row and request.GET.get(side) != entry.key for side, entry in zip(SIDES, (left, right), strict=True)):
        # A reload must not find a newer strategy in its place.
        return redirect(reverse("tetris:duel", query=request.GET.dict() | {"left": left.key, "right": right.key}))
    if linked := {each.key: each.strategy.title for each in (left, right) if each.key not in offered}:
        choices["From this link"] = linked
    usual = left.strategy.settings.rules if isinstance(left, UnsavedEntry) else USUAL_RULES
    rules = {
        "rows": number_in(request, "rows", usual["rows"], low=MIN_ROWS, high=MAX_ROWS),
        "measure": request.GET.get("measure") or usual["measure"],
        "piece_limit": request.GET.get("piece_limit") or usual["piece_limit"],
        "reward": "",  # both sides must be counted alike
    }
    # Each side looks ahead as its strategy does, unless the link says otherwise.
    asked = {side: request.GET.get(f"{side}_look_ahead", "") for side in SIDES}
    rivals = {
        side: entry._replace(strategy=under_rules(entry.strategy, **rules, **_look_ahead(asked[side])))
        for side, entry in zip(SIDES, (left, right), strict=True)
    }
    settings = rivals["left"].strategy.settings
    context = {
        "problem": problem,
        "rivals": rivals,
        "pair": {side: entry.strategy.to_json() for side, entry in rivals.items()},
        "choices": choices,
        "rules": settings,
        "look_ahead": asked,
        "all_rows": range(MIN_ROWS, MAX_ROWS + 1),
        "shorter_board": shorter_board(settings.rules["rows"]),
        "seed": number_in(request, "seed", 1, high=MAX_SEED),
        "new_seed": new_seed(),
    }
    return render(request, "problems/tetris/duel.html", context)


@require_POST
@gzip_page
@metered
def frames(request: Request) -> HttpResponse:
    pair = read_json(request.body)
    if not isinstance(pair, dict):
        raise InputError("A duel needs a left and a right strategy.")
    rivals = {side: tetris_only(Strategy.from_json(pair.get(side))) for side in SIDES}
    seed, start = number_in(request, "seed", 0, high=MAX_SEED), number_in(request, "start", 0)
    return JsonResponse(duel_frames(rivals, seed, start, number_in(request, "count", 50, high=MAX_FRAMES)))


def _look_ahead(asked: str) -> dict[str, str]:
    return {"look_ahead": asked} if asked else {}


def _rival(key: str) -> lookup.Entry:
    if "=" not in key:
        return lookup.find(key)
    return UnsavedEntry(key, replace(read_link(QueryDict(key).dict()), title=DESIGN_TITLE))
