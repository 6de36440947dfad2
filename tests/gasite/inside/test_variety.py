"""What the pages show of islands, sharing, novelty and two goals."""

import json
import re
from dataclasses import replace
from operator import attrgetter

import numpy as np
import pytest
from django.utils.html import strip_tags

from evolution import Change, Plan, evolve
from evolution.births import Origin
from evolution.experiments import run_experiment
from evolution.experiments.questions import ready_questions
from evolution.problems.custom.declaration import EXAMPLES
from evolution.sandbox import SWITCH
from evolution.typed_values import read_number
from gasite.charts.variety import variety_scene
from gasite.inside.members import member
from tests.gasite.inside.test_birth import births, told

PEAKS = (EXAMPLES / "peaks.py").read_text(encoding="utf-8")
TWO_GOALS = "leading_ones, changes"


def last(name="bits", generations=2, **settings):
    return list(evolve(Plan.create(name, settings=settings, seed=2), generations))[-1].population


def of_origin(origin, all_births):
    found = [birth for birth in all_births if birth.origin == origin]
    assert found
    return found


def text_of(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).split())


@pytest.mark.parametrize("variety", ["none", "sharing", "novelty"])
@pytest.mark.parametrize("selection", ["roulette", "rank", "universal"])
def test_on_an_island_each_spin_stops_in_its_parents_slice(selection, variety):
    for birth in of_origin("child", births(selection=selection, islands=3, variety=variety, sharing_radius=0.6)):
        assert birth.selection.wheel["spins"].count("M") == 8
        for pick in birth.selection.picks:
            start, width = pick.slice
            assert start - 0.001 <= pick.spin / 3.6 <= start + width + 0.001
        assert f"Island {birth.place // 4 + 1} of 3: only its 4 strategies" in told(birth)


def test_the_explanation_gives_the_size_that_an_islands_pools_had():
    birth = births(islands=2, pool_size=10)[0]
    assert len(birth.selection.picks[0].pool) == 3
    assert "a pool of 3 is drawn" in told(birth)


def test_a_migrant_and_an_elite_name_their_islands():
    born = births(islands=3, migrate_every=1, elites=1)
    routes = [re.search(r"from island (\d) to island (\d)", told(each)).groups() for each in of_origin("migrant", born)]
    assert routes == [("3", "1"), ("1", "2"), ("2", "3")]
    assert "It ranked #1 on island 3" in told(of_origin("elite", born)[-1])


@pytest.mark.parametrize("islands", [1, 2])
def test_a_pool_under_sharing_is_in_the_order_of_lead_over_crowd(islands):
    pools = [
        [{label: read_number(text) for label, text in figures} for _, _, figures in pick.cards]
        for birth in births(variety="sharing", sharing_radius=0.7, islands=islands)
        for pick in birth.selection.picks
    ]
    assert max(card["Crowd"] for pool in pools for card in pool) > 1.2
    for pool in pools:
        fitness = [card["Fitness"] for card in pool]
        assert fitness == sorted(fitness, reverse=True)
        assert fitness == pytest.approx([card["Lead"] / card["Crowd"] for card in pool], rel=0.02)


def test_a_birth_under_novelty_gives_each_candidates_novelty():
    birth = births(variety="novelty", generations=3)[0]
    for card, _, figures in birth.selection.picks[0].cards:
        novelty = birth.before.fitness.novelty[card.place]
        assert read_number(dict(figures)["Novelty"]) == pytest.approx(novelty, rel=0.01)
    assert "the 14 nearest in its generation and in an archive of 3 earlier ones" in told(birth)


def test_a_birth_tells_of_the_fitness_that_was_used_when_the_settings_change():
    change = Change(generation=1, settings={"variety": "novelty"})
    assert "Novelty" not in told(births(change=change)[0])
    assert "Novelty" in told(births(change=change, generations=3)[0])


def test_with_two_goals_a_pool_is_in_the_order_of_fronts_and_then_of_room():
    born = births(reward=TWO_GOALS)
    for pick in (pick for birth in of_origin("child", born) for pick in birth.selection.picks):
        figures = [dict(figures) for _, _, figures in pick.cards]
        keys = [(int(each["Front"]), -float(each["Room"].replace("∞", "inf"))) for each in figures]
        assert keys == sorted(keys)
    survivors = of_origin("survivor", born)
    assert all((birth.front == 1) == birth.child.on_front for birth in survivors)
    assert f"Places were filled front by front, and it was in front {survivors[0].front}." in told(survivors[0])


def test_on_the_front_means_that_nobody_dominates():
    population = last(reward=TWO_GOALS, generations=6)
    for place, pair in enumerate(pairs := population.score_pairs):
        dominated = ((pairs >= pair).all(axis=1) & (pairs > pair).any(axis=1)).any()
        assert member(population, place).on_front != dominated


