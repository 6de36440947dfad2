"""The best strategy is the same one on every tab, and a link to it keeps to it."""

import html
import json
import re

import pytest
from django.test import Client

from tests.support.turns import take_all_turns

TETRIS = {"preset": "expert", "rows": 6, "population": 20, "piece_limit": 300}


def link(page, words):
    return html.unescape(re.search(rf'<a [^>]*href="([^"]*)"[^>]*>(?:(?!</a>).)*{words}', page.text, re.S)[1])


def go_on(client, process, generations):
    client.post(f"{process.get_absolute_url()}continue/", {"generations": generations})
    take_all_turns()
    process.refresh_from_db()


@pytest.mark.parametrize(("leaders_mean", "seed"), [(0, 1), (3, 1)])
def test_links_keep_to_their_strategy_after_a_better_one_is_found(client, run, leaders_mean, seed):
    process = run("tetris", **TETRIS, generations=2, leaders_mean=leaders_mean, seed=seed)
    address, shown = process.get_absolute_url(), process.best
    assert (shown.contender.place is None) == bool(leaders_mean)
    replay = client.get(f"{address}replay/")
    links = [
        link(client.get(address), "Step through the best"),
        link(client.get("/processes/"), "Step through"),
        f"{address}replay/{link(replay, '(?:never seen|Try another)')}",
    ]
    duel = link(replay, "Duel")
    go_on(client, process, 10)
    assert process.best.data != shown.data
    for each in links:
        assert client.get(each).context["strategy"].to_json() == shown.data
    assert link(client.get(links[0]), "Duel") == duel
    assert shown.pk not in duel


def test_every_tab_shows_or_marks_the_overviews_best(client, run):
    process = run("lines", generations=30, mutation_size=5, elites=1)
    address, best = process.get_absolute_url(), process.best.contender
    assert best.generation < 29
    for tab in ("birth", "family"):
        page = client.get(f"{address}{tab}/")
        assert (page.context["chosen"].number, page.context["chosen"].place) == (best.generation, best.place)
        assert link(page, "Change") == f"{address}change/"
    for number in (best.generation, 29):
        page = client.get(f"{address}population/?generation={number}")
        assert client.get(link(page, "Best strategy")).context["chosen"].strategy.to_json() == process.best.data
    assert "Best strategy" not in client.get(f"{address}population/?generation={best.generation - 1}").text


def test_the_mean_of_the_leaders_leads_to_them(client, run):
    process = run("tetris", **TETRIS, generations=2, leaders_mean=3)
    address, number = process.get_absolute_url(), process.best.contender.generation
    for tab in ("birth", "family"):
        leaders = client.get(f"{address}{tab}/").context["leaders"]
        assert [each.place for each in leaders] == process.load(number).population.ranking[:3].tolist()
    assert client.get(f"{run().get_absolute_url()}replay/?generation=1&place=mean").status_code == 404


def test_the_next_page_of_a_population_stays_in_its_generation(client, run):
    assert link(client.get(f"{run(population=60).get_absolute_url()}population/"), "Next") == "?generation=3&page=2"


def test_a_copy_does_not_call_the_originals_added_strategy_yours(client, run):
    process, other = run(), Client()
    ones = {"problem": "bits", "genes": {f"bit{number}": 1 for number in range(1, 51)}}
    client.post("/strategies/add/", {"strategy": json.dumps(ones), "process": process.pk, "name": "Ones"})
    take_all_turns()
    address = process.get_absolute_url()
    for copy in (other.post(f"{address}copy/").url, other.post(f"{address}branch/?generation=5").url):
        assert other.get(copy).context["news"]["marks"] == [{"x": 4, "label": "Added: Ones"}]
        assert all("was added by hand" in other.get(f"{copy}{page}").text for page in ("", "replay/"))
