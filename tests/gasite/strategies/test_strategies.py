import json
from string import ascii_lowercase

import pytest
from django.test import Client

from evolution import Strategy, score_here, shipped_strategies
from evolution.births import Origin
from evolution.files import read_strategy
from evolution.problems import all_problems
from gasite.processes.models import Process
from gasite.strategies import lookup
from gasite.strategies.models import Scoring
from gasite.work import turns
from tests.support.turns import claim_next, take_all_turns

pytestmark = pytest.mark.django_db
GOOD = {"height": -0.5, "bumpiness": -0.2, "holes": -1.25, "holes_exponent": 1.5}
HTMX = {"HX-Request": "true"}


def tetris(genes=GOOD, **settings):
    return json.dumps({"problem": "tetris", "settings": {"rows": 8, **settings}, "genes": genes})


def save(client, name="Mine", strategy=None):
    return client.post("/strategies/save/", {"strategy": strategy or tetris(), "name": name})


def add(client, strategy, process=None, **options):
    fields = {"strategy": strategy, "name": "Mine", "process": process.pk if process else ""}
    return client.post("/strategies/add/", fields, **options)


def score(client, strategy, trials):
    client.post("/strategies/scorings/", {"strategy": strategy, "trials": trials})
    return Scoring.objects.latest("created_at")


def process_of(client, **fields):
    fields = {"problem": "tetris", "population": 4, "rows": 8, "generations": 1, "seed": 5, **fields}
    pk = client.post("/processes/", fields).url.split("/")[2]
    take_all_turns()
    return Process.objects.get(pk=pk)


def test_a_saved_strategy_is_listed_exported_renamed_and_deleted(client):
    page = save(client, "<i>Mine</i>").url
    assert "&lt;i&gt;Mine" in client.get(page).text
    assert page in client.get("/processes/").text
    assert page not in Client().get("/processes/").text

    client.post(f"{page}rename/", {"name": "Ours"})
    file = Client().get(f"{page}export.json")
    assert (file.json()["format"], file.json()["version"]) == ("evolution-lab-strategy", 1)
    exported = read_strategy(file.content)
    assert exported.to_json() == read_strategy(tetris()).to_json() | {"title": "Ours"}
    client.post(f"{page}delete/")
    assert client.get(page).status_code == 404


@pytest.mark.parametrize("action", ["rename", "delete"])
def test_only_its_owner_may_change_a_strategy(client, action):
    best = process_of(client).best
    theirs = save(Client()).url
    for page in (theirs, "/strategies/dellacherie/", f"/strategies/{best.pk}/"):
        assert client.post(f"{page}{action}/", {"name": "Taken"}).status_code == 403
        assert "Taken" not in client.get(page, follow=True).text


@pytest.mark.parametrize(
    ("name", "strategy", "message"),
    [
        ("x" * 81, None, "at most 80"),
        ("a\0b", None, "plain text"),
        ("", '{"title": "\\ud83d", ' + tetris()[1:], "plain text"),
        ("Fine", "{", "not valid JSON"),
    ],
)
def test_what_cannot_be_saved_is_refused_with_the_reason(client, name, strategy, message):
    response = save(client, name, strategy)
    assert (response.status_code, message in response.text) == (400, True)


def test_saving_stops_at_the_limit(client, monkeypatch):
    monkeypatch.setattr(lookup, "MAX_SAVED", 1)
    assert [save(client, name).status_code for name in ("One", "Two")] == [302, 400]


def test_saving_twice_keeps_one_and_other_genes_under_that_name_are_another(client):
    assert save(client).url == save(client).url != save(client, strategy=tetris({"holes": -1})).url


def test_every_shipped_strategy_has_a_page_and_a_file(client):
    for name, strategy in shipped_strategies().items():
        assert client.get(f"/strategies/{name}/").status_code == 200
        assert client.get(f"/strategies/{name}/export.json").json()["genes"] == strategy.named_genes


