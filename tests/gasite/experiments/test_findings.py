from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from evolution.experiments import Design, Outcome, Results, complete, prose, run_experiment
from evolution.experiments.results import DOUBT
from evolution.experiments.statistics import Duel, band
from gasite.charts.experiment import ExperimentChart


def chart_of(results):
    return ExperimentChart(results, prose.setting_name(results.design))


def results_of(*groups, problem="bits", vary="elites", **options):
    """An experiment whose groups had these scores. None is a run that failed."""
    values = range(2, 2 + len(groups) - len(options.get("baselines", ())))
    design = Design.create(problem, vary, values, repeats=len(groups[0]), generations=1, **options)
    scores = [score for repeat in zip(*groups, strict=True) for score in repeat]
    outcomes = [Outcome([], error="Lost.") if s is None else Outcome([s], s, s, s, 0.5) for s in scores]
    return Results(design, dict(enumerate(outcomes)))


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=30), st.sampled_from([1, -1]))
def test_the_band_is_the_quartiles(scores, sign):
    assert list(band(np.array(scores), sign)) == pytest.approx(np.quantile(scores, [0.25, 0.5, 0.75]), abs=1e-6)


def test_a_failed_run_counts_as_the_worst_whichever_way_is_better():
    scores = [1, 2, 3, None, None]
    assert results_of(scores).groups[0].score.median == 1
    assert results_of(scores, problem="lines").groups[0].score.median == 3
    assert np.isnan(results_of([1, None, None]).groups[0].score.median)
    assert "2 runs failed" in prose.cautions(results_of(scores))
    assert [row[-1] for row in results_of(scores).table()] == ["error", "", "", "", "Lost.", "Lost."]


def test_a_run_in_which_nothing_gets_a_score_ends_with_the_reason():
    plan = Design.create("bits", "elites", "0").plan_of(0)
    outcome = complete(plan, 5, lambda trials: {"score": np.full(len(trials), np.nan)})
    assert outcome.best is None
    assert "finite number" in outcome.error


def test_the_sign_test_gives_the_textbook_chances():
    assert Duel(9, 1, 10).chance == Duel(1, 9, 15).chance == 22 / 1024
    assert Duel(0, 0, 10).chance == Duel(5, 5, 10).chance == 1


@pytest.mark.parametrize(
    ("results", "sentence"),
    [
        (results_of([1] * 10, [2] * 10), "3 had the best median: 2 ones. It beat 2 on more seeds than luck"),
        (results_of([1] * 10, [2] * 10, problem="lines"), "2 had the best median"),
        (results_of([1, 4] * 5, [3, 3] * 5), "don't show that it is better than 2"),
        (results_of([1] * 5, [2] * 5), "needs at least 6 repeats"),
        (results_of([1] * 10, [2] * 10, baselines=["hill_climbing"]), "clearly lost to hill climbing, on 10 of 10"),
        (results_of([2] * 10, [None] * 10, baselines=["random_search"]), "clearly beat random search"),
        (results_of([47.71] * 10, [47.72] * 10), "shared the best median: 47.7 ones. These runs don't show"),
        (results_of([47.72] * 10, [47.71] * 10, baselines=["random_search"]), "tied with random search on every"),
        (results_of([None], [None]), "Every run failed. Lost."),
        (Results(results_of([1], [2]).design, {}), "No run has ended"),
        (Results(results_of([1], [2]).design, results_of([1]).outcomes), "too early"),
    ],
)
def test_the_verdict_says_no_more_than_the_runs_show(results, sentence):
    assert sentence in prose.verdict(results)


def test_equal_groups_are_seldom_called_different():
    rng = np.random.default_rng(0)
    claims = sum("It beat" in prose.verdict(results_of(*rng.random((5, 20)).tolist())) for _ in range(200))
    assert claims <= 200 * DOUBT


def test_the_method_says_what_was_equal():
    results = results_of([1], [2], [3], vary="population")
    assert "evaluations were not: a run had 2, 3 or 4" in prose.method(results.design)
    assert "pool_size, it got the most that fits" in prose.method(results.design)
    assert "extra work" in prose.cautions(results)
    assert "same budget of 40 evaluations" in prose.method(results_of([1], [2]).design)


def test_the_method_gives_each_baseline_its_own_settings():
    design = Design.create("bits", "crossover", ["none"], baselines=["random_search", "hill_climbing"])
    assert "restart_every 1, elites 1, survival children, and with crossover uniform." in prose.method(design)


@given(st.lists(st.none() | st.floats(-1e15, 1e15), min_size=1, max_size=6), st.sampled_from(["bits", "lines"]))
def test_every_run_is_drawn_inside_the_chart_whatever_the_scores(scores, problem):
    results = results_of(scores, problem=problem)
    picture = render_to_string("experiments/chart.svg", {"chart": chart_of(results), "design": results.design})
    panel = ElementTree.fromstring(picture).find("{*}svg")
    dots, crosses = panel.findall(".//{*}circle"), panel.findall(".//{*}text[@class='failed']")
    assert (len(dots) + len(crosses), len(crosses)) == (len(scores), scores.count(None))
    assert all(0 <= float(dot.get("cx").removesuffix("%")) <= 100 for dot in dots)
    assert "nan" not in picture


def test_a_setting_that_the_operators_ignore_gives_no_finding():
    design = Design.create("bits", "rank_pressure", [1.2, 2], repeats=6, generations=2, seed=1)
    verdict = prose.verdict(run_experiment(design))
    assert "has no effect unless selection is rank." in verdict
    assert "median" not in verdict
    assert "has no effect" in prose.method(design)
    assert not prose.no_effect(replace(design, settings={"selection": "rank"}))


def test_the_method_claims_one_budget_only_if_the_baselines_had_it_too():
    options = {"generations": 10, "baselines": ["random_search"]}
    assert "on that budget" in prose.method(Design.create("bits", "mutation_rate", [0.1, 0.2], **options))
    settings = {"population": 20, "survival": "best", "offspring": 5}
    method = prose.method(Design.create("bits", "mutation_rate", [0.1, 0.2], settings=settings, **options))
    assert "Each of these runs had a budget of 65 evaluations" in method
    assert "a population of 7, which made 70 evaluations" in method
    assert "that budget" not in method
