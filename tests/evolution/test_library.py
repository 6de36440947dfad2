import json
import math

import numpy as np
import pytest

from evolution import EvolutionError, InputError, Process, maximise, minimise
from evolution.experiments import Design, conclusion, method, run_experiment
from tests.support.site import evolve_json


def test_a_process_gives_what_the_command_gives():
    process, printed = Process.create("lines", seed=4).evolve(2).evolve(3), evolve_json("lines", 5, 4)
    assert (process.history, process.best.to_json()) == (printed["history"], printed["best"])
    assert process.best_score == printed["best_score"] == process.best.score().mean
    assert [generation.population.number for generation in process] == [0, 1, 2, 3, 4]


def test_a_process_without_generations_says_what_to_do():
    with pytest.raises(EvolutionError, match="Call its evolve"):
        _ = Process.create("bits").best


def test_numbers_may_come_from_numpy(tmp_path):
    process = Process.create("bits", settings={"population": np.int64(9)}, seed=np.int64(3)).evolve(np.int64(2))
    process.save(tmp_path / "run.json")
    assert Process.load(tmp_path / "run.json").history == process.history
    design = Design.create("bits", "pool_size", np.arange(1, 3), seed=np.int64(3))
    assert json.dumps([design.values, design.seed]) == "[[1, 2], 3]"
    with pytest.raises(InputError, match="won't do for pool_size"):
        Design.create("bits", "pool_size", np.arange(3))


@pytest.mark.parametrize("seed", [1.5, "1"])
def test_a_seed_must_be_a_whole_number(seed):
    with pytest.raises(InputError, match="seed: This must be a whole number"):
        Process.create("bits", seed=seed)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_function_is_solved_whatever_its_units(unit):
    def valley(x, y):
        return (1 - x) ** 2 + 100 * (y / unit - x**2) ** 2

    process = Process.create(minimise(valley, {"x": (-2, 2), "y": (-2 * unit, 2 * unit)}), seed=1).evolve()
    assert process.best.named_genes == pytest.approx({"x": 1, "y": unit}, rel=0.01)


def test_with_a_list_of_bounds_the_function_gets_one_array_that_it_may_change():
    def distance(x):
        x -= [1, 2, 3]
        return x @ x

    process = Process.create(minimise(distance, [(0, 5)] * 3), seed=1).evolve()
    assert process.best.named_genes == pytest.approx({"x0": 1, "x1": 2, "x2": 3}, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_defaults_solve_rastrigin_in_ten_dimensions(seed):
    problem = minimise(lambda x: 100 + (x**2 - 10 * np.cos(math.tau * x)).sum(), [(-5.12, 5.12)] * 10)
    assert Process.create(problem, seed=seed).evolve().best_score < 0.1


@pytest.mark.parametrize(
    ("function", "message"),
    [(lambda x: None, "returned None, as a function"), (lambda x: (x,), "a tuple of 1"), (lambda x: "high", "'high'")],
)
def test_a_function_that_returns_no_number_gets_a_plain_message(function, message):
    with pytest.raises(EvolutionError, match=f"{message}.* It must return one number"):
        Process.create(minimise(function, {"x": (0, 1)}), seed=1).evolve(1)


def test_a_function_of_ones_own_is_saved_resumed_and_experimented_on(tmp_path):
    problem = maximise(lambda x: math.nan if x < 0 else -abs(x - 3), {"x": (-5, 5)})
    process = Process.create(problem, seed=2).evolve(3)
    process.save(tmp_path / "run.json")
    assert Process.load(tmp_path / "run.json", problem).evolve(2).history == process.evolve(2).history
    with pytest.raises(EvolutionError, match="give the function again"):
        Process.load(tmp_path / "run.json").evolve(1)
    (row,) = run_experiment(Design.create(problem, "elites", [2], repeats=1, generations=5, seed=2)).summary()
    assert row["median"] == process.best_score


def test_an_interrupted_process_keeps_its_whole_generations():
    calls = iter(range(250))

    def impatient(x):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return x

    process = Process.create(maximise(impatient, {"x": (0, 1)}))
    with pytest.raises(KeyboardInterrupt):
        process.evolve(10)
    assert len(process.history) == 2


@pytest.mark.parametrize("ends", [(1, 0), (0, math.inf), (0, math.nan), 5, (0, 1, 2)])
def test_bounds_that_cannot_work_are_refused(ends):
    with pytest.raises(InputError, match="The bounds of 'x'"):
        maximise(abs, {"x": ends})


@pytest.mark.parametrize(("problem", "name"), [("waves", "points"), ("salesperson", "places")])
def test_data_may_be_an_array_a_list_or_text(problem, name):
    pairs = np.random.default_rng(1).random((6, 2))
    text = "\n".join(f"{x!r} {y!r}" for x, y in pairs.tolist())
    first, *others = (Process.create(problem, settings={name: each}, seed=1) for each in (pairs, pairs.tolist(), text))
    assert [each.evolve(2).history for each in others] == [first.evolve(2).history] * 2
    with pytest.raises(InputError, match="as x and y"):
        Process.create(problem, settings={name: np.ones((6, 3))})


def test_an_experiment_on_a_pair_of_goals_says_that_it_compares_the_first():
    problem = minimise(lambda x: (x, 1 - x), {"x": (0, 1)})
    results = run_experiment(Design.create(problem, "population", [4, 8], repeats=2, generations=2, seed=1))
    assert results.unit == "First score (goal 1 of 2)"
    assert results.unit in conclusion(results)
    assert results.unit in method(results.design)
