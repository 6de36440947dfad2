import math
import re
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolution import InputError, Plan, shipped_strategies
from evolution.problems.jumpers import problem
from evolution.problems.jumpers.layout import detours, read_layout
from evolution.problems.jumpers.levels import LEVELS
from evolution.problems.jumpers.paths import SPACING
from tests.evolution.problems.jumpers import checks

FLOOR = [0, 16, 32, 2]


def layout(*platforms, **changes):
    return {"platforms": [FLOOR, *platforms], "start": [4, 16], "goal": [28, 14]} | changes


@pytest.mark.parametrize("name", LEVELS)
def test_a_shipped_level_is_valid_and_its_winner_wins(name):
    assert read_layout(LEVELS[name].layout.model_dump(mode="json")) == LEVELS[name].layout
    winner = shipped_strategies()[f"{name}-winner"]
    assert winner.settings.level == name
    assert winner.replay(0)["reached_goal"]
    # Processors round differently, so a winner must not depend on the last digits.
    nudged = winner.genes + np.random.default_rng(0).normal(0, 1e-9, (20, 10))
    assert checks.scores(winner.settings, nudged).max() < 0


@pytest.mark.parametrize("name", LEVELS)
def test_founders_do_not_win(name):
    rules = checks.settings(level=name)
    assert checks.scores(rules, problem.genome(rules).random(np.random.default_rng(0), 200)).min() > 0


def test_the_default_process_wins_the_first_level():
    assert sum(checks.first_win(seed, 30) < 30 for seed in range(20)) >= 19


def test_nine_creatures_typically_win_the_first_level_within_ten_generations():
    assert 2 < statistics.median(checks.first_win(seed, 12, "by_hand", **checks.GREEDY) for seed in range(9)) <= 10


def test_the_detour_deceives_straight_distance_and_not_path_distance():
    assert all(checks.first_win(seed, 15, level="detour", distance="path") < 15 for seed in range(2))
    assert all(checks.first_win(seed, 15, level="detour") == math.inf for seed in range(2))


def test_a_detour_is_nothing_in_sight_of_the_goal_and_the_way_round_behind_a_wall():
    grid = detours(read_layout(layout([15, 8, 2, 8], goal=[22, 14])))
    assert grid[round(3 / SPACING), round(29 / SPACING)] == 0
    way_round = 2 * math.hypot(5, 6.4) + 2
    assert grid[round(14 / SPACING), round(10 / SPACING)] == pytest.approx(way_round - 12, abs=0.8)


@pytest.mark.parametrize("typed", ["gap", " GAP ", "Mind the gap", 2, "2"])
def test_a_level_is_found_by_name_title_or_number(typed):
    assert checks.settings(level=typed).level == "gap"


def test_a_layout_plays_like_the_level_it_copies_and_survives_a_plans_file():
    plan = Plan.create("jumpers", settings={"level": LEVELS["stairs"].layout.model_dump(mode="json")}, seed=1)
    assert Plan.from_json(plan.to_json()).settings == plan.settings
    genes = checks.any_genes(0, 20)
    assert (
        checks.scores(plan.settings, genes).tolist() == checks.scores(checks.settings(level="stairs"), genes).tolist()
    )


def test_a_layout_may_name_its_numbers():
    named = {
        "platforms": [{"x": 0, "y": 16, "width": 32, "height": 2}],
        "start": {"x": 4, "y": 16},
        "goal": {"x": 28, "y": 14},
    }
    assert read_layout(named) == read_layout(layout())


def test_the_creature_stands_on_the_first_platform_under_the_start():
    assert read_layout(layout([2, 10, 4, 1], [2, 3, 4, 1], start=[4, 6])).feet == (4, 10)


@pytest.mark.parametrize("top", np.linspace(9, 9.25, 6).tolist())
def test_a_gap_of_one_metre_is_a_way_through_wherever_it_lies(top):
    assert read_layout(layout([15, 0, 1, top], [15, top + 1, 1, 6])).goal == (28, 14)


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ("medow", "Did you mean 'meadow'?"),
        (99, "no level called '99'"),
        ('{"platforms": [', "not valid JSON"),
        ([1, 2], "A level is a name, or a layout"),
        (layout(colour="red"), "A level is a name, or a layout"),
        ({"start": [4, 16], "goal": [28, 14]}, "needs a list of platforms"),
        (layout(goal=None), "needs a goal of two numbers"),
        (layout(start=[4, math.nan]), "needs a start of two numbers"),
        (layout([1, 2, 3]), "Platform 2 must be four numbers"),
        (layout([1, 2, True, 3]), "Platform 2 must be four numbers"),
        (layout(*[FLOOR] * 60), "at most 60 platforms"),
        (layout([10, 10, 5, 0.2]), "Platform 2 is too thin"),
        (layout([10, 10, -5, 2]), "Platform 2 is too thin"),
        (layout([30, 5, 5, 1]), "Platform 2 must be within the level"),
        (layout(start=[-1, 5]), "The start must be within the level"),
        (layout(start=[4, 17]), "The start is inside platform 1"),
        (layout(platforms=[[10, 16, 22, 2]]), "The start has nothing under it"),
        (layout(platforms=[]), "The start has nothing under it"),
        (layout([2, 14, 4, 1]), "doesn't fit at the start: platform 2"),
        (layout(start=[0.1, 16]), "doesn't fit at the start: the level's edge"),
        (layout(goal=[1e300, 5]), "The goal must be within the level"),
        (layout([26, 12, 4, 4]), "The goal is inside platform 2"),
        (layout(goal=[28, 15.7]), "no room to turn"),
        (layout(goal=[4.5, 15]), "no need to jump"),
        (layout([15, 0, 0.5, 16]), "walled off"),
        (layout([15, 0, 1, 9], [15, 9.7, 1, 6.3]), "walled off"),
        (layout([15, 0, 1, 9], [16, 9, 1, 7]), "walled off"),
        (layout(goal=[28, 2]), "too high"),
    ],
)
def test_an_impossible_level_is_refused_with_the_reason(level, message):
    with pytest.raises(InputError, match=re.escape(message)) as refusal:
        checks.settings(level=level)
    assert list(refusal.value.reasons) == ["level"]


def test_a_platform_on_the_way_brings_a_high_goal_within_reach():
    assert read_layout(layout([20, 9.5, 4, 1], goal=[28, 2])).goal == (28, 2)


anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["x", "y", "width"]), inner),
)


@given(st.sampled_from(["platforms", "start", "goal"]), anything)
def test_any_json_is_a_playable_level_or_a_plain_refusal(key, value):
    try:
        rules = checks.settings(level=layout() | {key: value})
    except InputError as refusal:
        reasons = refusal.reasons
    else:
        reasons = {"level": ""}
        assert np.isfinite(checks.scores(rules, checks.any_genes(0, 1))).all()
    assert list(reasons) == ["level"]
