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
from gasite.visitors.models import Visitor
from gasite.work.models import Status

RUNS = 9
GENERATIONS = 80  # after generation 0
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
    """Set the rivals for this game's rules running, unless they already exist."""
    names = _ids(game)
    if Process.objects.filter(pk=names[0]).exists():
        return
    with suppress(IntegrityError), transaction.atomic():  # another player may get there first
        # A visitor with no key owns them all: nobody can change them, and together they get one share of the workers.
        machine = Visitor.objects.filter(jobs__id__startswith=PREFIX).first() or Visitor.objects.create()
        for seed, name in enumerate(names, 1):
            plan = Plan.create(game.problem, "by_hand", _terms(game), seed).to_json()
            title = f"The machine's run {seed}"
            rival = Process.objects.create(id=name, owner=machine, name=title, problem=game.problem, plan_json=plan)
            rival.add_generations(GENERATIONS + 1)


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
