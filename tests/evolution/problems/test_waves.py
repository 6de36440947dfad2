import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from benchmarks.waves import UNITS, curve, miss
from evolution import Change, InputError, Plan, Strategy, evolve
from evolution.problems.waves import problem
from evolution.problems.waves.settings import WavesSettings

KNOWN_POINTS = [[3, 2], [5, 7], [10, 1]]
KNOWN_GENES = {"length": 4, "height": 2, "v_shift": 9, "h_shift": 2}


def strategy(points=KNOWN_POINTS, **genes):
    return Strategy.from_json({"problem": "waves", "settings": {"points": points}, "genes": KNOWN_GENES | genes})


def last(generations=30, preset=None, **settings):
    *_, generation = evolve(Plan.create("waves", preset, settings, seed=1), generations)
    return generation


def scene(generation):
    return problem.scene(generation.best.settings, generation.population.genes, generation.population.ranking)


def test_the_known_answer_is_added_up_point_by_point():
    shown = strategy().frames(0, 0, 10)
    assert shown["score"] == pytest.approx(15.181405, abs=1e-6)
    assert [frame["sum"] for frame in shown["frames"]] == pytest.approx([0, 7.832294, 9, 15.181405], abs=1e-6)
    assert shown["genes"] == pytest.approx(KNOWN_GENES)


@pytest.mark.parametrize("length", [5e-324, -1e-300, -4, 1e308])
def test_any_length_but_zero_can_be_scored_and_drawn(length):
    shown = strategy(length=length, height=1e300).frames(0, 0, 10)
    assert math.isfinite(shown["score"])
    json.dumps(shown, allow_nan=False)


def test_a_length_of_zero_is_refused():
    with pytest.raises(InputError, match="length can't be 0"):
        strategy(length=0)


@pytest.mark.parametrize("units", UNITS)
def test_the_default_recovers_a_noisy_wave_in_any_units(units):
    assert max(miss(case, units=UNITS[units]) for case in range(4)) <= 10


def test_far_from_zero_a_strategy_file_still_follows_the_formula():
    x, y = np.array([[2001, 2004, 2009, 2015], [-3, 1, -2, 0.5]])
    generation = last(points=np.column_stack([x, y]).tolist())
    score = generation.contenders[0].score
    assert np.abs(y - curve(x, **generation.best.named_genes)).sum() == pytest.approx(score, abs=1e-9)
    assert Strategy.from_json(generation.best.to_json()).replay(0)["score"] == pytest.approx(score, abs=1e-9)


clicks = st.lists(st.tuples(st.integers(0, 800), st.integers(0, 400)), max_size=8)


@hypothesis_settings(max_examples=30)
@given(clicks, st.sampled_from([20, 300]), st.sampled_from([1, 1e-6, 1e9]))
def test_every_path_turns_gently_and_stays_on_the_canvas(points, radius, scale):
    points, canvas = [(x * scale, y * scale) for x, y in points], (0, 0, 800 * scale, 400 * scale)
    plan = Plan.create("waves", settings={"points": points, "canvas": canvas, "turn_radius": radius}, seed=1)
    length, height, v_shift, _ = np.concatenate([each.population.genes for each in evolve(plan, 27)]).T / scale
    assert (np.abs(height) * 4 * math.pi**2 * radius <= length**2 * (1 + 1e-12)).all()
    assert (np.abs(v_shift - 200) + np.abs(height) <= 200 + 1e-9).all()


def test_a_limit_tightened_on_the_way_binds_the_elites_too():
    plan = Plan.create("waves", seed=1).with_change(Change(generation=10, settings={"turn_radius": 500}))
    *_, generation = evolve(plan, 11)
    length, height, *_ = generation.population.genes.T
    assert (np.abs(height) <= length**2 / (4 * math.pi**2 * 500) * (1 + 1e-12)).all()


def test_classic_breeds_from_the_two_best_in_whole_steps():
    *_, before, after = (each.population for each in evolve(Plan.create("waves", "classic", seed=1), 26))
    assert set(after.births.parents.ravel()) == set(before.ranking[:2])
    assert np.array_equal(after.genes[:2], before.genes[before.ranking[:2]])
    assert set(after.births.shares.ravel()) == {0, 0.5, 1}
    assert set(np.abs(after.births.steps).ravel()) == {0, 1, 2, 3, 4, 10, 50}


@pytest.mark.parametrize("points", [[], [[400, 100]], [[-5e30, 1e-30]], [[7, 7]] * 3, [[0, 0]], [[1, 5], [9, 5]]])
def test_no_points_one_point_or_a_level_row_are_fitted(points):
    generation = last(100, points=points)
    canvas = generation.best.settings.map.canvas
    assert all(error < canvas.pixel_height for error in generation.best.replay(0)["errors"])
    assert all(canvas.left <= x <= canvas.right and canvas.bottom <= y <= canvas.top for x, y in points)
    json.dumps(scene(generation), allow_nan=False)


def test_points_above_each_other_cost_the_gap_between_them():
    assert last(points=[[300, 100], [300, 260]]).contenders[0].score == pytest.approx(160)


@pytest.mark.parametrize(
    ("points", "canvas"),
    [
        ([[100, 50], [700, 300]], (0, 0, 800, 400)),
        ([[0, 0], [100, 1]], (-5, -1, 105, 2)),
        ([[100, -30], [700, -10]], (0, -50, 800, 10)),
    ],
)
def test_the_canvas_is_in_pixels_unless_the_points_are_not(points, canvas):
    assert WavesSettings.parse({"points": points}).map.canvas == canvas


