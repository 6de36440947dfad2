"""Turns that are as short as can be repeat no generation, and change no result."""

import json

import pytest

from evolution import runs, score_here
from evolution.experiments import Design, run_experiment
from gasite.experiments.models import Experiment
from gasite.lessons.measures import CURVES
from gasite.lessons.models import LessonRun
from gasite.problems.jumpers.models import Rivals
from gasite.runs.models import Checkpoint
from gasite.work import turns
from tests.support.turns import claim_next, take_all_turns

pytestmark = pytest.mark.django_db
MEASURES = [*(name for name in CURVES if name != "peaks"), "unseen"]  # a cipher has no landscape
LESSON = {
    "groups": {"a": {"problem": "cipher", "generations": 20, "repeats": 2, "measures": MEASURES}},
    "charts": [{"axis": "Best", "rows": {"A": "a.best"}}],
}


@pytest.fixture
def steps(monkeypatch):
    """The seed and the number of each generation that gets made."""
    made, advance = [], runs.Run.advance

    def counted_advance(run, scorer):
        advance(run, scorer)
        if run.result is None:
            made.append((run.plan.seed, run.latest.population.number))

    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    monkeypatch.setattr(runs.Run, "advance", counted_advance)
    return made


def start_lesson():
    job = LessonRun.objects.create(design_json=json.dumps(LESSON), seed=1)
    job.start()
    return job


def test_a_lesson_run(steps):
    job = start_lesson()
    take_all_turns()
    assert steps == [(seed, number) for seed in (1, 2) for number in range(20)]
    assert job.specific().results == [job.design.run(number, 1, {}).complete() for number in range(2)]
    assert not Checkpoint.objects.exists()


def test_an_experiment(steps):
    design = Design.create("bits", "elites", [1], repeats=3, generations=10, seed=1)
    job = Experiment.objects.start(None, design)
    take_all_turns()
    assert sorted(steps) == [(seed, number) for seed in (1, 2, 3) for number in range(10)]
    assert list(job.specific().results.table()) == list(run_experiment(design).table())


def test_the_rivals(steps):
    job = Rivals.objects.create(terms={}, runs=[[-1]] * 8)
    _, alone = next(job.runs_left())
    job.start()
    take_all_turns()
    last = job.specific().runs[-1]
    assert steps == [(9, number) for number in range(len(last))]
    assert last == alone.complete(score_here)
    assert last[-1] < 0 < min(last[:-1])


def test_a_checkpoint_counts_as_storage_until_its_run_ends(steps):
    job = start_lesson()
    while not Checkpoint.objects.exists():
        turns.take_turn(claim_next())
    under_way = job.specific().stored_bytes
    assert under_way > job.stored_bytes + len(Checkpoint.objects.get().arrays)
    while Checkpoint.objects.exists():
        turns.take_turn(claim_next())
    assert job.specific().stored_bytes < under_way
