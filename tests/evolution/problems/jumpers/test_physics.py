import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np
import pymunk
import pytest

from evolution.problems.jumpers import creature, problem
from evolution.problems.jumpers.layout import GOAL_SIDE, GOAL_SPIN, MIN_THICKNESS, read_layout
from evolution.problems.jumpers.levels import LEVELS
from evolution.problems.jumpers.overlap import overlap
from evolution.problems.jumpers.rules import MAX_JUMP_TICKS, TICKS_PER_SECOND, Ending
from evolution.problems.jumpers.simulation import Simulation, run_trials
from evolution.problems.jumpers.space import build_space
from tests.evolution.problems.jumpers import checks


def record(layout, *jumps):
    return Simulation(read_layout(layout), False, len(jumps)).record(np.array(jumps, float))


def test_compiled_stepping_matches_pymunks_public_calls():
    _, poses = record(checks.FLAT, (2, -3))
    space, body, _ = build_space(read_layout(checks.FLAT))
    body.velocity, body.angular_velocity = (4, -6), 4 * creature.LEAN
    for pose in poses[1:]:
        space.step(1 / 60)
        assert (*body.position, body.angle) == pytest.approx(tuple(pose), abs=1e-9)


def test_a_pose_gives_the_true_centre_of_mass():
    _, _, parts = build_space(read_layout(checks.FLAT))
    masses = [part.area * density for part, density in zip(parts, (1, 1, 100), strict=True)]
    assert np.average([part.center_of_gravity.y for part in parts], weights=masses) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("impulse", [1, 3, 6])
def test_a_straight_jump_rises_as_newton_says_and_does_not_bounce(impulse):
    _, poses = record(checks.FLAT, (0, -impulse))
    heights, speed = poses[0, 1] - poses[:, 1], impulse / 0.5
    assert heights.max() == pytest.approx(speed**2 / 20, abs=speed / 100)
    assert heights[round(speed / 5 * 60) + 3 :].max() < 0.01
    assert heights[-1] == pytest.approx(0, abs=0.01)  # so the top of the jump was not taken for rest


@pytest.mark.parametrize("level", ["stairs", "tower"])
def test_a_trial_is_the_same_to_the_bit_however_it_is_run(level):
    first, *others = checks.trials_every_way(level, checks.related_genes(1, 300))
    assert all(other.tobytes() == first.tobytes() for other in others)


def test_trials_are_the_same_in_another_process():
    code = f"from {checks.__name__} import fingerprint; print(fingerprint('window', 2, 200))"
    root = Path(__file__).parents[4]
    elsewhere = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True, check=True)
    assert elsewhere.stdout.strip() == checks.fingerprint("window", 2, 200)


def test_threads_score_and_record_at_once_without_mixing_up():
    rules, together = checks.settings(level="detour", distance="path"), threading.Barrier(4)

    def work(seed):
        genes = checks.any_genes(seed, 100)
        return checks.scores(rules, genes).tolist(), problem.frames(rules, genes[0], 0, 0, 6)

    with ThreadPoolExecutor(4, initializer=together.wait) as pool:
        assert list(pool.map(work, range(8))) == [work(seed) for seed in range(8)]
    assert run_trials.targetoptions["nogil"]


@pytest.mark.parametrize("name", LEVELS)
def test_shipped_platforms_are_solid(name):
    _, in_flight, at_rest = checks.intrusions(LEVELS[name].layout, checks.any_genes(0, 40))
    assert in_flight < MIN_THICKNESS / 4
    assert at_rest < 0.01


@pytest.mark.parametrize("seed", range(8))
def test_any_valid_layouts_platforms_are_solid(seed):
    _, in_flight, at_rest = checks.intrusions(checks.random_layout(seed), checks.any_genes(seed, 15))
    assert in_flight < MIN_THICKNESS / 4
    assert at_rest < 0.01


@pytest.mark.parametrize("room", [creature.WIDTH - 0.05, creature.HEIGHT - 0.05])
def test_a_creature_never_ends_wedged_under_a_roof_that_is_just_too_low(room):
    layout = read_layout(checks.FLAT | {"platforms": [*checks.FLAT["platforms"], [18, 10, 8, 6 - room]]})
    genes = np.random.default_rng(0).uniform((0, -3), (6, 0), (400, 2, 2)).reshape(400, 4)
    assert checks.intrusions(layout, genes)[2] < 0.01


def test_the_overlap_is_the_one_that_pymunk_finds():
    layout = read_layout(checks.FLAT | {"platforms": [*checks.FLAT["platforms"], [8, 8, 2, 2]]})
    space, body, parts = build_space(layout)
    poses = np.random.default_rng(0).uniform((7, 7, 0), (8.1, 8.1, 7), (500, 3)).tolist()
    measure, compared = numba.njit(lambda solids, x, y, angle: overlap(solids, x, y, angle)), 0
    for x, y, angle in poses:
        body.position, body.angle = (x, y), angle
        if 0 < (expected := checks.depth(space, parts)) < 0.1:
            assert measure(np.array(layout.solids, float), x, y, angle) == pytest.approx(expected, abs=1e-6)
            compared += 1
    assert compared > 20


def test_the_thinnest_floor_stops_the_fastest_fall():
    for drop in np.linspace(0, 0.4, 20).tolist():
        layout = {"platforms": [[0, 1.5 + drop, 2, 0.5], [0, 17.5, 32, 0.5]], "start": [1.9, 0.5], "goal": [1, 10]}
        states, _ = record(layout, (6, -0.5))
        assert states[-1]["ending"] == Ending.RESTED
        assert 16 < states[-1]["y"] < 17.5


@pytest.mark.parametrize("impulse", [3, 6])
def test_nine_jumps_in_ten_end_upright(impulse):
    genome = problem.genome(checks.settings(jumps=1, max_initial_impulse=impulse))
    assert checks.upright_share(genome.random(np.random.default_rng(0), 500)) >= 0.9


def test_a_fall_ends_the_trial():
    states, _ = record(LEVELS["gap"].layout, (4, -4), (1, -1), (1, -1))
    assert states["ending"].tolist() == [Ending.RESTED, Ending.FELL]


def test_a_creature_that_never_rests_ends_its_trial(monkeypatch):
    monkeypatch.setattr("evolution.problems.jumpers.space.FRICTION", 0)
    states, poses = record(checks.FLAT, (0.2, -0.1), (1, -1))
    assert states["ending"].tolist() == [Ending.RESTED, Ending.RESTLESS]
    assert len(poses) == MAX_JUMP_TICKS + 1


def test_the_closest_approach_is_the_gap_between_the_outlines():
    layout = LEVELS["meadow"].layout
    simulation, (_, body, parts) = Simulation(layout, False, 5), build_space(layout)
    goal = pymunk.Body()
    goal.position, square = layout.goal, pymunk.Poly.create_box(goal, (GOAL_SIDE, GOAL_SIDE))

    def gap(x, y, angle, goal_angle):
        body.position, body.angle, goal.angle = (x, y), angle, goal_angle
        square.cache_bb()
        points = [(part.offset, part.radius) for part in parts[:2]] + [(each, 0) for each in parts[2].get_vertices()]
        return max(0, min(square.point_query(body.local_to_world(at)).distance - radius for at, radius in points))

    for impulses in creature.impulses(checks.any_genes(3, 12)):
        states, poses = simulation.record(impulses)
        gaps = [gap(*pose, GOAL_SPIN * tick / TICKS_PER_SECOND) for tick, pose in enumerate(poses.tolist())]
        assert states[-1]["closest"] == pytest.approx(min(gaps)) == gaps[states[-1]["closest_tick"]]
