from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from evolution.genome import Gene, Genome
from evolution.operators import crossover, mutation, selection

DRAWS = 40_000
GENOME = Genome(tuple(Gene(f"g{n}", (-1, 1)) for n in range(6)), group=2)


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def shares_of(values, count):
    return np.bincount(values.ravel(), minlength=count) / values.size


def test_a_pool_is_walked_from_best_to_worst_and_the_last_takes_what_is_left(rng):
    parents, pools = selection.pool(rng, np.zeros(20), DRAWS, 3, 0.75)
    taken = (pools == parents[..., None]).argmax(axis=2)
    assert shares_of(taken, 3) == pytest.approx([0.75, 0.1875, 0.0625], abs=0.005)


def test_pools_hold_different_strategies_and_favour_nobody(rng):
    _, pools = selection.pool(rng, np.zeros(12), DRAWS, 10, 0.75)
    assert (np.diff(pools) > 0).all()
    assert shares_of(pools, 12) == pytest.approx([1 / 12] * 12, abs=0.001)


@pytest.mark.parametrize(
    ("fitness", "expected"),
    [
        ([-1, -3, -5], [2 / 3, 1 / 3, 0]),
        ([0, 0, 0], [1 / 3] * 3),
        ([6, 3, 1], [0.6, 0.3, 0.1]),
        ([-2, -2, -np.inf], [0.5, 0.5, 0]),
    ],
)
def test_roulette_copes_with_negative_equal_and_missing_scores(rng, fitness, expected):
    parents, _ = selection.roulette(rng, np.array(fitness, float), DRAWS, 0, 0)
    assert shares_of(parents, 3) == pytest.approx(expected, abs=0.01)


def test_the_best_few_take_equal_turns_and_never_mate_with_themselves(rng):
    parents, _ = selection.best(rng, np.zeros(10), 10, 5, 0)
    assert sorted(parents[:, 0]) == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert parents.max() == 4
    assert (parents[:, 0] != parents[:, 1]).all()


def test_half_takes_exactly_half_of_the_genes_and_any_of_them(rng):
    shares = crossover.half(rng, np.zeros((DRAWS, 6)), np.ones((DRAWS, 6)))
    assert (shares.sum(axis=1) == 3).all()
    assert len(np.unique(shares, axis=0)) == 20
    assert shares.mean(axis=0) == pytest.approx([0.5] * 6, abs=0.01)


def test_cycle_crossover_keeps_an_order_and_uses_both_parents(rng):
    first, second = (rng.random((500, 26)).argsort(axis=1).astype(float) for _ in range(2))
    children = crossover.mix(first, second, crossover.cycle(rng, first, second))
    assert (np.sort(children) == np.arange(26)).all()
    assert ((children != first).any(axis=1) & (children != second).any(axis=1)).mean() > 0.5


@pytest.mark.parametrize(
    ("name", "changed_genes"),
    [("one_gene", 0.3), ("each_gene", 1.8), ("each_group", 1.8), ("step_table", 1.8 * 14 / 15)],
)
def test_mutation_has_the_stated_rate_and_no_drift(rng, name, changed_genes):
    steps = mutation.MUTATIONS[name].apply(rng, np.zeros((DRAWS, 6)), GENOME, 0.3, 0.15)
    assert np.count_nonzero(steps) / DRAWS == pytest.approx(changed_genes, rel=0.03)
    assert (np.abs(steps.mean(axis=0)) < 4 * steps.std(axis=0) / DRAWS**0.5).all()


def test_bits_flip_and_orders_swap_at_the_stated_rate(rng):
    bits, orders = rng.integers(2, size=(DRAWS, 6)).astype(float), np.tile(np.arange(6.0), (DRAWS, 1))
    assert np.abs(mutation.flip(rng, bits, GENOME, 0.3, 0)).mean() == pytest.approx(0.3, rel=0.03)
    assert mutation.swap(rng, orders, GENOME, 0.3, 0).any(axis=1).mean() == pytest.approx(0.3, rel=0.03)


def test_any_one_stretch_is_reversed_at_the_stated_rate(rng):
    order = [3, 0, 5, 1, 4, 2]
    genes = np.tile(np.array(order, float), (DRAWS, 1))
    children = Counter(map(tuple, (genes + mutation.reverse(rng, genes, GENOME, 0.3, 0)).tolist()))
    assert children.pop(tuple(order)) / DRAWS == pytest.approx(0.7, rel=0.02)
    expected = [(*order[:a], *order[a : b + 1][::-1], *order[b + 1 :]) for a, b in combinations(range(6), 2)]
    assert children == pytest.approx(dict.fromkeys(expected, 0.3 * DRAWS / 15), rel=0.15)


@pytest.mark.parametrize("rate", [0, 0.01, 0.1, 1])
def test_bits_flip_independently_and_in_any_place(rng, rate):
    flips = mutation.flip(rng, np.zeros((DRAWS, 6)), GENOME, rate, 0)
    assert flips.mean(axis=0) == pytest.approx([rate] * 6, abs=4 * (rate * (1 - rate) / DRAWS) ** 0.5)
    assert flips.any(axis=1).mean() == pytest.approx(1 - (1 - rate) ** 6, abs=0.006)


def test_a_gene_past_its_bound_is_reflected():
    genes = np.array([[1, -1, 1.25, -1.5, 4.25, 0.1]])
    assert GENOME.confine(genes).tolist() == [[1, -1, 0.75, -0.5, 0.25, 0.1]]


def test_difference_steps_follow_the_spread_of_the_population_at_the_stated_rate(rng):
    genes = 5 + rng.normal(size=(DRAWS, 1)) * [1, -2, 0, 0, 0, 0]
    steps = mutation.difference(rng, genes, GENOME, 0.3, 0.5)
    moved = steps[steps.any(axis=1)]
    assert len(moved) / DRAWS == pytest.approx(0.3, rel=0.03)
    assert moved[:, 0].std() == pytest.approx(0.5 * 2**0.5, rel=0.03)
    assert moved == pytest.approx(moved[:, :1] * [1, -2, 0, 0, 0, 0])
    assert abs(moved[:, 0].mean()) < 0.03
