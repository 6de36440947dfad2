import numpy as np
import pytest

from evolution import InputError, Plan, Strategy, evolve


def last(seed=1, generations=60, **settings):
    *_, generation = evolve(Plan.create("bits", settings=settings, seed=seed), generations)
    return generation


def strategy(*bits):
    return Strategy.from_json({"problem": "bits", "genes": {f"bit{n + 1}": bit for n, bit in enumerate(bits)}})


def test_the_ones_are_counted_bit_by_bit():
    shown = strategy(1, 0, 1, 1).frames(0, 0, 10)
    assert (shown["score"], shown["bits"]) == (3, "1011")
    assert [frame["ones"] for frame in shown["frames"]] == [0, 1, 1, 2, 3]


def test_a_gene_that_is_not_a_bit_is_refused():
    with pytest.raises(InputError, match="'bit2' is a bit"):
        strategy(1, 0.5)


def test_the_default_finds_all_ones():
    assert [last(seed).contenders[0].score for seed in range(10)] == [50] * 10


def test_too_little_mutation_and_too_much_both_do_worse():
    none, some, much = (
        np.median([last(seed, mutation_rate=rate).population.scores.max() for seed in range(7)])
        for rate in (0, 0.01, 0.2)
    )
    assert much < none < some


@pytest.mark.parametrize(("population", "drawn"), [(40, 40), (1000, 100)])
def test_a_scene_runs_from_the_best_row_to_the_worst(population, drawn):
    shown = last(generations=2, population=population).population
    scene = shown.plan.problem.scene(shown.plan.settings, shown.genes, shown.ranking)
    assert len(scene["rows"]) == drawn
    assert {tuple(map(int, row)) for row in scene["rows"]} <= set(map(tuple, shown.genes))
    assert scene["ones"] == sorted((row.count("1") for row in scene["rows"]), reverse=True)
    assert (scene["ones"][0], scene["ones"][-1]) == (shown.scores.max(), shown.scores.min())
