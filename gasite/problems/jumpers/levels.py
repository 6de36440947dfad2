"""Choosing a level, and making one. A level of one's own is its layout: links carry it, and games keep it."""

import json
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from evolution import InputError
from evolution.files import MAX_NAME_LENGTH
from evolution.problems.jumpers import creature, layout, problem
from evolution.problems.jumpers.layout import Layout
from evolution.problems.jumpers.levels import LEVELS, OWN_TITLE
from evolution.problems.jumpers.settings import read_level
from evolution.settings import read_value
from gasite.processes.models import Generation, Process
from gasite.visitors.meters import metered
from gasite.visitors.middleware import Request

GAMES_CONSIDERED = 500
OWN_LEVELS_LISTED = 24
STARTER = Layout.model_validate(
    {"platforms": [(0, 15, 12, 3), (15, 12, 5, 1), (23, 10, 9, 8)], "start": (3, 15), "goal": (28, 7.5)}
)


class Game(NamedTuple):
    """One of the visitor's processes, filed under the level on which it began."""

    pk: str
    name: str
    by_hand: bool
    won_at: int | None  # on that level
    moved: bool  # to another level since


class Card(NamedTuple):
    level: str  # as a form or a link gives it
    title: str
    hint: str
    layout: Layout
    games: list[Game]  # latest first

    @property
    def record(self) -> int | None:
        return min((game.won_at for game in self.games if game.by_hand and game.won_at is not None), default=None)

    @property
    def unfinished(self) -> str | None:
        """The id of the latest game that is still on this level, unless it is won."""
        latest = next((game for game in self.games if game.by_hand and not game.moved), None)
        return latest.pk if latest and latest.won_at is None else None


def title(level: str | dict[str, Any], name: str) -> str:
    """A level of one's own goes by the name of the game on it."""
    return LEVELS[level].title if isinstance(level, str) else name or OWN_TITLE


def as_text(level: str | dict[str, Any]) -> str:
    return level if isinstance(level, str) else json.dumps(level, separators=(",", ":"))


def level_after(level: str | dict[str, Any]) -> tuple[str, str] | None:
    """The name and title of the next shipped level."""
    names = list(LEVELS)
    if not isinstance(level, str) or level == names[-1]:
        return None
    name = names[names.index(level) + 1]
    return name, LEVELS[name].title


@require_safe
@never_cache
def picker(request: Request) -> HttpResponse:
    games = _games_by_level(request)
    shipped = [Card(name, each.title, each.hint, each.layout, games.pop(name, [])) for name, each in LEVELS.items()]
    own = [
        Card(text, played[0].name or OWN_TITLE, "", Layout.model_validate_json(text), played)
        for text, played in list(games.items())[:OWN_LEVELS_LISTED]
    ]
    return render(request, "problems/jumpers/_levels.html", {"shipped": shipped, "own": own})


@require_safe
@metered
def editor(request: Request) -> HttpResponse:
    asked = request.GET.get("level", "").strip()
    context = {
        "problem": problem,
        "layout": (_draft(read_value(asked)) if asked else STARTER).model_dump(),
        "name": request.GET.get("name", "")[:MAX_NAME_LENGTH],
        "max_name_length": MAX_NAME_LENGTH,
        "world": {
            "width": layout.WIDTH,
            "height": layout.HEIGHT,
            "step": layout.MIN_THICKNESS,
            "max_platforms": layout.MAX_PLATFORMS,
            "goal_side": layout.GOAL_SIDE,
            "creature": creature.measurements(),
        },
        "highest_jump": creature.HIGHEST_JUMP,
    }
    return render(request, "problems/jumpers/editor.html", context)


@require_POST
@metered
def check(request: Request) -> HttpResponse:
    """Whether the layout in the request's body can be played. It stores nothing."""
    try:
        return JsonResponse({"feet": layout.read_layout(read_value(request.body.decode(errors="replace"))).feet})
    except InputError as error:
        return JsonResponse({"fault": str(error)})


def _draft(value: Any) -> Layout:
    """A layout that can't be played may still be opened, so that it can be mended."""
    try:
        draft = Layout.model_validate(value)
        if len(draft.platforms) <= layout.MAX_PLATFORMS:
            return draft
    except ValidationError:
        pass
    level = read_level(value)
    return LEVELS[level].layout if isinstance(level, str) else level


def _games_by_level(request: Request) -> dict[str, list[Game]]:
    wins = Generation.objects.filter(process=OuterRef("pk"), best__lt=0).order_by("number").values("number")
    own = Process.objects.owned_by(request.identity.visitor).filter(problem=problem.name)
    games: dict[str, list[Game]] = {}
    for pk, name, plan, won_at in own.values_list("pk", "name", "plan_json", Subquery(wins[:1]))[:GAMES_CONSIDERED]:
        moves = [each["generation"] for each in plan["changes"] if "level" in each.get("settings", {})]
        won_here = won_at is not None and all(won_at < move for move in moves)
        game = Game(pk, name, plan["preset"] == "by_hand", won_at if won_here else None, bool(moves))
        games.setdefault(as_text(plan["settings"]["level"]), []).append(game)
    return games
