import math

import numpy as np
import pytest

from benchmarks.lines import CLOSE, chase
from evolution import InputError, Plan, Strategy, evolve
from evolution.problems.lines import LinesSettings, problem


def populations(generations=60, **settings):
    return [each.population for each in evolve(Plan.create("lines", settings=settings, seed=1), generations)]


def test_a_line_is_laid_out_joint_by_joint():
    file = {"problem": "lines", "settings": {"target": "(20, 90)"}, "genes": {"angle1": 90, "angle2": -90}}
    shown = Strategy.from_json(file).frames(0, 0, 10)
    assert shown["line"] == [[0, 0], [0, 50], [50, 50]]
    assert [frame["distance"] for frame in shown["frames"]] == pytest.approx(
        [math.hypot(20, 90), math.hypot(20, 40), 50]
    )
    assert shown["score"] == pytest.approx(50)


def test_a_turn_is_put_into_words_without_its_whole_circles():
    words = Strategy.from_json({"problem": "lines", "genes": {"angle1": 710, "angle2": 30}}).describe()
    assert words == [{"degrees": 10, "side": "right"}, {"degrees": 30, "side": "left"}]


def test_the_best_five_are_duplicated_and_all_ten_mutate():
    *_, before, after = populations()
    scene = problem.scene(before.plan.settings, before.genes, before.ranking)
    assert sorted(after.births.parents[:, 0]) == sorted(2 * before.ranking[: scene["survivors"]].tolist())
    assert (len(scene["lines"]), scene["survivors"]) == (10, 5)
    assert (after.genes != before.genes[after.births.parents[:, 0]]).all()
    assert scene["distances"] == pytest.approx([math.dist(line[-1], (45, 55)) for line in scene["lines"]], abs=0.02)


@pytest.mark.parametrize("joints", [2, 6, 30])
def test_the_lines_catch_a_target_that_jumps(joints):
    assert (chase(joints, 40).min(axis=1) <= CLOSE).mean() >= 0.95


@pytest.mark.parametrize(("joints", "target", "gap"), [(6, [-300, -400], 400), (1, [0, 30], 70)])
def test_the_lines_point_at_a_target_that_they_cannot_reach(joints, target, gap):
    last = populations(120, joints=joints, target=target)[-1]
    assert gap <= last.scores.min() <= gap + 5
    assert problem.scene(last.plan.settings, last.genes, last.ranking)["shortfall"] == gap


def test_steps_shrink_near_the_target_only_if_the_lines_may_settle():
    settled, restless = (np.abs(populations(settle=settle)[-1].births.steps).mean() for settle in (True, False))
    assert 0 < settled < restless / 10


@pytest.mark.parametrize(
    ("target", "reason"), [([1, 2, 3], "Give x and y"), (5, "Give x and y"), ([0, 1e9], "between"), ("a, b", "number")]
)
def test_a_bad_target_is_refused(target, reason):
    with pytest.raises(InputError, match=reason):
        LinesSettings.parse({"target": target})
