import csv
import io
import re
import shlex
from xml.etree import ElementTree

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from evolution.problems import NAMES
from gasite.experiments.models import Experiment
from gasite.processes.models import Process
from gasite.runs.models import Checkpoint
from gasite.work import turns
from tests.support.site import evolve_json, gasite
from tests.support.turns import claim_next, take_all_turns

pytestmark = pytest.mark.django_db
SMALL = {"vary": "population", "values": "4, 9", "repeats": 2, "generations": 3, "seed": 5}


def start(client, **fields):
    return client.post("/experiments/", {"problem": "bits", **SMALL, **fields})


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def rows_from_its_command(client, address):
    output = io.StringIO()
    call_command(*shlex.split(client.get(address).context["command"])[1:], stdout=output)
    return rows_of(output.getvalue())


@pytest.fixture
def experiment(client):
    address = start(client).url
    take_all_turns()
    return address


@pytest.mark.parametrize("problem", NAMES)
def test_the_page_the_command_and_an_opened_run_give_the_same_numbers(client, problem):
    address = start(client, problem=problem, mutation_rate=0.3, baselines=["random_search", "hill_climbing"]).url
    take_all_turns()
    rows = rows_of(client.get(f"{address}runs.csv").text)
    assert len(rows) == 12
    assert rows == rows_from_its_command(client, address)

    process = client.post(f"{address}open/?run=11").url
    take_all_turns()
    summary = client.get(f"{process}summary.json").json()
    assert (summary["seed"], summary["best_score"]) == (6, float(rows[-1]["best"]))
    assert summary["history"][-1]["diversity"] == float(rows[-1]["diversity"])
    assert client.post(f"{address}open/?run=11").url == process
    assert client.get(f"{address}runs/").text.count("../open/?run=") == 12


@pytest.mark.parametrize(("rows", "under_way"), [(8, 2), (24, 1)], ids=["cheap generations", "costly generations"])
def test_stopping_after_every_generation_changes_nothing(client, monkeypatch, rows, under_way):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    settings = {"rows": rows, "population": 3, "trials": 1, "piece_limit": 1_000_000, "repeats": 1}
    address = start(client, problem="tetris", vary="heuristics", values="wells\nholes", **settings).url
    checkpoints = set()
    while task := claim_next():
        turns.take_turn(task)
        checkpoints.add(Checkpoint.objects.count())
        client.post(f"{address}cancel/")
        assert not claim_next()
        client.post(f"{address}continue/")
    assert max(checkpoints) == under_way
    assert (Experiment.objects.get().status, Checkpoint.objects.count()) == ("finished", 0)
    assert rows_of(client.get(f"{address}runs.csv").text) == rows_from_its_command(client, address)


