"""A reward takes the place of the score, everywhere alike."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from evolution import (
    EvolutionError,
    InputError,
    Plan,
    Process,
    Strategy,
    rewards,
    sandbox,
    score_here,
    shipped_strategies,
)
from evolution.experiments import Design, run_experiment
from evolution.plugins.guard import guarded
from evolution.problem import Problem
from evolution.problems import NAMES, all_problems, get_problem
from evolution.trials import Record, Trials, join
from tests.evolution.toys import Toy

EXAMPLES = [(problem.name, reward) for problem in all_problems() for reward in problem.example_rewards.values()]
SMALL = {"population": 12}


def bred(problem, generations=None, seed=1, **settings):
    return Process.create(problem, settings=settings, seed=seed).evolve(generations)


def tallies_of(problem, genes, **settings):
    problem = get_problem(problem)
    results = problem.tally(problem.settings_type(**settings), np.array([genes], float), np.zeros(1, int))
    return {name: values.item() for name, values in results.items()}


@pytest.mark.parametrize(("name", "reward"), EXAMPLES)
def test_training_replays_scorings_and_files_agree_however_trials_are_cut(name, reward, tmp_path):
    process = bred(name, 2, reward=reward, **SMALL)
    population = process[-1].population
    trials = Trials(process.plan.problem, process.plan.settings, population.genes[:3], population.seeds)
    one_by_one = join(trials.run(range(number, number + 1)) for number in range(len(trials)))
    assert one_by_one["score"].tolist() == population.trial_scores[:3].ravel().tolist()

    strategy, seed = Strategy.from_json(population.strategy(0).to_json()), int(population.seeds[0])
    replay, frames = strategy.replay(seed), strategy.frames(seed, 0, 1)
    assert replay["score"] == frames["score"] == pytest.approx(population.trial_scores[0, 0])
    plain = replace(strategy, settings=strategy.settings.without_reward)
    assert replay["plain_score"] == frames["plain_score"] == plain.replay(seed)["score"]
    assert strategy.maximises
    assert strategy.unit.endswith("(goal 1 of 2)" if population.has_two_goals else "reward")

    process.save(tmp_path / "saved.json")
    assert Process.load(tmp_path / "saved.json").evolve(1).saved == process.evolve(1).saved


@pytest.mark.parametrize("name", NAMES)
def test_a_problem_gives_the_tallies_that_it_names(name):
    strategy = bred(name, 1, **SMALL).best
    results = score_here(strategy.trials(2, 0, every_tally=True))
    if strategy.problem.tallies:
        assert results.keys() == {"score", *strategy.problem.tallies}
    assert results["score"].tolist() == score_here(strategy.trials(2, 0))["score"].tolist()


@pytest.mark.parametrize("name", NAMES)
def test_the_plain_score_as_a_reward_breeds_the_same_genes(name):
    plain = bred(name, 4, **SMALL)
    same = bred(name, 4, reward="score" if plain.best.maximises else "-score", **SMALL)
    assert np.array_equal(same[-1].population.genes, plain[-1].population.genes)
    assert np.array_equal(same.best.genes, plain.best.genes)
    assert same.best.behind_reward(same[-1].contenders[0].unseen) == {"plain_score": pytest.approx(plain.best_score)}


def test_without_a_reward_files_say_nothing_of_it(tmp_path):
    bred("tetris", 1, reward=" ", **SMALL).save(tmp_path / "plain.json")
    assert "reward" not in (text := (tmp_path / "plain.json").read_text())
    assert "tetrises" not in text


def test_a_new_reward_starts_a_new_period_in_its_own_direction():
    plan = Plan.create("salesperson", None, SMALL, 1).with_settings(2, {"reward": "length"})
    process = Process(plan.with_settings(4, {"reward": ""})).evolve(5)
    assert [(stage.rules_since, stage.maximises) for stage in process.plan.stages] == [
        (0, False),
        (2, True),
        (4, False),
    ]
    assert process.history[3]["best"] == process[3].population.scores.max() == process[3].contenders[0].score


def test_tetris_counts_the_clears_that_its_replay_shows():
    strategy = Strategy.from_json(shipped_strategies()["lee"].to_json(), {"reward": "tetrises", "piece_limit": 20_000})
    replay = strategy.replay(3)
    clears = np.bincount([move["lines"] for move in replay["moves"]], minlength=5)[1:]
    assert [replay["tallies"][name] for name in ("singles", "doubles", "triples", "tetrises")] == clears.tolist()
    assert replay["tallies"]["lines"] == clears @ [1, 2, 3, 4]
    assert replay["tallies"]["points"] == clears @ [40, 100, 300, 1200]
    assert clears[:3].all()


def test_jumpers_count_what_their_frames_show():
    population = bred("jumpers", 2, reward="height", population=20)[-1].population
    for place in range(20):
        trial = population.strategy(place).frames(0, 0, 30)
        x, y, _ = np.concatenate([frame["poses"] for frame in trial["frames"]]).T
        assert trial["tallies"] == {
            "height": pytest.approx(y[0] - y.min(), abs=0.1),
            "across": pytest.approx(x[-1] - x[0], abs=0.02),
            "up": pytest.approx(y[0] - y[-1], abs=0.02),
            "jumps": trial["total"] - 1,
            "distance": trial["closest"],
            "distance_before": trial["frames"][-2]["closest"],
            "won": trial["reached_goal"],
            "seconds": trial["seconds"],
            "fell": trial["frames"][-1]["ending"] == "fell",
        }


def test_tallies_worked_out_by_hand():
    bits = {"score": 6, "ones": 6, "zeros": 2, "leading_ones": 2, "longest_run": 3, "changes": 4}
    assert tallies_of("bits", [1, 1, 0, 1, 1, 1, 0, 1], length=8) == bits
    lines = {"score": 5, "distance": 5, "x": 50, "y": 50, "bend": 90, "sharpest": 90}
    assert tallies_of("lines", [90, 270], joints=2, target=(53, 54)) == pytest.approx(lines)
    waves = tallies_of("waves", [400, -10, 20, 0], points=[(100, 13), (300, 26)])
    assert [waves[name] for name in ("error", "squared_error", "worst_error", "height")] == pytest.approx(
        [7, 25, 4, 10]
    )
    cipher = tallies_of("cipher", [1, 0, *range(2, 26)], ciphertext="Bb, a cde " * 10)
    assert (cipher["letters"], cipher["vowels"], cipher["unchanged"]) == (60, 30, 24)
    tour = tallies_of("salesperson", [0, 2, 1, 3], cities=4, map="circle")
    assert tour["longest_leg"] == pytest.approx(2**0.5 * tour["shortest_leg"], rel=1e-4)


@pytest.mark.parametrize(
    ("reward", "words"),
    [
        ("tetrisses", "Did you mean 'tetrises'"),
        ("1 if lines else Points", "Did you mean 'points'"),
        ("random.random()", "no tally called 'random'"),
        ("sum(range(10**12))", "no tally called 'range'"),
        ("lines +", "between each two values"),
        ("max(lines, 1", "brackets"),
        ("lines = 4", "use =="),
        ("reward = lines", "Write only the value"),
        ("lines if points", "else"),
        ("lines ^ 2", r"written \*\*"),
        ("lines, points, pieces", "one number"),
        ("0,5 * lines", "decimals with a point"),
        ("None", "must be a number"),
        ("'5'", "must be a number"),
        ("max", "must be a number"),
        ("lines(2)", "can't be worked out"),
        ("1 / 0", "divides by zero"),
        ("1e308 * 10", "too large"),
        ("9 ** 9 ** 9", "too long, or too much memory"),
        ("lines + " * 50 + "1", "at most 300 characters"),
    ],
)
def test_a_bad_reward_is_refused_before_anything_starts(reward, words):
    with pytest.raises(InputError, match=words) as refusal:
        Plan.create("tetris", settings={"reward": reward})
    assert list(refusal.value.reasons) == ["reward"]
    with pytest.raises(InputError, match=words):
        Strategy.from_json(shipped_strategies()["lee"].to_json(), {"reward": reward})


@pytest.mark.parametrize(
    ("reward", "value"),
    [
        ("ones > 1", 1),
        ("math.sqrt(8 * ones) + 1e1", 14),
        ("sum(x * x for x in (ones, zeros))", 5),
        ("ones\n  / (zeros + ones - 1)", 1),
        ("ones / (ones - 1)", 2),
    ],
)
def test_a_reward_is_ordinary_python(reward, value):
    genes = {"bit1": 1, "bit2": 0, "bit3": 1}
    assert Strategy.from_json({"problem": "bits", "genes": genes}, {"reward": reward}).score().mean == value


@pytest.mark.parametrize("reward", ["-1 / leading_ones", "log(leading_ones) - 9"])
def test_a_trial_that_has_no_reward_counts_as_the_worst(reward, tmp_path):
    process = bred("bits", 3, reward=reward, **SMALL)
    first = process[0].population
    first_bits = first.genes[first.ranking, 0].tolist()
    assert first_bits == sorted(first_bits, reverse=True)
    assert np.isnan(first.scores).sum() == first_bits.count(0) > 0
    process.save(tmp_path / "saved.json")
    assert Process.load(tmp_path / "saved.json").evolve(1).saved == process.evolve(1).saved


def test_a_strategy_without_a_reward_can_be_stepped_through_and_its_scoring_says_why():
    strategy = Strategy.from_json({"problem": "bits", "genes": {"bit1": 0, "bit2": 1}}, {"reward": "1 / leading_ones"})
    frames = strategy.frames(0, 0, 1)
    assert (frames["score"], frames["plain_score"]) == (None, 1)
    with pytest.raises(EvolutionError, match="has no reward: it divides by zero"):
        strategy.score()


def test_averages_leave_out_the_tallies_of_a_trial_that_has_no_reward():
    results = rewards.rewarded("6 / lines", {"score": np.array([5, 7, 9]), "lines": np.array([2, 0, 3])})
    record = Record().plus_results(results)
    assert (record.trials, record.mean, record.tallies["plain_score"]) == (2, 2.5, 14)


@pytest.mark.parametrize(("reward", "words"), [("1 / (ones // 999)", "divides by zero"), ("1e9 ** ones", "too large")])
def test_rewards_that_cannot_be_ranked_stop_the_process_and_say_why(reward, words):
    with pytest.raises(InputError, match=words):
        bred("bits", 1, reward=reward)


class Counting(Toy):
    def maximises(self, settings):
        return False

    def score(self, settings, genes, seeds):
        return {"score": np.where(genes[:, 0] > 0.9, np.nan, genes[:, 0]), "positive": (genes > 0).sum(axis=1)}


def test_someones_own_problem_needs_only_to_return_its_tallies():
    problem = Counting()
    process = Process(problem.plan(reward="positive")).evolve(20)
    assert (process.best_score, process.best.unit, process.best.plain_unit) == (6, "reward", "points")
    assert process.best.genes[0] <= 0.9
    with pytest.raises(InputError, match="Did you mean 'positive'"):
        problem.plan(reward="positives")


def test_a_plug_in_may_return_its_tallies_as_lists():
    class Listing(Toy):
        frames, replay = Problem.frames, Problem.replay

        def score(self, settings, genes, seeds):
            return {"score": [0] * len(genes), "first": genes[:, 0].tolist()}

    problem = guarded(Listing(), Path(__file__))
    population = Process(problem.plan(reward="2 * first")).evolve(1)[0].population
    assert population.scores.tolist() == (2 * population.genes[:, 0]).tolist()


def test_a_scripts_goal_and_target_are_those_of_its_plain_score():
    code = "genome = bits(8)\ngoal = 'min'\ntarget = 0\ndef score(genes):\n    return sum(genes)\n"
    process = bred("custom", 10, code=code, reward="score")
    assert (len(process), process.best_score) == (10, 8)


def test_an_experiment_ranks_each_reward_in_its_own_direction():
    values = '"", -max(distance, 1), min(x, y)'
    design = Design.create("lines", "reward", values, repeats=3, generations=3, seed=1)
    assert design.values == ("", "-max(distance, 1)", "min(x, y)")
    plain, capped, _ = run_experiment(Design.from_json(json.loads(json.dumps(design.to_json())))).groups
    assert (plain.sign, capped.sign) == (-1, 1)
    assert capped.scores.values.tolist() == (-np.maximum(plain.scores.values, 1)).tolist()


def test_with_scripts_off_a_saved_process_opens_but_does_not_continue(monkeypatch, tmp_path):
    bred("bits", 2, reward="changes").save(tmp_path / "saved.json")
    monkeypatch.setattr(sandbox.SWITCH, "on", False)
    process = Process.load(tmp_path / "saved.json")
    with pytest.raises(InputError, match="Rewards are turned off"):
        process.evolve(1)


def mean_tally(name, problem, **settings):
    """Of the best strategies of some seeds, on unseen trials."""
    records = [bred(problem, seed=seed, **settings).best.score() for seed in (3, 4, 5)]
    return np.mean([record.tallies[name] / record.trials for record in records])


@pytest.mark.slow
def test_tetris_bred_for_four_line_clears_makes_more_of_them():
    assert mean_tally("tetrises", "tetris", reward="tetrises") > 1.5 * mean_tally("tetrises", "tetris")


@pytest.mark.slow
def test_jumpers_bred_for_height_get_higher():
    assert mean_tally("height", "jumpers", reward="height") > mean_tally("height", "jumpers") + 2


@pytest.mark.slow
def test_jumpers_bred_for_few_jumps_use_fewer():
    reward = get_problem("jumpers").example_rewards["Win in few jumps"]
    assert mean_tally("jumps", "jumpers", jumps=10, reward=reward) == 1 < mean_tally("jumps", "jumpers", jumps=10)


@pytest.mark.parametrize(
    ("reward", "may_be"),
    [
        ("100 * distance / (energy + 200)", False),
        ("a / (b+0.5)", False),
        ("a / 2", False),
        ("a / b", True),
        ("a / (b + 0)", True),
        ("a / (b - 1)", True),
        ("a / (b + 1 - c)", True),
        ("a / (b + 1) / c", True),
    ],
)
def test_a_divisor_that_is_kept_above_zero_needs_no_warning(reward, may_be):
    assert rewards.may_be_undefined(reward) == may_be