@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.name)
def test_the_best_of_any_problem_can_be_saved_scored_and_added_to_a_new_process(client, problem):
    best = process_of(client, problem=problem.name, rows=[8] if problem.name == "tetris" else []).best
    text = client.get(f"/strategies/{best.pk}/export.json").text
    page = save(client, strategy=text).url
    assert "Saved by you" in client.get(page).text
    assert client.get(f"{page}export.json").json()["genes"] == best.data["genes"]
    scoring = score(client, text, 3)
    take_all_turns()
    scoring.refresh_from_db()
    assert (scoring.status, scoring.record.trials) == ("finished", 3 if problem.noisy else 1)
    process = Process.objects.get(pk=add(client, text).url.split("/")[2])
    assert [each.genes for each in process.plan.supplied(0)] == [best.contender.genes]


def test_an_added_strategy_joins_the_next_generation_and_is_marked(client):
    process = process_of(client, mutation_size=0, crossover="none")
    add(client, tetris(), process)
    take_all_turns()
    population = process.load(1).population
    assert population.births.origins[-1] == Origin.SUPPLIED
    assert population.strategy(-1).named_genes.items() >= GOOD.items()
    page = process.get_absolute_url()
    assert "The best strategy was added by hand" in client.get(page).text
    assert client.get(page).context["news"]["marks"] == [{"x": 1, "label": "Added: Mine"}]
    assert Client().get(page).context["news"]["marks"] == [{"x": 1, "label": "Added: Mine"}]
    assert "The best strategy was added by hand" in Client().get(page).text
    assert "This strategy was added by hand" in client.get(f"{page}replay/?generation=1&place=3").text
    assert "added by hand" not in client.get(f"{page}replay/?generation=0").text


def test_a_strategy_with_fewer_heuristics_takes_zeros_and_plays_as_before(client):
    process, mine = process_of(client), tetris({"height": -1, "holes": -2})
    assert "It takes 0 for bumpiness" in add(client, mine, process, follow=True).text
    process.refresh_from_db()
    joined = process.plan.strategy(1, process.plan.supplied(1)[0].genes)
    assert joined.replay(3) == read_strategy(mine).replay(3)


@pytest.mark.parametrize(
    ("strategy", "reason"),
    [
        (tetris(GOOD | {"hole_depth": -1}), "no genes for hole depth"),
        (tetris(GOOD | {"holes": -5000}), "between -1000 and 1000"),
        (json.dumps(shipped_strategies()["gap-winner"].to_json()), "not Tetris"),
    ],
)
def test_a_strategy_that_does_not_fit_is_refused_in_the_dialog_and_changes_nothing(client, strategy, reason):
    process = process_of(client)
    response = add(client, strategy, process, headers=HTMX)
    assert reason in response.text
    assert "HX-Redirect" not in response.headers
    process.refresh_from_db()
    assert (process.plan.changes, process.status) == ((), "finished")


def test_nobody_can_add_to_a_process_of_someone_else(client):
    assert add(client, tetris(), process_of(Client())).status_code == 403


def test_the_workers_score_what_the_library_does_and_count_games_at_the_limit(client, monkeypatch):
    monkeypatch.setattr("gasite.strategies.views.scoring.new_seed", lambda: 1)
    text = tetris(piece_limit=40)
    scoring = score(client, text, 45)
    assert scoring.record.trials == 0
    take_all_turns()
    scoring.refresh_from_db()
    results = score_here(Strategy.from_json(json.loads(text)).trials(45, scoring.seed))
    assert scoring.record.mean == pytest.approx(results["score"].mean())
    assert scoring.record.standard_error == pytest.approx(results["score"].std(ddof=1) / 45**0.5)
    assert 0 < scoring.record.tallies["games_at_piece_limit"] == results["games_at_piece_limit"].sum() < 45
    assert "The mean of 45 unseen games" in client.get(save(client, strategy=text).url).text


