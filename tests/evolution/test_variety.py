"""Islands, fitness sharing and novelty search."""

import math
from itertools import pairwise

import numpy as np
import pytest

from evolution import Change, InputError, Plan, Process, evolve, maximise, variety
from evolution.births import NOBODY, Origin
from evolution.files import read_process, write_process
from evolution.genome import Gene, Genome
from evolution.presets import presets_of
from evolution.problems import NAMES, get_problem
from tests.evolution.toys import Toy

FIVE_PEAKS = maximise(lambda x: math.sin(5 * math.pi * x) ** 6, {"x": (0, 1)})
WAYS = [{"variety": "sharing"}, {"variety": "novelty"}, {"islands": 3, "migrate_every": 2}]


def populations(plan, generations):
    return [each.population for each in evolve(plan, generations)]


@pytest.mark.slow
def test_sharing_holds_all_five_peaks():
    def peaks_held(seed):
        last = populations(Plan.create(FIVE_PEAKS, settings={"variety": "sharing"}, seed=seed), 201)[-1]
        return len(np.unique((5 * last.genes[last.scores > 0.9, 0]).astype(int)))

    assert [peaks_held(seed) for seed in range(20)].count(5) >= 18


@pytest.mark.slow
def test_novelty_wins_the_detour():
    def wins(seed):
        settings = {"level": "detour", "distance": "straight", "variety": "novelty"}
        return any(each.contenders[0].score < 0 for each in evolve(Plan.create("jumpers", None, settings, seed), 30))

    assert sum(map(wins, range(20))) >= 15


def test_a_strategy_shares_with_the_better_ones_near_it():
    places = np.array([[0.5], [0.5], [0.55], [0.9]])
    crowds = variety.crowds(variety.straight_gaps(places, places), np.array([1, 0, 2, 3]), radius=0.1)
    assert crowds == pytest.approx([2, 1, 2, 1])


def test_a_niche_is_the_best_left_and_all_near_it():
    places = np.array([[0.5], [0.58], [0.66], [0.9]])
    assert variety.niches(variety.straight_gaps(places, places), np.array([3, 0, 1, 2]), 0.1).tolist() == [1, 1, 2, 0]


def test_novelty_is_the_mean_distance_to_the_nearest_in_the_generation_and_the_archive():
    places, archive = np.array([[0.0, 0], [3, 4]]), np.array([[0.0, 1], [30, 4]])
    gaps = variety.straight_gaps(places, np.concatenate([places, archive]))
    assert variety.novelty(gaps, 2) == pytest.approx([(1 + 5) / 2, (5 + 18**0.5) / 2])


def test_the_archive_gains_the_most_novel_and_is_emptied_by_new_rules():
    plan = Plan.create("jumpers", settings={"variety": "novelty", "population": 10}, seed=1)
    first, second, third, fourth = populations(plan.with_change(Change(generation=3, settings={"level": "stairs"})), 4)
    assert [len(each.archive) for each in (first, second, third, fourth)] == [0, 3, 6, 0]
    assert second.archive.tolist() == first.behaviours[np.argsort(-first.fitness.novelty, kind="stable")[:3]].tolist()


@pytest.mark.parametrize(
    ("genome", "pair", "gap"),
    [
        (Genome((Gene("a", (0, 10)), Gene("b", (0, 1)))), [[0, 0], [10, 0]], 0.5**0.5),
        (Genome(tuple(map(Gene, "abcd")), "bit"), [[0, 0, 1, 1], [0, 1, 1, 1]], 0.25),
        (Genome(tuple(map(Gene, "abcd")), "order"), [[0, 1, 2, 3], [0, 1, 3, 2]], 0.5),
        (Genome(tuple(map(Gene, "abcde")), "order", loop=True), [[0, 1, 2, 3, 4], [2, 1, 0, 4, 3]], 0),
        (Genome(tuple(map(Gene, "abcde")), "order", loop=True), [[0, 1, 2, 3, 4], [0, 2, 1, 3, 4]], 0.4),
    ],
)
def test_each_kind_of_genes_has_its_gap(genome, pair, gap):
    pair = np.array(pair, float)
    assert genome.gaps(pair, pair) == pytest.approx(np.array([[0, gap], [gap, 0]]))


@pytest.mark.parametrize("survival", ["children", "best"])
@pytest.mark.parametrize(("population", "islands"), [(20, 2), (23, 4)])
def test_only_migrants_cross_and_they_are_the_fittest_of_the_island_before(survival, population, islands):
    settings = {
        "population": population,
        "islands": islands,
        "migrate_every": 3,
        "migrants": 2,
        "offspring": 9,
        "elites": 1,
    }
    history = populations(Toy().plan(survival=survival, **settings), 7)
    homes = variety.island_numbers(population, islands)
    for before, now in pairwise(history):
        crossed = now.births.origins == Origin.MIGRANT
        assert np.bincount(homes[crossed], minlength=islands).tolist() == [0 if now.number % 3 else 2] * islands
        for place, relatives in enumerate(np.hstack([now.births.parents, now.births.pools.reshape(population, -1)])):
            assert set(homes[relatives[relatives != NOBODY]]) == {(homes[place] - crossed[place]) % islands}
        for island in range(islands):
            assert now.scores[homes == island].max() >= before.scores[homes == island].max()
            if crossed.any():
                sent = sorted(before.scores[homes == (island - 1) % islands])[-2:]
                assert sorted(now.scores[crossed & (homes == island)]) == pytest.approx(sent)