def test_workers_that_hold_several_strands_at_once_may_hand_them_in_in_any_order(client, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    address, most_at_once = start(client, repeats=6).url, 0
    while tasks := list(iter(claim_next, None)):
        most_at_once = max(most_at_once, len(tasks))
        for task in reversed(tasks):
            turns.take_turn(task)
            assert client.get(address).text.count("<circle") == 2 * Experiment.objects.get().done
    assert (most_at_once, Experiment.objects.get().status) == (5, "finished")
    assert rows_of(client.get(f"{address}runs.csv").text) == rows_from_its_command(client, address)


def test_a_row_of_the_command_is_what_evolve_gives_also_when_runs_are_spread_over_cores():
    result = gasite("experiment", "bits", "--vary=Mutation-Rate=0.2,0.3", "--repeats=8", "--generations=800", "--csv")
    rows = rows_of(result.stdout)
    assert (len(rows), result.stderr) == (16, "")
    alone = evolve_json("bits", 800, rows[-1]["seed"], mutation_rate=rows[-1]["mutation_rate"])
    assert (float(rows[-1]["best"]), float(rows[-1]["last_mean"])) == (
        alone["best_score"],
        alone["history"][-1]["mean"],
    )


def test_the_command_prints_a_table_for_each_unit(capsys):
    small = ["--set=population=3", "--set=rows=6", "--repeats=1", "--generations=1", "--seed=1"]
    call_command("experiment", "tetris", "--vary=measure=points,lines", *small)
    assert re.findall("Unit: (.*)", capsys.readouterr().out) == ["points", "lines"]


def test_without_csv_the_command_prints_a_table_and_the_method(capsys):
    call_command("experiment", "bits", "--vary", "length=1,2", "--repeats=3", "--generations=2", "--seed=1")
    lines = capsys.readouterr().out.splitlines()
    assert lines[4].split()[:7] == ["2", "3", "0", "2", "2", "to", "2"]
    assert lines[-1].startswith("gasite experiment bits")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary elites", "NAME=A,B,C"),
        ("--vary elites=1 --vary length=2 --vary population=9", "one setting or two"),
        ("--vary elites=1 --vary elites=2", "varied already"),
        ("--vary elites=1 --vary length=9 --set length=2", "both --vary and --set"),
        ("--vary elites=1 --set elites=2", "both --vary and --set"),
        ("--vary elites=1 --set colour=red", "no setting called 'colour'"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("experiment", "bits", *arguments.split())


@pytest.mark.parametrize("action", ["cancel", "continue", "rename", "delete"])
def test_others_may_look_but_not_change(experiment, action):
    stranger = Client()
    assert stranger.post(f"{experiment}{action}/", {"name": "Mine"}).status_code == 403
    assert "Population in Bits" in stranger.get(experiment).text
    assert experiment not in stranger.get("/experiments/").text


def test_others_may_run_it_again_on_the_same_seeds_or_new_ones(client):
    experiment, stranger = start(client, seed=10**9).url, Client()  # a new seed is never so large
    same, new = (stranger.post(f"{experiment}again/", fields).url for fields in ({}, {"new_seed": ""}))
    take_all_turns()
    original, same_rows, new_rows = (stranger.get(f"{each}runs.csv").text for each in (experiment, same, new))
    assert original == same_rows != new_rows
    assert same in stranger.get("/experiments/").text


def test_a_name_stays_text_and_deleting_spares_opened_processes(client, experiment):
    client.post(f"{experiment}rename/", {"name": "<b>&\x08é"})
    assert "<b>&" not in client.get(experiment).text + client.get("/experiments/").text
    assert ElementTree.fromstring(client.get(f"{experiment}chart.svg").content).find("{*}title").text == "<b>&é"
    process = client.post(f"{experiment}open/?run=0").url
    client.post(f"{experiment}delete/")
    assert (client.get(experiment).status_code, client.get(process).status_code) == (404, 200)


def test_a_value_stays_text_in_the_captions_of_its_dots(client):
    address = start(client, problem="cipher", vary="ciphertext", values="</title><b>ab&\nba").url
    take_all_turns()
    assert "<b>ab" not in client.get(address).text
    dot = ElementTree.fromstring(client.get(f"{address}chart.svg").content).find(".//{*}circle")
    assert dot.find("{*}title").text.startswith("</title><b>ab&, seed 5: score")


@pytest.mark.parametrize("values", ['"\\ud800 ab"', '"a\\u0000b"', "a\0b", "😀", "nan", "[" * 3000, "9" * 5000])
@pytest.mark.parametrize(("problem", "vary"), [("cipher", "ciphertext"), ("waves", "points"), ("bits", "elites")])
def test_odd_values_are_refused_or_give_a_page(client, problem, vary, values):
    response = start(client, problem=problem, vary=vary, values=values)
    assert response.status_code == 400 or client.get(response.url).status_code == 200


def test_a_link_fills_the_form_or_names_what_is_wrong(client):
    form = client.get("/experiments/?problem=Waves&vary=elites&values=1,2&generations=7").context["form"]
    assert [form[name].value() for name in ("vary", "values", "generations")] == ["elites", "1,2", "7"]
    assert "Did you mean 'elites'?" in client.get("/experiments/?vary=elite").text


def test_a_refused_form_keeps_what_was_typed_and_stores_nothing(client):
    response = start(client, values="4, nine", elites=1)
    assert response.status_code == 400
    assert "4, nine</textarea>" in response.text
    assert "whole number" in response.text
    assert "whole number" in client.post("/experiments/estimate/", {"problem": "bits", **SMALL, "values": "x"}).text
    assert not Experiment.objects.exists()


def test_a_run_that_is_not_in_the_experiment_cannot_be_opened(client, experiment):
    assert client.post(f"{experiment}open/?run=4").status_code == 400
    assert not Process.objects.exclude(owner=None).exists()


def test_an_update_draws_the_chart_only_when_there_are_new_runs(client, experiment):
    assert "<circle" in client.get(f"{experiment}update/?done=3").text
    assert "<circle" not in client.get(f"{experiment}update/?done=4").text


def test_a_link_fills_in_settings_and_says_what_it_could_not_use(client):
    query = "problem=bits&length=20&population=100&vary=elites&baselines=hill_climbing&lenght=3&utm_source=mail"
    form = client.get(f"/experiments/?{query}").context["form"]
    assert [form[name].value() for name in ("length", "population", "baselines")] == ["20", "100", ["hill_climbing"]]
    (unused,) = form.unused
    assert "Did you mean 'length'" in unused
    assert client.get("/experiments/?preset=nothing").status_code == 400


def test_a_forms_link_fills_it_in_again(client):
    fields = {"problem": "tetris", "preset": "expert", "vary": "elites", "values": "0, 1", "seed": "0"}
    fields |= {"heuristics": ["holes", "wells"], "rows": "9", "baselines": ["random_search"], "generations": "2"}
    refused = client.post("/experiments/", fields | {"repeats": "many"}).context["form"]
    earlier = client.post("/experiments/", fields).url.split("/")[2]
    for form in (refused, client.get("/experiments/", {"like": earlier}).context["form"]):
        again = client.post("/experiments/form/", {"link": form.link}).context["form"]
        assert again.preset_name == "expert"
        assert {name: again[name].value() for name in fields.keys() - {"problem"}} | {"problem": "tetris"} == fields


def test_scores_in_different_units_share_no_axis_and_no_verdict(client):
    fields = {"problem": "tetris", "vary": "measure", "values": "points, lines", "baselines": "random_search"}
    page = client.post("/experiments/", fields | {"rows": 6, "population": 4, "repeats": 2, "generations": 1}).url
    take_all_turns()
    shown = client.get(page)
    charts = [
        (chart.scores["axis"], [each.numbers for each in chart.results.groups]) for chart in shown.context["charts"]
    ]
    assert [(axis.split(",")[0], runs) for axis, runs in charts] == [
        ("Points", [[0, 4], [1, 5]]),
        ("Lines", [[2, 6], [3, 7]]),
    ]
    assert "different units are not compared" in shown.context["verdict"]
    assert "best median" not in shown.context["verdict"]
    for each in ("", "runs/", "chart.svg"):
        assert "points or lines" not in client.get(page + each).text.lower()


def test_an_experiment_on_a_table_keeps_its_dates_and_says_what_it_passed_over(client):
    points = "Day,Depth\n2025-03-13,2\n2025-03-14,\n2025-03-15,4\n2025-03-16,3"
    design = {"problem": "waves", "vary": "elites", "values": "0, 1", "repeats": 1, "points": points}
    page = client.post("/experiments/", design, follow=True)
    assert "passed over" in str(*page.context["messages"]).lower()
    settings = Experiment.objects.get().design.plan_of(0).settings
    assert (settings.first_date[:10], settings.y_column, len(settings.points)) == ("2025-03-13", "Depth", 3)


def test_the_command_is_quoted_for_the_visitors_own_system(client):
    address = start(client, vary="reward", values='"", "score % 7"').url
    assert """--vary 'reward="","score % 7"'""" in client.get(address).context["command"]
    page = client.get(address, headers={"User-Agent": "Mozilla/5.0 (Windows NT 10.0; Win64; x64)"})
    assert '''--vary "reward="""",""score "%" 7"""''' in page.context["command"]
    assert "in Command Prompt" in page.text


@pytest.mark.parametrize(
    ("link", "typed", "rows"),
    [
        ("vary=look_ahead", {}, 7),
        ("vary=look_ahead", {"rows": "20"}, 20),
        ("vary=elites&look_ahead=preview", {}, 7),
        ("vary=elites&look_ahead=preview", {"rows": "20"}, 20),
        ("vary=elites", {}, 20),
    ],
)
def test_every_value_plays_on_the_rows_that_the_form_shows(client, link, typed, rows):
    form = client.get(f"/experiments/?problem=tetris&{link}").context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None} | typed
    client.post("/experiments/", shown | {"problem": "tetris"})
    assert shown["rows"] == str(rows)
    assert {group.plan.settings.rows for group in Experiment.objects.get().design.groups} == {rows}


@pytest.mark.parametrize(("vary", "values"), [("elites", "1, 2"), ("y_column", "Rain, Wind")])
def test_the_command_reads_a_long_table_from_a_file_that_the_page_offers(client, tmp_path, monkeypatch, vary, values):
    days = (f"{year}-03-{day:02},{year % 7}.5,{day % 5}" for year in range(2000, 2020) for day in range(1, 21))
    table = "\n".join(["Date,Rain,Wind", *days])
    address = start(client, problem="waves", points=table, vary=vary, values=values, population=5).url
    take_all_turns()
    page = client.get(address)
    assert len(page.context["command"]) < 500
    assert f'href="{address}points.txt"' in page.text
    assert client.get(f"{address}population.txt").status_code == 404
    (tmp_path / "points.txt").write_bytes(client.get(f"{address}points.txt").content)
    monkeypatch.chdir(tmp_path)
    assert rows_of(client.get(f"{address}runs.csv").text) == rows_from_its_command(client, address)
