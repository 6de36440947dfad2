"""The machine's own attempts at a level, for a player to measure up against.

They are ordinary processes, run by the workers on the player's terms: nine creatures a generation, the same mutation,
and no elites. Only the choice of parents differs. Everyone who plays by the same rules meets the same rivals.
"""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from django.db import IntegrityError, transaction

from evolution import Plan
from gasite import ids
from gasite.processes.models import Generation, Process
from gasite.visitors.meters import LimitError
from gasite.visitors.models import Visitor
from gasite.work.models import Status

RUNS = 9
GENERATIONS = 80  # after generation 0
MAX_KEPT = 200 * RUNS  # a run that was forgotten is repeated when it is next wanted
PREFIX = "rival-"
SHARED_SETTINGS = {"crossover", "mutation", "mutation_rate", "mutation_size"}


class Results(NamedTuple):
    wins: list[int | None]  # for each run, the generation that first touched the goal; soonest first
    distances: list[float]  # for each generation, the runs' mean of the nearest so far

    @property
    def middle(self) -> int | None:
        return self.wins[len(self.wins) // 2]

    def slower_than(self, generations: int) -> int:
        """How many of the runs are known to need more generations than this."""
        return sum(generations < (GENERATIONS + 1 if win is None else win) for win in self.wins)


def challenge(game: Process) -> None:
    """Start as many of the runs for this game's rules as the site has room for. Asking again starts the rest."""
    names = _ids(game)
    begun = Process.objects.filter(pk__in=names, status__in=[Status.RUNNING, Status.FINISHED])
    missing = set(names) - set(begun.values_list("pk", flat=True))
    with suppress(LimitError, IntegrityError):  # another player may get there first
        for seed, name in enumerate(names, 1):
            if name in missing:
                _start(name, Plan.create(game.problem, "by_hand", _terms(game), seed))


@transaction.atomic
def _start(name: str, plan: Plan) -> None:
    kept = Process.objects.filter(id__startswith=PREFIX).order_by("-created_at")
    if not (rival := kept.filter(pk=name).first()):
        # One visitor with no key owns them all: nobody can change them, and together they get one share of the workers.
        machine = Visitor.objects.filter(jobs__id__startswith=PREFIX).first() or Visitor.objects.create()
        for oldest in kept[MAX_KEPT - 1 :]:
            oldest.delete()
        fields = {"name": f"The machine's run {plan.seed}", "problem": plan.problem.name, "plan_json": plan.to_json()}
        rival = Process.objects.create(id=name, owner=machine, target=GENERATIONS + 1, **fields)
    if rival.length < rival.target:
        rival.start()


def running(game: Process) -> bool:
    return Process.objects.filter(pk__in=_ids(game), status=Status.RUNNING).exists()


def results(game: Process) -> Results | None:
    """Nothing until every run has either won or used all its generations."""
    runs = {name: row for row, name in enumerate(_ids(game))}
    scores = np.full((RUNS, GENERATIONS + 1), np.nan)
    for name, number, best in Generation.objects.filter(process__in=runs).values_list("process", "number", "best"):
        scores[runs[name], number] = best
    nearest = np.fmin.accumulate(scores, axis=1)
    won = nearest[:, -1] < 0
    if np.isnan(scores[~won]).any():
        return None
    wins: list[int | None] = sorted((nearest[won] < 0).argmax(axis=1).tolist())
    return Results(wins + [None] * (RUNS - len(wins)), nearest.clip(min=0).mean(axis=0).round(2).tolist())


def _terms(game: Process) -> dict[str, object]:
    return game.settings.rules | game.settings.model_dump(include=SHARED_SETTINGS)


def _ids(game: Process) -> list[str]:
    digest = hashlib.sha256(json.dumps(_terms(game), sort_keys=True).encode()).hexdigest()
    return [f"{PREFIX}{run}{digest}"[: ids.LENGTH] for run in range(RUNS)]
