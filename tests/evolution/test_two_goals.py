"""Scores that come in pairs."""

import math

import moocore
import numpy as np
import pytest

from evolution import Change, EvolutionError, InputError, Plan, Process, evolve, fronts, maximise, minimise
from evolution.births import Origin
from evolution.experiments import Design
from evolution.files import read_process, write_process
from evolution.genome import Gene, Genome
from evolution.goals import Goal, goals_in
from evolution.problem import Problem
from evolution.problems.custom.declaration import EXAMPLES
from evolution.trials import join

BOTH_ENDS = "genome = reals(1, 0, 1)\n{}\ndef score(genes):\n    return genes[0], genes[0] ** 2"


def zdt1(x):
    waste = 1 + 9 * x[1:].mean()
    return x[0], waste * (1 - math.sqrt(x[0] / waste))


def last(plan, generations):
    *_, generation = evolve(plan, generations)
    return generation.population


def dominates(a, b):
    return (a >= b).all() and (a > b).any()


@pytest.mark.parametrize("seed", range(20))
def test_fronts_and_crowding_are_those_of_the_definitions(seed):
    points = np.random.default_rng(seed).integers(0, 9, (25, 2)).astype(float)
    numbers = fronts.front_numbers(points)
    distances, fitness = fronts.crowding_distances(points, numbers), fronts.fitness_by_front(points)
    for place, point in enumerate(points):
        betters = [other for other in range(len(points)) if dominates(points[other], point)]
        assert numbers[place] == max((numbers[other] + 1 for other in betters), default=0)
        assert all(fitness[other] > fitness[place] for other in betters)

        line = np.unique(points[numbers == numbers[place]], axis=0)
        at = line.tolist().index(point.tolist())
        if point.tolist() in points[:place].tolist():
            assert distances[place] == 0
        elif at in (0, len(line) - 1):
            assert distances[place] == math.inf
        else:
            assert distances[place] == pytest.approx((abs(line[at + 1] - line[at - 1]) / np.ptp(line, axis=0)).sum())


def test_hypervolume_is_the_area_that_is_dominated():
    points = np.array([[1, 3], [2, 2], [1, 1], [-5, 9], [-np.inf, -np.inf]])
    assert fronts.hypervolume(points, np.zeros(2)) == 5


@pytest.mark.parametrize("seed", range(3))
def test_zdt1_reaches_its_known_hypervolume(seed):
    population = last(Plan.create(minimise(zdt1, [(0, 1)] * 30), seed=seed), 250)
    scores = [each["scores"] for each in population.front_as_json()]
    assert scores == sorted(scores)
    assert moocore.hypervolume(scores, ref=[1.1, 1.1]) >= 0.865


@pytest.mark.slow
def test_the_shipped_zdt1_script_does_too():
    plan = Plan.create("custom", settings={"code": (EXAMPLES / "zdt1.py").read_text()}, seed=1)
    assert last(plan, 250).summary()["hypervolume"] >= 0.865


def test_parents_compete_whatever_survival_says_so_neither_end_is_lost():
    plan = Plan.create("jumpers", settings={"reward": "height, -seconds", "population": 12, "elites": 0}, seed=1)
    populations = [each.population for each in evolve(plan, 6)]
    assert Origin.SURVIVOR in populations[-1].births.origins
    assert (np.diff([each.signed_pairs.max(axis=0) for each in populations], axis=0) >= 0).all()
    assert plan.stage(0).goals == (Goal("height"), Goal("-seconds"))


@pytest.mark.parametrize(
    ("goal", "front"),
    [("goal = 'min'", 1), ("", 1), ("goal = ('min', 'max')", 20), ("goal = {'a': 'max', 'b': 'min'}", 20)],
)
def test_a_script_gives_each_goal_a_direction(goal, front):
    plan = Plan.create("custom", settings={"code": BOTH_ENDS.format(goal), "population": 20}, seed=1)
    assert len(last(plan, 3).front) == front


