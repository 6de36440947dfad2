"""Measurements that the tests take on a small scale and benchmarks/jumpers.py takes on a large one."""

import hashlib
import math

import numpy as np

from evolution import InputError, Plan, evolve
from evolution.problems.jumpers import creature, problem
from evolution.problems.jumpers.layout import HEIGHT, MAX_PLATFORMS, MIN_THICKNESS, WIDTH, read_layout
from evolution.problems.jumpers.levels import LEVELS
from evolution.problems.jumpers.rules import Ending
from evolution.problems.jumpers.simulation import Simulation
from evolution.problems.jumpers.space import build_space

FLAT = {"platforms": [[0, 16, 32, 2]], "start": [16, 16], "goal": [1, 8]}
# The choice of a player who always breeds nine from the best score, and never undoes.
GREEDY = {"selection": "best", "pool_size": 1}


def settings(**values):
    return problem.settings_type.parse(values)


def any_genes(seed, count, jumps=5):
    """From the whole of the bounds, with a fifth of the genes right on one."""
    low, high = problem.genome(settings(jumps=jumps)).bounds
    return low + (high - low) * np.random.default_rng(seed).uniform(-0.125, 1.125, (count, 2 * jumps)).clip(0, 1)


def scores(rules, genes):
    return problem.score(rules, genes, np.zeros(len(genes), int))["score"]


def random_layout(seed):
    """A valid layout of slabs, pillars and blocks that overlap freely, many as thin as is allowed."""
    rng = np.random.default_rng(seed)
    while True:
        sizes = np.maximum(MIN_THICKNESS, rng.uniform(-4, 8, (rng.integers(3, MAX_PLATFORMS), 2)))
        boxes = np.hstack([rng.random(sizes.shape) * ((WIDTH, HEIGHT) - sizes), sizes])
        if seed % 2:  # snapped to a grid, so that edges meet exactly
            boxes = np.floor(boxes * 2) / 2
        start, goal = (rng.random((2, 2)) * (WIDTH, HEIGHT)).tolist()
        floor = [0, HEIGHT - MIN_THICKNESS, WIDTH, MIN_THICKNESS]
        try:
            return read_layout({"platforms": [floor, *boxes.tolist()], "start": start, "goal": goal})
        except InputError:
            continue


def trials_every_way(level, genes):
    """The last states of these trials: in one batch, backwards in a used space, alone, and recorded."""
    layout, impulses = LEVELS[level].layout, creature.impulses(genes)
    used = Simulation(layout, True, 5)
    return [
        used.run(impulses),
        used.run(impulses[::-1].copy())[::-1],
        np.concatenate([Simulation(layout, True, 5).run(each[None]) for each in impulses]),
        np.array([used.record(each)[0][-1] for each in impulses]),
    ]


def related_genes(seed, count):
    """Like a population: many begin with the same jumps."""
    genes, rng = any_genes(seed, count), np.random.default_rng(seed)
    for row in range(1, count, 2):
        shared = rng.integers(11)
        genes[row, :shared] = genes[row - 1, :shared]
    return genes


def fingerprint(level, seed, count):
    """Of every bit of these trials' last states, to compare between processes."""
    last = Simulation(LEVELS[level].layout, True, 5).run(creature.impulses(related_genes(seed, count)))
    return hashlib.sha256(last.tobytes()).hexdigest()


def intrusions(layout, genes):
    """The jumps made, the deepest that any part's centre went into a platform, and the deepest overlap at rest.

    To pass through a platform, a part's centre must reach its middle: half of MIN_THICKNESS deep or more.
    """
    simulation, (space, body, parts) = Simulation(layout, False, genes.shape[1] // 2), build_space(layout)
    boxes = np.array(layout.solids)
    half, middle = boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2
    jumps, in_flight, at_rest = 0, 0.0, 0.0
    for impulses in creature.impulses(genes):
        states, poses = simulation.record(impulses)
        jumps += len(states) - 1
        between = np.concatenate([poses[:-1] + share * np.diff(poses, axis=0) for share in (0.25, 0.5, 0.75, 1)])
        down = np.stack([-np.sin(between[:, 2]), np.cos(between[:, 2])], axis=1)
        for offset in (0, *(circle.y for circle in creature.CIRCLES)):
            inside = half - abs((between[:, :2] + offset * down)[:, None] - middle)
            in_flight = max(in_flight, np.minimum(inside[..., 0], inside[..., 1]).max())
        for state in states[np.isin(states["ending"], [Ending.RESTED, Ending.RESTLESS])]:
            body.position, body.angle = (state["x"], state["y"]), state["angle"]
            at_rest = max(at_rest, depth(space, parts))
    return jumps, in_flight, at_rest


def depth(space, parts):
    """How far the creature is inside a platform, as pymunk measures it."""
    hits = [hit for part in parts for hit in space.shape_query(part) if hit.shape not in parts]
    return max((-point.distance for hit in hits for point in hit.contact_point_set.points), default=0)


def upright_share(genes):
    """Of these single jumps from the middle of a flat floor, the share that end within 10° of upright."""
    last = Simulation(read_layout(FLAT), False, 1).run(creature.impulses(genes))
    return float(np.mean(np.cos(last["angle"]) > math.cos(math.radians(10))))


def first_win(seed, generations, preset=None, **changes):
    """The number of the first generation that touches the goal, or infinity."""
    populations = (each.population for each in evolve(Plan.create("jumpers", preset, changes, seed), generations))
    return next((each.number for each in populations if each.scores.min() < 0), math.inf)
