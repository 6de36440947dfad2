from itertools import pairwise

import numpy as np
import pytest

from evolution import Change, Plan, evolve
from evolution.births import NOBODY, Origin
from evolution.changes import Supplied
from evolution.operators import OPERATORS
from evolution.presets import presets_of
from evolution.problems import all_problems
from evolution.retelling import pool_of, stages_of

QUICK = {"tetris": {"piece_limit": 30, "trials": 1}, "jumpers": {"jumps": 2}}


def plan_of(name, preset=None, **settings):
    return Plan.create(name, preset, {"population": 8, "pool_size": 3} | QUICK.get(name, {}) | settings, seed=5)


def rebuild(plan, generations=4):
    """Check every strategy that has parents, and return the stages of them all."""
    found = []
    for before, after in pairwise(each.population for each in evolve(plan, generations)):
        for place in np.flatnonzero(after.births.parents[:, 0] != NOBODY):
            found.append(stages_of(before, after, place))
            assert found[-1].repaired.tolist() == after.genes[place].tolist()
    return found


@pytest.mark.parametrize(
    ("name", "role", "operator"),
    [
        (problem.name, role, name)
        for problem in all_problems()
        for role, operators in OPERATORS.items()
        for name, operator in operators.items()
        if operator.suits_genome(plan_of(problem.name).stage(0).genome)
    ],
)
def test_every_child_is_rebuilt_exactly_for_every_operator_and_problem(name, role, operator):
    stages = rebuild(plan_of(name, mutation_rate=0.7, **{role: operator}))
    assert len(stages) == 24
    assert any((each.mutated != each.crossed).any() for each in stages)


@pytest.mark.parametrize(
    ("name", "preset"), [(each.name, name) for each in all_problems() for name in presets_of(each)]
)
def test_every_child_is_rebuilt_exactly_for_every_preset(name, preset):
    assert rebuild(plan_of(name, preset, elites=1))


def test_reflections_and_repairs_are_told_apart():
    stages = rebuild(plan_of("waves", mutation_size=30), 8)
    assert any((each.reflected != each.mutated).any() for each in stages)
    mended = np.array([each.repaired != each.reflected for each in stages])
    assert mended.any(axis=0).tolist() == [False, True, False, False]


def test_elites_are_rebuilt_when_new_limits_bind_them_and_when_they_broke_the_old_ones():
    too_sharp = Supplied(genes=(100, 150, 200, 0))
    plan = plan_of("waves", elites=7).with_change(Change(generation=0, supplied=(too_sharp,) * 2))
    stages = rebuild(plan.with_settings(2, {"turn_radius": 5000}))
    assert too_sharp.genes in [tuple(each.repaired) for each in stages[:7]]
    assert all(each.repaired[1] != each.crossed[1] for each in stages[8:15])


def test_children_of_parents_chosen_by_hand_are_rebuilt():
    assert rebuild(plan_of("jumpers").with_change(Change(generation=1, parents=((0,), (1, 2)) * 4)), 2)


def test_a_pool_lists_candidates_best_first_and_holds_the_parent():
    plan = plan_of("bits", elites=1, restart_every=3, pool_chance=0.4)
    for before, after in pairwise(each.population for each in evolve(plan, 6)):
        for place in np.flatnonzero(after.births.origins == Origin.CHILD):
            for side in (0, 1):
                pool = pool_of(after, place, side)
                assert after.births.parents[place, side] in pool
                assert set(pool) <= set(before.candidates)
                assert sorted(pool, key=before.ranking.tolist().index) == pool