def test_a_reward_can_weigh_a_scripts_two_scores_into_one():
    settings = {"code": BOTH_ENDS.format(""), "reward": "score - second_score"}
    population = last(Plan.create("custom", settings=settings, seed=1), 8)
    assert not population.has_two_goals
    assert population.scores.max() == pytest.approx(0.25, abs=1e-4)


@pytest.mark.parametrize("settings", [{}, {"islands": 3, "migrate_every": 2}, {"variety": "novelty"}])
def test_it_is_exported_imported_and_resumed_exactly(settings):
    plan = Plan.create("custom", settings={"code": BOTH_ENDS.format("goal = 'min', 'max'"), **settings}, seed=1)
    whole = Process(plan).evolve(6)
    file = read_process("".join(write_process(plan, whole.saved[:3])).encode())
    resumed = Process(file.plan, file.generations).evolve(3)
    assert resumed.history == whole.history
    assert resumed.front == whole.front
    assert all(row["hypervolume"] > 0 for row in resumed.history)


def test_a_new_reward_starts_or_ends_the_front():
    plan = Plan.create("bits", settings={"population": 20}, seed=1)
    for number, reward in [(2, "score, -score"), (4, "2 * score, -score"), (6, "")]:
        plan = plan.with_change(Change(generation=number, settings={"reward": reward}))
    populations = [each.population for each in evolve(plan, 8)]
    assert [each.has_two_goals for each in populations] == [False] * 2 + [True] * 4 + [False] * 2
    references = [each.reference.tolist() for each in populations[2:6]]
    assert references[0] == references[1] != references[2] == references[3]
    assert Origin.SURVIVOR not in populations[6].births.origins


def test_a_strategy_with_half_a_pair_or_none_is_the_worst():
    def score(x):
        return math.nan if x < 0.2 else (x, math.inf) if x > 0.8 else (x, -x)

    population = last(Plan.create(maximise(score, {"x": (0, 1)}), seed=1), 1)
    unscored = (population.genes[:, 0] < 0.2) | (population.genes[:, 0] > 0.8)
    assert (population.fitness.values == -np.inf).tolist() == unscored.tolist()
    assert sorted(population.front) == np.flatnonzero(~unscored).tolist()


def test_a_batch_without_pairs_joins_one_with_them():
    parts = [{"score": np.array([np.nan])}, {"score": np.ones(1), "second_score": np.ones(1)}]
    assert np.isnan(join(parts)["second_score"]).tolist() == [True, False]


def test_pairs_and_single_numbers_do_not_mix():
    with pytest.raises(EvolutionError, match="pair every time"):
        Process.create(maximise(lambda x: (x, x) if x > 0.5 else 0, {"x": (0, 1)}), seed=1).evolve(1)


@pytest.mark.parametrize(
    ("reward", "words"),
    [("0,5 * height", "with a point"), ("height * 1,5", "with a point"), ("height, up, fell", "a pair")],
)
def test_a_comma_that_is_no_pair_is_refused(reward, words):
    with pytest.raises(InputError, match=words):
        Plan.create("jumpers", settings={"reward": reward})


def test_goals_are_named_as_they_are_written():
    assert goals_in("(min(a, 1), -b)") == (Goal("min(a, 1)"), Goal("-b"))
    assert goals_in("min(a, b)") is goals_in("a, (") is goals_in("") is None


class Load(Problem):
    title = "Load"

    def goals(self, settings):
        return Goal("Weight", maximises=False), Goal("Value")

    def genome(self, settings):
        return Genome((Gene("map"), Gene("tent")), "bit")

    def score(self, settings, genes, seeds):
        return {"score": genes @ [1.0, 9.0], "second_score": genes @ [40.0, 60.0]}


def test_a_problems_goals_decide_its_direction_and_what_is_said_of_it():
    process = Process.create(Load(), seed=1).evolve(2)
    assert [each["scores"] for each in process.front] == [[0, 0], [1, 40], [9, 60], [10, 100]]
    design = Design.create(Load(), "elites", [0, 5])
    assert (design.direction, design.unit, design.idle) == ("lower is better", "Weight (goal 1 of 2)", ["elites"])
    assert not Plan.create(Load(), settings={"reward": "score"}).settings.has_two_goals