@pytest.mark.parametrize("survival", ["children", "best"])
def test_islands_population_and_variety_can_change_on_the_way(survival):
    plan = Toy(kind="bit").plan(survival=survival, restart_every=5, offspring=6)
    changes = [{"islands": 4, "migrate_every": 1}, {"population": 41}, {"variety": "novelty", "islands": 2}]
    for number, settings in enumerate([*changes, {"population": 9}, {"variety": "sharing"}, {"islands": 1}], 1):
        plan = plan.with_change(Change(generation=number, settings=settings))
    process = Process(plan).evolve(8)
    file = read_process("".join(write_process(plan, process.saved)).encode(), plan.problem)
    assert [len(each.load(plan).population.genes) for each in file.generations] == [20, 20, 41, 41, 9, 9, 9, 9]


@pytest.mark.parametrize("survival", ["children", "best"])
def test_a_population_can_grow_into_more_islands_than_it_had_strategies(survival):
    plan = Toy().plan(population=3, survival=survival)
    change = Change(generation=1, settings={"population": 20, "islands": 5, "migrate_every": 1})
    assert [len(each.genes) for each in populations(plan.with_change(change), 3)] == [3, 20, 20]


@pytest.mark.parametrize("way", ["none", "sharing", "novelty"])
def test_an_island_on_which_nobody_has_a_score_breeds_on(way):
    narrow = maximise(lambda x: x if x > 0.8 else math.nan, {"x": (0, 1)})
    first, *_, last = populations(Plan.create(narrow, None, {"population": 24, "islands": 8, "variety": way}, 1), 4)
    assert np.isnan(first.scores.reshape(8, 3)).all(axis=1).any()
    assert np.isfinite(last.scores).any()


def test_pools_and_elites_take_at_most_half_of_an_island():
    plan = Plan.create("bits", None, {"population": 36, "islands": 4, "pool_size": 10, "elites": 9}, 1)
    births = populations(plan, 2)[1].births
    assert births.pools.shape[2] == 4
    assert (births.origins == Origin.ELITE).reshape(4, 9).sum(axis=1).tolist() == [4] * 4


@pytest.mark.parametrize("name", NAMES)
def test_islands_suit_every_preset_as_its_form_sends_it(name):
    for preset in presets_of(get_problem(name)):
        shown = Plan.create(name, preset).settings
        islands = min(5, shown.population // 2)
        sent = {"pool_size": shown.pool_size, "elites": shown.elites, "islands": islands}
        assert Plan.create(name, preset, sent).settings.islands == islands


@pytest.mark.parametrize("way", WAYS, ids=str)
@pytest.mark.parametrize("name", NAMES)
def test_every_problem_is_exported_and_resumed_with_each_way(name, way):
    plan = Plan.create(name, settings={"population": 12, **way}, seed=1)
    whole = Process(plan).evolve(4)
    file = read_process("".join(write_process(plan, whole.saved[:2])).encode())
    assert Process(file.plan, file.generations).evolve(2).saved[-1] == whole.saved[-1]


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"population": 10, "islands": 6}, "islands"),
        ({"islands": 4, "survival": "best", "offspring": 4, "migrants": 2}, "migrants"),
        ({"population": 20, "islands": 4, "migrants": 5}, "migrants"),
        ({"islands": 4, "survival": "best", "offspring": 3}, "offspring"),
        ({"population": 1001, "variety": "sharing"}, "population"),
    ],
)
def test_what_does_not_fit_is_refused_by_name(settings, name):
    with pytest.raises(InputError) as refusal:
        Plan.create("bits", settings=settings)
    assert list(refusal.value.reasons) == [name]


@pytest.mark.parametrize("seed", range(3))
def test_sharing_keeps_the_lower_peaks_when_only_children_survive(seed):
    problem = maximise(lambda x: math.sin(5 * math.pi * x) ** 6 * (1 - 0.7 * x), {"x": (0, 1)})
    breeding = {"survival": "children", "crossover": "none", "mutation": "each_gene", "mutation_size": 0.01}
    plan = Plan.create(problem, settings={"variety": "sharing", "pool_size": 3, **breeding}, seed=seed)
    x = populations(plan, 150)[-1].genes[:, 0]
    assert len(np.unique((5 * x[np.sin(5 * np.pi * x) ** 6 > 0.8]).astype(int))) == 5