def test_population_and_family_show_islands_and_both_goals(client, run):
    process = run(islands=2, reward=TWO_GOALS)
    for tab in ("population", "family"):
        text = text_of(client.get(f"/processes/{process.pk}/{tab}/?generation=3"))
        assert "Ranks go by the first of two goals, leading_ones. The other score is changes." in text
        assert re.search(r"Island [12]", text)


def test_nothing_shows_while_the_settings_are_off(client, run):
    process = run()
    assert variety_scene(process.load(3).population) == {}
    for tab in ("", "population/", "birth/", "family/"):
        text = text_of(client.get(f"/processes/{process.pk}/{tab}"))
        assert not re.search(r"Keeping variety|Island \d|Front|fittest", text)


def test_the_overview_pictures_any_generation(client, run):
    process = run(islands=2, migrate_every=2, variety="novelty")
    assert "Keeping variety" in text_of(client.get(f"/processes/{process.pk}/"))
    address = f"/processes/{process.pk}/variety.json?generation="
    scenes = [client.get(f"{address}{number}").json()["frames"][0]["scene"] for number in range(4)]
    assert [scene["variety_islands"]["crossed"] for scene in scenes] == [0, 0, 2, 0]
    assert [scene["variety_islands"]["previous_crossing"] for scene in scenes] == [None, None, None, 2]
    assert [len(scene["variety_places"]["archive"]) for scene in scenes] == [0, 3, 6, 9]
    assert client.get(f"{address}4").status_code == 404


def test_a_large_generation_is_sampled_but_every_migrant_is_drawn():
    population = last(population=2000, islands=4, migrate_every=1, migrants=3)
    picture = variety_scene(population)["variety_islands"]
    assert [len(each["migrants"]) for each in picture["islands"]] == [3] * 4
    assert picture["crossed"] == np.count_nonzero(population.births.origins == Origin.MIGRANT)
    assert sum(len(each["standings"]) for each in picture["islands"]) < 600
    assert "One in 4 is drawn." in picture["caption"]


def test_the_best_groups_under_sharing_are_the_five_peaks():
    population = last("custom", 30, code=PEAKS, variety="sharing")
    sizes = variety_scene(population)["variety_niches"]["columns"][:5]
    assert sorted(map(int, sizes)) == sorted(np.bincount((5 * population.genes[:, 0]).astype(int)))


def test_jumpers_stand_on_the_levels_platforms():
    scene = variety_scene(last("jumpers", 1, variety="novelty", population=20, level="meadow"))
    x, y = np.array(scene["variety_places"]["points"]).T
    standing = [
        (left <= x) & (x <= right) & (abs(y - top - 0.3) < 0.8) for left, _, right, top in scene["variety_map"]["boxes"]
    ]
    assert np.any(standing, axis=0).mean() > 0.6


@pytest.mark.parametrize("variety", ["sharing", "novelty"])
@pytest.mark.parametrize(
    "problem",
    [
        {"name": "salesperson"},
        {"name": "lines"},
        {"name": "custom", "code": PEAKS},
        {"name": "custom", "code": "genome = reals(1, 0, 1)\ndef score(g): return 1 if g[0] > 0.7 else float('nan')"},
    ],
)
def test_any_genes_make_a_picture_of_finite_numbers(problem, variety):
    scene = variety_scene(last(**problem, variety=variety, population=12, islands=4))
    assert json.loads(json.dumps(scene, allow_nan=False)) == scene


def test_the_outlines_that_family_reads_agree_with_the_whole_generations(run):
    process = run(islands=2, variety="novelty", reward=TWO_GOALS)
    for outline in process.populations([3, 0]):
        whole = process.load(outline.number).population
        for read in map(attrgetter, ["genes", "score_pairs", "births.origins", "births.parents"]):
            assert read(outline).tolist() == read(whole).tolist()


def test_islands_are_accepted_with_the_pool_size_and_elites_that_a_form_shows(client, run):
    process = run(population=20, pool_size=10, elites=4, islands=5)
    assert process.length == 4
    client.post(f"/processes/{process.pk}/branch/", {"islands": 10, "pool_size": 10, "elites": 4})
    assert type(process).objects.exclude(pk=process.pk).get(owner=process.owner).plan.stage(4).settings.islands == 10


def test_the_ready_made_experiments_are_listed_with_scripts_off(client, db, monkeypatch):
    monkeypatch.setattr(SWITCH, "on", False)
    ready_questions.cache_clear()
    assert "Do islands find what one crowd misses?" in text_of(client.get("/experiments/"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["islands", "sharing", "novelty"])
def test_each_ready_made_experiment_finds_that_its_way_helps(name):
    design = ready_questions()[name].design
    without, with_it = run_experiment(replace(design, seed=500, repeats=design.repeats // 2)).groups
    assert with_it.solved > 1.5 * without.solved + 2
