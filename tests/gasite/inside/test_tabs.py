import html
import json
import re
from collections import Counter

import numpy as np
import pytest

from evolution import Change, Plan, evolve
from evolution.ancestry import line_of_descent
from evolution.births import Origin
from evolution.changes import Supplied
from evolution.problems import NAMES
from gasite.inside.founders import last_start
from gasite.inside.sampling import early_in_detail
from gasite.processes.models import Process
from gasite.visitors.models import Visitor
from tests.support.turns import take_all_turns

TABS = ["population", "birth", "family", "genes", "change", "compare", "history"]


@pytest.mark.parametrize("problem", NAMES)
def test_every_page_opens_for_every_problem(client, run, problem):
    process = run(problem, **({"piece_limit": 40} if problem == "tetris" else {}))
    for tab in TABS:
        for query in ("", "?generation=0", "?generation=2&place=7"):
            assert client.get(f"{process.get_absolute_url()}{tab}/{query}").status_code == 200
    founders = client.get(f"{process.get_absolute_url()}population/?generation=0").text
    assert len(set(re.findall(r'<svg class="thumbnail".*?<span class="caption">', founders, re.S))) == 8


def test_a_process_without_generations_says_so(client, db):
    address = client.post("/processes/", {"problem": "bits"}).url
    assert all("has not been scored yet" in client.get(f"{address}{tab}/").text for tab in TABS)
    assert client.post(f"{address}branch/").status_code == 404


def test_the_table_holds_every_generation_once(client, run):
    process = run(generations=50)
    pages = [client.get(f"{process.get_absolute_url()}history/?page={number}").context for number in (1, 2)]
    assert [row for page in pages for _, table in page["tables"] for row in table] == process.generations.history()


@pytest.mark.parametrize(("query", "status"), [("generation=4", 404), ("place=8", 400), ("rank=0", 400)])
def test_a_strategy_that_does_not_exist_is_refused(client, run, query, status):
    assert client.get(f"{run().get_absolute_url()}birth/?{query}").status_code == status


def test_the_whole_population_is_listed_best_first(client, run):
    process = run("lines", population=70)
    pages = [client.get(f"{process.get_absolute_url()}population/?generation=1&page={n}") for n in (1, 2)]
    shown = [each for page in pages for each, _ in page.context["pictured"]]
    assert [each.score for each in shown] == sorted(process.load(1).population.scores)
    assert [each.rank for each in shown] == list(range(1, 71))


def test_a_long_familys_pictures_match_the_stored_births(client, run):
    process = run(generations=330, selection="random", population=30)
    populations = [each.population for each in evolve(process.plan, 330)]
    page = client.get(f"{process.get_absolute_url()}family/?place=3").context
    line = {each.number: place for each, place in line_of_descent(populations.__getitem__, 329, 3)}
    shown = {each.number: each.place for _, part in page["milestones"] for each in part}
    assert shown.items() <= line.items()
    assert {0, 329} < shown.keys()
    wanted = {3}
    for column in reversed(page["tree"]["columns"]):
        number = column.population.number
        assert (sorted(column.places), column.on_line) == (sorted(wanted), line[number])
        wanted = set(populations[number].births.parents[list(wanted)].ravel())
    assert (page["tree"]["further"].number, page["tree"]["further"].place) == (299, line[299])

    early = client.get(f"{process.get_absolute_url()}family/?generation=9").context["lines"]
    founders = Counter(list(line_of_descent(populations.__getitem__, 9, place))[-1][1] for place in range(30))
    assert (early["total"], early["alive"]) == (30, len(founders))
    listed = {each.place: round(each.share * 0.3) for each in early["survivors"]}
    assert listed.items() <= founders.items()
    assert list(listed.values())[:4] == [count for _, count in founders.most_common(4)]


def test_a_family_tree_reaches_the_founders_or_leads_further_back(client, run):
    whole = client.get("/processes/example-tetris/family/?generation=29").context["tree"]
    assert (whole["columns"][0].population.number, whole["further"]) == (0, None)
    crowded = run(population=400, generations=12, selection="random", elites=0)
    tree = client.get(f"{crowded.get_absolute_url()}family/").context["tree"]
    assert 25 < len(tree["columns"][0].places) <= 50
    assert tree["further"].number == tree["columns"][0].population.number > 0


def test_lines_are_counted_from_the_last_fresh_start():
    plan = Plan.create("bits", settings={"population": 4, "restart_every": 4}, seed=1)
    plan = plan.with_settings(10, {"restart_every": 7})
    fresh = [each.population.number for each in evolve(plan, 20) if Origin.RANDOM in each.population.births.origins]
    assert [last_start(plan, n) for n in range(20)] == [max(each for each in fresh if each <= n) for n in range(20)]


def test_the_spread_is_that_of_the_stored_genes(client, run):
    process = run("lines")
    gene = client.get(f"{process.get_absolute_url()}genes/").context["spread"]["genes"][2]
    assert gene["end"] == np.percentile(process.load(3).population.genes[:, 2], [25, 75]).tolist()
    process = run(generations=60, mutation_rate=0)
    assert client.get(f"{process.get_absolute_url()}genes/").context["spread"]["settled"] == 50


