import json
import math
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolution import Change, Plan, Strategy, evolve, shipped_strategies
from evolution.problems.jumpers import creature, problem
from tests.evolution.problems.jumpers import checks

NEAR = {"platforms": [[0, 16, 32, 2]], "start": [4, 16], "goal": [8, 14]}


def replay(*genes, **rules):
    return problem.replay(checks.settings(jumps=len(genes) // 2, **rules), np.array(genes, float), 0)


def copies(count, **settings):
    """A founder's genes, and the generation of its mutated copies."""
    plan = Plan.create("jumpers", "by_hand", {"population": count, **settings}, 5)
    first, second = evolve(plan.with_change(Change(generation=1, parents=((0,),) * count)), 2)
    return first.population.genes[0], second.population


def test_choosing_and_checking_a_level_loads_neither_pymunk_nor_numba():
    code = (
        f"import sys, evolution; evolution.Plan.create('jumpers', settings={{'level': {NEAR}}});"
        "print({'pymunk', 'numba'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[4], capture_output=True, text=True)
    assert run.stdout.strip() == "set()"


def test_a_touch_scores_minus_the_seconds_to_spare_so_sooner_is_better():
    soon, late = replay(2, -3, 0, -1, level=NEAR), replay(0, -1, 2, -3, level=NEAR)
    assert soon["reached_goal"]
    assert late["reached_goal"]
    assert soon["score"] < late["score"] < 0 < replay(0, -1, 0, -1, level=NEAR)["score"]
    assert soon["score"] == pytest.approx(soon["seconds"] - 20 - 1 / 60)
    assert [jump["ending"] for jump in soon["jumps"]] == ["touched"]


def test_a_miss_scores_its_closest_approach_and_not_where_it_ended():
    there, and_back = replay(1, -1, level=NEAR), replay(1, -1, -3, -3, level=NEAR)
    assert not there["reached_goal"]
    assert and_back["score"] == and_back["closest"] == pytest.approx(there["score"], abs=0.2)


def test_a_downward_jump_is_played_upward_and_a_huge_one_is_shortened():
    assert replay(1, 2) == replay(1, -2)
    assert replay(24, -12) == replay(6, -3)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=4, max_size=4), st.booleans())
def test_any_finite_genes_are_scored_and_drawn(genes, by_path):
    rules = checks.settings(jumps=2, level="islands", distance="path" if by_path else "straight")
    drawn = json.loads(json.dumps(problem.frames(rules, np.array(genes), 0, 0, 3), allow_nan=False))
    assert drawn["score"] == checks.scores(rules, np.array([genes]))[0]


def test_a_strategys_genes_give_away_its_number_of_jumps():
    strategy = Strategy.from_json({"problem": "jumpers", "genes": {"x1": 1, "y1": -2, "x2": 1, "y2": -2}})
    assert len(strategy.replay(0)["jumps"]) == 2


def test_founders_start_within_the_maximum_initial_impulse():
    genes = problem.genome(checks.settings(max_initial_impulse=2)).random(np.random.default_rng(0), 1000)
    assert (genes[:, ::2].min(), genes[:, ::2].max()) == pytest.approx((-2, 2), abs=0.01)
    assert -2 <= genes[:, 1::2].min() < genes[:, 1::2].max() < 0


def test_half_of_the_jumps_mutate_whole_by_up_to_half_the_initial_impulse():
    parent, children = copies(600, max_initial_impulse=2)
    changes = (children.genes - parent).reshape(-1, 5, 2)
    assert np.array_equal(changes[..., 0] != 0, changes[..., 1] != 0)
    assert (changes != 0).mean() == pytest.approx(0.5, abs=0.03)
    assert (changes[..., 0].min(), changes[..., 0].max()) == pytest.approx((-1, 1), abs=0.01)


def test_a_mutation_that_would_point_down_is_reflected():
    parent, children = copies(200)
    unreflected = (parent + children.births.steps)[:, 1::2]
    assert (unreflected > 0).any()
    assert children.genes[:, 1::2] == pytest.approx(-abs(unreflected), abs=1e-8)


def test_mating_crosses_whole_jumps():
    plan = Plan.create("jumpers", "by_hand", {"mutation_rate": 0}, 5)
    before, after = evolve(plan.with_change(Change(generation=1, parents=((0, 1),) * 9)), 2)
    children, (one, other) = after.population.genes.reshape(9, 5, 2), before.population.genes[:2].reshape(2, 5, 2)
    from_one, from_other = (children == one).all(axis=2), (children == other).all(axis=2)
    assert (from_one ^ from_other).all()
    assert 0.2 < from_one.mean() < 0.8


def test_frames_join_up_from_the_start_to_the_touch():
    drawn = shipped_strategies()["detour-winner"].frames(0, 0, 99)
    start, *jumps = drawn["frames"]
    assert (len(start["poses"]), start["impulse"], start["take_off"][0]) == (1, None, drawn["level"]["start"]["x"])
    assert [jump["impulse"] for jump in jumps] == drawn["impulses"][: len(jumps)]
    for before, after in pairwise(drawn["frames"]):
        assert after["poses"][0] == before["poses"][-1]
        assert after["take_off"] == before["end"][:2]
        assert after["first_tick"] == before["last_tick"]
        assert len(after["poses"]) - 1 == math.ceil((after["last_tick"] - after["first_tick"]) / 2)
        assert after["closest"] <= before["closest"]
    assert (jumps[-1]["ending"], jumps[-1]["closest"]) == ("touched", 0)


def test_a_scene_shows_the_best_nine_as_their_own_frames_do():
    [(population, _)] = evolve(Plan.create("jumpers", seed=1), 1)
    scene = problem.scene(population.plan.settings, population.genes, population.ranking)
    trials = json.loads(json.dumps(scene, allow_nan=False))["trials"]
    assert [trial["place"] for trial in trials] == population.ranking[:9].tolist()
    assert [trial["score"] for trial in trials] == sorted(population.scores)[:9]
    assert trials[4]["frames"] == population.strategy(trials[4]["place"]).frames(0, 0, 99)["frames"]


def test_relatives_look_more_alike_than_founders():
    def hue_gaps(parents, others):
        hues = [[creature.colouring(genes, 3)["hue"] for genes in group] for group in (parents, others)]
        return np.median(abs((np.subtract(*hues) + 180) % 360 - 180))

    parent, children = copies(200)
    founders = problem.genome(checks.settings()).random(np.random.default_rng(0), 400)
    assert hue_gaps([parent] * 200, children.genes) < 25
    assert hue_gaps(founders[:200], founders[200:]) > 70