def test_a_scene_shows_the_best_wave_and_what_holds_it_back():
    generation = last(250, population=200, turn_radius=200)
    shown = scene(generation)
    assert shown["score"] == generation.population.scores.min()
    assert shown["path"] == pytest.approx(400 - curve(np.linspace(0, 800, 201), **shown["genes"]), abs=0.051)
    assert len(shown["others"]) == 17
    assert shown["held_by"] == ["turn_radius"]
    assert scene(last(250))["held_by"] == []


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2\n-3,4000",
        "1.5, 2\r-3, 4e3\r",
        "  1.5   2 \n\n−3 4000\n",
        "1,5 2\n-3 4000",
        "1.5, 2.\n-3, 4000.0",
        "(1.5, 2), (-3, 4000)",
        "\ufeffx,y\r\n1.5,2\r\n,\r\n-3,4000\r\n",
        "sep=;\nSurvey 3;\n\nZeit;Höhe\n1,5;2\n-3;4.000",
        "Run 3\n1.5 2\n-3 4000",
        "1.5\t2\n-3\t4,000",
        "1,5\t2\n-3\t4\u00a0000",
        '"1,5","2"\n"-3","4000"',
        "name,east,north,\nwell,1.5,2,\nold oak,-3,4000,",
        "id,Y (m),X (m)\n1,2,1.5\n2,4000,-3",
    ],
)
def test_points_are_read_as_people_write_them(text):
    assert WavesSettings.parse({"points": text}).points == ((1.5, 2), (-3, 4000))


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"points": "x,y\n1,2\n\n3,\n"}, "Line 4 should have two numbers"),
        ({"points": "1O,2\n3,4"}, "Line 1 should have two numbers"),
        ({"points": "1O 2\n3 4"}, "Line 1 should have two numbers"),
        ({"points": "1,2\nnan,4"}, "Line 2 should have two numbers"),
        ({"points": "oak,1,2\nTotal,1,2"}, "Line 2 is marked 'Total'"),
        ({"points": "treasure"}, "Line 1 should have two numbers"),
        ({"points": "1,2\n1,5,2,5"}, "Line 2 has 4 numbers"),
        ({"points": "x,y\n1,2\n1,5,2"}, "Line 3 has 3 numbers"),
        ({"points": "1;2\n1,234;5"}, "On line 2, 1,234 could be a decimal or thousands. Write 1234 or 1,2340"),
        ({"points": "1,5;2\n2.5;3"}, "Line 1 has 1,5 but line 2 has 2.5"),
        ({"points": "1,2\n" * 10_001}, "at most 10,000 points"),
        ({"points": [[1, 2]] * 10_001}, "at most 10,000 points"),
        ({"points": " " * 1_000_001}, "at most 1,000,000 characters"),
        ({"points": [1, 2]}, "Give each point as x and y"),
        ({"points": [[1, 2], [1e200, 0]]}, "Point 2 is too far out"),
        ({"points": "1e999,0"}, "must be a number"),
        ({"canvas": "0, 0, 0, 400"}, "Give left, bottom, right and top"),
    ],
)
def test_unclear_points_are_refused_with_the_cause(settings, reason):
    with pytest.raises(InputError, match=reason):
        WavesSettings.parse(settings)


coordinates = st.integers(-5000, 5000) | st.floats(-1e100, 1e100)


@given(st.lists(st.tuples(coordinates, coordinates), max_size=5), st.sampled_from([",", ", ", " , ", "\t", " ", "|"]))
def test_written_points_are_read_back_exactly(points, separator):
    text = "\n".join(f"{x!r}{separator}{y!r}" for x, y in points)
    assert WavesSettings.parse({"points": text}).points == tuple(points)


@hypothesis_settings(max_examples=300)
@given(
    thousandths=st.lists(st.tuples(*[st.integers(-(10**7), 10**7)] * 2), min_size=1, max_size=4),
    decimals=st.integers(0, 3),
    style=st.sampled_from([(",", ".", ""), (";", ",", ""), (";", ",", "."), ("\t", ".", ","), ("\t", ",", "\u00a0")]),
    top=st.sampled_from([[], [["x", "y"]], [["Survey of 2024"], [], ["East (m)", "North (m)"]]]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
)
def test_a_spreadsheet_in_any_locale_is_read_rightly_or_called_ambiguous(thousandths, decimals, style, top, line_end):
    separator, decimal_mark, thousands_mark = style
    marks = str.maketrans({".": decimal_mark, ",": thousands_mark})
    points = tuple((round(x / 1000, decimals), round(y / 1000, decimals)) for x, y in thousandths)
    rows = top + [[f"{value:,.{decimals}f}".translate(marks) for value in point] for point in points]
    try:
        read = WavesSettings.parse({"points": line_end.join(map(separator.join, rows))}).points
    except InputError as error:
        read = str(error)
    assert read == points or (decimals in (0, 3) and "could be a decimal or thousands" in read)


@given(st.text('0123456789.,;-e \t\n\r"(x)y\0', max_size=30))
def test_any_text_gives_a_drawable_map_or_a_clear_error(text):
    try:
        generation = last(1, points=text, population=2)
    except InputError:
        return
    json.dumps(scene(generation), allow_nan=False)