def test_tours_that_differ_only_in_their_start_and_direction_agree_fully(client, db):
    plan = Plan.create("salesperson", settings={"cities": 8, "population": 16}, seed=1)
    tours = [np.roll(np.arange(8), start)[::way] for start in range(8) for way in (1, -1)]
    plan = plan.with_change(Change(generation=0, supplied=tuple(Supplied(genes=tour.tolist()) for tour in tours)))
    process = Process.objects.start(Visitor.objects.create(), plan, 1)
    take_all_turns()
    spread = client.get(f"{process.get_absolute_url()}genes/").context["spread"]
    assert (spread["agreement"], spread["settled"]) == ([100, 100], 8)


def test_the_genes_of_a_large_population_are_still_followed_over_time(client, run):
    process = run(population=10_000, generations=14)
    assert client.get(f"{process.get_absolute_url()}genes/").context["spread"]["columns"] == 12


@pytest.mark.parametrize(("problem", "generations"), [("bits", 3), ("lines", 60)])
def test_cards_share_a_rank_exactly_when_their_scores_read_the_same(client, run, problem, generations):
    process = run(problem, population=50, generations=generations)
    page = client.get(f"{process.get_absolute_url()}population/").text
    ranks, texts = zip(*re.findall(r"<span>#(\d+)</span><b>(.*?)</b>", page), strict=True)
    assert len(set(texts)) == len(set(process.load(generations - 1).population.scores))
    assert list(map(int, ranks)) == [texts.index(text) + 1 for text in texts]


@pytest.mark.parametrize("number", [0, 1, 31, 100, 101, 140, 200, 260])
def test_a_familys_line_is_right_from_any_generation(client, run, number):
    process = run(generations=number + 1, selection="random")
    line = line_of_descent(lambda each: process.load(each).population, number, 3)
    [(_, shown)] = client.get(f"{process.get_absolute_url()}family/?place=3").context["milestones"]
    assert {(each.number, each.place) for each in shown} <= {(each.number, place) for each, place in line}
    assert (shown[0].number, shown[-1].number, len(shown)) == (0, number, min(10, number + 1))


@pytest.mark.parametrize("last", [5, 44, 45, 46, 99_999])
def test_samples_are_distinct_and_keep_both_ends(last):
    numbers = early_in_detail(5, last, 40)
    assert (numbers[0], numbers[-1], len(set(numbers))) == (5, last, min(40, last - 4))
    assert numbers == sorted(numbers)


def test_compared_processes_show_their_histories_and_what_differs(client, run):
    one, other, foreign = run(), run(mutation_rate=0.2, generations=6), run("lines")
    links = [f"http://testserver{other.get_absolute_url()}birth/?place=1", foreign.pk, "gone\0", ""]
    page = client.get(f"{one.get_absolute_url()}compare/", {"with": links}).context
    assert page["compared"] == [one, other]
    assert page["histories"][1][1] == [row["best"] for row in Process.objects.get(pk=other.pk).generations.history()]
    assert page["differences"] == [("Mutation chance", ["0.01", "0.2"])]
    assert [("another problem" in each, "no process" in each) for each in page["notices"]] == [(1, 0), (0, 1)]


def test_a_process_without_generations_is_left_out_of_a_comparison(client, run):
    process, unscored = run(), client.post("/processes/", {"problem": "bits", "seed": 1}).url
    assert "has no generation yet" in client.get(f"{process.get_absolute_url()}compare/", {"with": unscored}).text


def test_compare_opens_on_a_branch_and_its_original_until_others_are_chosen(client, run):
    original, _ = run(), run(seed=2)
    branch = client.post(f"{original.get_absolute_url()}branch/?generation=1", {"generations": 1}).url
    assert client.get(f"{branch}compare/").context["compared"][1:] == [original]
    assert client.get(f"{branch}compare/?with=").context["compared"][1:] == []


def test_a_link_to_a_game_is_compared_like_any_other(client, run):
    process, game = run("jumpers"), client.post("/jumpers/games/").url
    compared = client.get(f"{process.get_absolute_url()}compare/", {"with": game}).context["compared"]
    assert [each.pk for each in compared] == [process.pk, game.split("/")[3]]


def test_a_generation_leads_to_the_strategy_that_was_added_to_it(client, run):
    process = run()
    worst = {"problem": "bits", "genes": {f"bit{number}": 0 for number in range(1, 51)}}
    client.post("/strategies/add/", {"strategy": json.dumps(worst), "process": process.pk, "name": "Zeros"})
    take_all_turns()
    page = client.get(f"{process.get_absolute_url()}population/?generation=4").text
    link = re.search(r'href="([^"]*)">“Zeros” was added here, and ranks #8', page)[1]
    assert "“Zeros” was added to the process" in client.get(html.unescape(link)).text
