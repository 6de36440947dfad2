from dataclasses import replace

import pytest

from evolution import Process
from evolution.experiments import Design, Outcome, Results, prose, run_experiment
from evolution.experiments.questions import ready_questions
from gasite.experiments.summary import Summary
from tests.gasite.experiments.test_pages import rows_from_its_command, rows_of, start
from tests.support.turns import take_all_turns

SCRIPT = "genome = bits(8)\ntarget = 8\ndef score(genes):\n    return sum(genes)"


def solved_at(*groups, vary="elites"):
    """An experiment whose runs reached the target at these generations. None is a run that didn't."""
    values = [10 * (place + 1) for place in range(len(groups))]
    design = Design.create("bits", vary, values, settings={"target": 9}, repeats=len(groups[0]), generations=100)
    runs = [at for repeat in zip(*groups, strict=True) for at in repeat]
    return Results(design, {number: Outcome([9], 9, 9, 9, 0.5, "", at) for number, at in enumerate(runs)})


@pytest.mark.parametrize(
    ("results", "sentence"),
    [
        (solved_at([50] * 8, [5] * 8), "It solved the problem sooner than 10 (8 of 8 solved, median 50 generations)"),
        (solved_at([1] + [None] * 9, [90] * 10), "20 led: 10 of 10 runs reached the target"),
        (solved_at([1] + [None] * 9, [90] * 10), "clearly reached the target more often than 10"),
        (solved_at([1, 9] * 4, [4, 4] * 4), "don't show that it is sooner than 10"),
        (solved_at([4] * 8, [4] * 8), "shared the lead"),
        (solved_at([1] * 6, [4] * 6), "at least 7 repeats"),
        (solved_at([5] * 8, [4] * 8, vary="population"), "sooner than 20 (8 of 8 solved, median 100 evaluations)"),
        (solved_at([None] * 8, [None] * 8), "No run reached the target, so scores are compared."),
    ],
)
def test_the_verdict_compares_how_soon_and_how_often(results, sentence):
    assert sentence in prose.verdict(results)


def test_unsolved_runs_are_never_dropped():
    results = solved_at([1] * 3 + [None] * 5, [10] * 8)
    figures = Summary(results).rows[0][1]
    assert [figures[name] for name in ("runs", "solved", "median", "mean")] == ["8", "3", "–", "–"]
    assert (figures["behind by"], figures["interval"]) == ("90 or more", "−9 or more")
    assert "5 runs did not reach the target" in prose.cautions(results)


def test_crossover_solves_mitchells_exercise_sooner():
    results = run_experiment(replace(ready_questions()["sooner"].design, seed=0, repeats=10))
    assert "0.7 led: 10 of 10 runs reached the target" in prose.verdict(results)
    assert "It solved the problem sooner than 0 (" in prose.verdict(results)
    without, crossed = results.summary()
    assert without["generations"] > 4 * crossed["generations"]
    assert len(Process(results.design.plan_of(1)).evolve(1000)) == results.outcomes[1].solved_at + 1


def test_a_scripts_target_counts_but_not_in_a_design_that_was_stored_without_it():
    design = Design.create("custom", "elites", [1], settings={"code": SCRIPT}, repeats=1, generations=30, seed=1)
    assert run_experiment(design).outcomes[0].solved_at < 29
    stored = {name: value for name, value in design.to_json().items() if name != "heeds_target"}
    header, row = run_experiment(Design.from_json(stored)).table()
    assert header[-2:] == ["evaluations", "error"]
    assert row[-2] == design.evaluations(design.groups[0])


@pytest.mark.django_db
def test_the_page_the_command_and_an_opened_run_agree_on_when_it_was_solved(client):
    address = start(client, values="4, 40", length=12, target=12, generations=8, baselines=["random_search"]).url
    take_all_turns()
    rows = rows_of(client.get(f"{address}runs.csv").text)
    assert rows == rows_from_its_command(client, address)
    assert {(bool(row["solved_at"]), float(row["best"]) == 12) for row in rows} == {(True, True), (False, False)}
    solved = rows[4]
    assert int(solved["evaluations"]) == 40 * (int(solved["solved_at"]) + 1)
    unsolved = sum(not row["solved_at"] for row in rows)
    assert client.get(f"{address}chart.svg").text.count('class="unsolved"') == unsolved
    assert client.get(f"{address}runs/").text.count("<td>Unsolved</td>") == unsolved

    process = client.post(f"{address}open/?run=2").url
    take_all_turns()
    assert len(client.get(f"{process}summary.json").json()["history"]) == int(solved["solved_at"]) + 1
    assert client.post(f"{address}open/?run=2").url == process
