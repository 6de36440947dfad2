from xml.etree import ElementTree

import pytest

from evolution import InputError, Process
from evolution.experiments import Design, Outcome, Results, prose, run_experiment
from gasite.charts.heat_map import HeatMap
from tests.gasite.experiments.test_pages import rows_from_its_command, rows_of, start
from tests.support.turns import take_all_turns


def grid_of(scores, problem="bits", repeats=12):
    design = Design.create(problem, "elites", [0, 1], vary2="pool_size", values2=[2, 3, 4], repeats=repeats)
    outcomes = [Outcome([], error="Lost.") if s is None else Outcome([s], s, s, s, 0.5) for s in scores * repeats]
    return Results(design, dict(enumerate(outcomes)))


def test_each_row_is_the_run_that_its_two_values_and_its_seed_give():
    options = {"repeats": 2, "generations": 4, "seed": 3}
    design = Design.create("bits", "pool_size", [1, 5], vary2="mutation_rate", values2="0, 10%", **options)
    header, *rows = run_experiment(design).table()
    assert (header[:4], len(rows)) == (["pool_size", "mutation_rate", "seed", "best"], 8)
    for pool_size, rate, seed, best, *_ in rows:
        process = Process.create("bits", settings={"pool_size": pool_size, "mutation_rate": rate}, seed=seed)
        assert process.evolve(4)[-1].contenders[0].score == best


@pytest.mark.parametrize(
    ("problem", "shades", "best"), [("bits", [1, 2, 3, 0, 5, 6], 5), ("lines", [6, 5, 4, 0, 2, 1], 0)]
)
def test_better_cells_are_stronger_and_the_best_is_marked(problem, shades, best):
    (_, top), (_, bottom) = HeatMap(grid_of([10, 20, 30, None, 50, 60], problem)).rows
    assert [cell.figure for cell in top] == ["10", "20", "30"]
    assert [cell.shade for cell in top + bottom] == shades
    assert [cell.group for cell in top + bottom if cell.leads] == [best]
    assert bottom[0].detail == "12 failed"


def test_the_verdict_and_the_method_name_both_settings():
    results = grid_of([1, 2, 3, 4, 6, 6])
    assert "“elites 1, pool size 3” shared the best median" in prose.verdict(results)
    assert "It beat 4 of the 5 other combinations" in prose.verdict(results)
    assert "elites set to 0 and 1, and pool_size set to 2, 3 and 4. Each combination" in prose.method(results.design)


def test_a_second_setting_with_no_effect_is_pointed_out():
    design = Design.create("bits", "elites", [0, 1], vary2="rank_pressure", values2=[1.2, 2])
    assert "Rank pressure has no effect unless selection is rank." in prose.cautions(Results(design, {}))
    assert not design.varies_nothing


@pytest.mark.parametrize(
    ("second", "field", "message"),
    [
        ({"values2": "1"}, "vary2", "Choose the setting"),
        ({"vary2": "elites", "values2": ""}, "values2", "between 1 and 20 values"),
        ({"vary2": "elites", "values2": "1, 11"}, "values2", "population 10, elites 11: This must be less"),
        ({"vary2": "rows", "values2": range(8, 19)}, "values2", "110 combinations"),
        ({"vary2": "measure", "values2": "lines, points"}, "vary2", "different units"),
    ],
)
def test_a_fault_in_the_second_setting_is_put_beside_it(second, field, message):
    with pytest.raises(InputError) as caught:
        Design.create("tetris", "population", range(10, 20), **second)
    assert message in caught.value.reasons[field]


@pytest.mark.django_db
@pytest.mark.parametrize("target", ["", "10"])
def test_the_page_and_the_command_agree_and_a_cell_has_its_own_runs(client, target):
    second = {"vary2": "crossover", "values2": "none, uniform"}
    address = start(client, length=12, target=target, baselines=["random_search"], **second).url
    assert "None has ended yet" in client.get(f"{address}runs/?group=6").text
    assert client.get(address).text.count("runs/?group=") == 4
    take_all_turns()
    rows = rows_of(client.get(f"{address}runs.csv").text)
    assert len(rows) == 16
    assert rows == rows_from_its_command(client, address)

    cell = client.get(address).context["heat_map"].rows[1][1][1]
    shown = client.get(f"{address}runs/?group={cell.group}")
    assert "Runs with population 9, crossover" in shown.text
    wanted = ("9", "uniform", "genetic_algorithm")
    scores = [float(row["best"]) for row in rows if (row["population"], row["crossover"], row["method"]) == wanted]
    assert [row["run"].best for row in shown.context["page"]] == scores
    assert client.get(f"{address}runs/?group=8").status_code == 400
    assert len(ElementTree.fromstring(client.get(f"{address}chart.svg").text).findall(".//{*}rect")) == 1 + 4
    form = client.get(f"/experiments/?like={address.split('/')[-2]}").context["form"]
    assert {name: form[name].value() for name in second} == second