def test_cancelling_keeps_the_score_so_far_and_is_for_the_owner(client, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    scoring = score(client, tetris(), 10_000)
    while not scoring.record.trials:
        turns.take_turn(claim_next())
        scoring.refresh_from_db()
    assert Client().post(f"/strategies/scorings/{scoring.fingerprint}/cancel/").status_code == 404
    cancelled = client.post(f"/strategies/scorings/{scoring.fingerprint}/cancel/").text
    assert "Cancelled. The mean of 10 unseen games" in " ".join(cancelled.split())
    assert claim_next() is None


@pytest.mark.parametrize("trials", ["0", "10001", "many"])
def test_a_bad_number_of_trials_is_refused(client, trials):
    response = client.post("/strategies/scorings/", {"strategy": tetris(), "trials": trials})
    assert (response.status_code, "between 1 and 10,000" in response.text) == (400, True)


def test_scoring_again_replaces_the_earlier_scoring_and_few_run_at_once(client, settings):
    settings.QUOTA_RUNNING = 1
    score(client, tetris(), 10)
    again = score(client, tetris(), 20)
    assert client.post("/strategies/scorings/", {"strategy": tetris(rows=9)}).status_code == 429
    assert list(Scoring.objects.all()) == [again]
    assert again.trials == 20


def test_a_text_that_is_cut_in_the_middle_of_an_emoji_is_not_saved(client):
    key = {letter: letter for letter in ascii_lowercase}
    text = json.dumps({"problem": "cipher", "settings": {"ciphertext": "Hello \ud83d"}, "genes": key})
    refused = save(client, strategy=text)
    assert (refused.status_code, "damaged character" in refused.text) == (400, True)


def test_a_score_too_large_to_square_is_still_reported(client):
    text = json.dumps({"problem": "waves", "genes": {"length": 100, "height": 1e200, "v_shift": 0, "h_shift": 0}})
    scoring = score(client, text, 1)
    take_all_turns()
    scoring.refresh_from_db()
    assert (scoring.status, scoring.record.mean > 1e200) == ("finished", True)


def test_a_name_that_another_strategy_has_gets_a_number(client):
    def title(genes, name="My strategy"):
        return client.get(save(client, name, tetris(genes)).url).context["strategy"].title

    titles = [title({"holes": holes}) for holes in (-1, -2, -1, -2)]
    assert titles == ["My strategy", "My strategy (2)"] * 2
    assert title({"holes": -3}, "My strategy (2)") == "My strategy (3)"
    assert 'value="My strategy (4)"' in client.get("/tetris/workshop/").text


def test_links_to_the_best_of_a_process_keep_their_strategy_as_it_runs_on(client):
    process = process_of(client)
    first = process.best
    page = client.get(f"/strategies/{first.pk}/?seed=7").url
    assert page == f"/strategies/{first.pk}-0/?seed=7"
    duel = client.get("/tetris/duel/").url

    add(client, tetris(), process)
    take_all_turns()
    latest = client.get(f"/strategies/{first.pk}/", follow=True).context["strategy"]
    assert latest.named_genes == Process.objects.get(pk=process.pk).best.data["genes"] != first.data["genes"]
    assert client.get(page).context["strategy"].named_genes == first.data["genes"]
    assert client.get(duel).context["rivals"]["left"].strategy.named_genes == first.data["genes"]
    assert client.get(f"/strategies/{first.pk}-0/export.json").json()["genes"] == first.data["genes"]
    for key in (f"{first.pk}-999", f"{first.pk}-{'9' * 30}", f"{save(client).url.split('/')[2]}-0"):
        assert client.get(f"/strategies/{key}/").status_code == 404


def test_a_second_tab_joins_a_scoring_that_is_under_way_and_the_first_follows_a_new_one(client):
    first = score(client, tetris(), 100)
    assert score(client, tetris(), 100) == first
    score(client, tetris(), 1000)
    assert client.get(f"/strategies/scorings/{first.fingerprint}/").context["scoring"].trials == 1000


def test_strategies_added_to_one_process_get_different_names(client):
    process = process_of(client)
    add(client, tetris(), process)
    assert "“Mine (2)” joins" in add(client, tetris({"holes": -1}), process, follow=True).text
