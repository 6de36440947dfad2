import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolution import InputError, Plan
from evolution.distances import Distances
from evolution.operators import crossover, mutation
from evolution.operators.notes import Source

cases = given(st.integers(0, 2**32), st.integers(4, 60), st.sampled_from([2, 5, 1000]))


def scattered(rng, count, spread):
    """With a small spread, many points share a spot."""
    points = rng.integers(spread, size=(count, 2))
    return Distances(np.abs(points[:, None] - points).sum(axis=2))


def loops(rng, count):
    return rng.random((20, count)).argsort(axis=1).astype(np.int8)


def joins(loop):
    return [frozenset(pair) for pair in zip(np.roll(loop, 1).tolist(), loop.tolist(), strict=True)]


def lengths(distances, rows):
    return distances.between[rows, np.roll(rows, 1, axis=-1)].sum(axis=-1)


@cases
def test_assembly_makes_one_loop_and_says_whose_each_join_is(seed, count, spread):
    rng = np.random.default_rng(seed)
    a, b = loops(rng, count), loops(rng, count)
    children, note = crossover.assembly(rng, a, b, scattered(rng, count, spread))
    assert (np.sort(children) == np.arange(count)).all()
    owners = {(True, True): Source.BOTH, (True, False): Source.A, (False, True): Source.B, (False, False): Source.NEW}
    for child, of_a, of_b, sources in zip(children, map(joins, a), map(joins, b), note["sources"], strict=True):
        assert [owners[join in of_a, join in of_b] for join in joins(child)] == sources.tolist()


def test_assembly_trades_a_lone_ring_whole_and_writes_equal_loops_alike():
    rng = np.random.default_rng(0)
    a, b = np.array([[3, 2, 1, 0, 5, 4]] * 2), np.array([[0, 1, 4, 3, 2, 5], [1, 2, 3, 4, 5, 0]])
    children, _ = crossover.assembly(rng, a, b, scattered(rng, 6, 100))
    assert children.tolist() == [[0, 1, 4, 3, 2, 5], [0, 1, 2, 3, 4, 5]]


@cases
def test_local_search_never_lengthens_the_loop_that_it_notes(seed, count, spread):
    rng = np.random.default_rng(seed)
    genes, distances = loops(rng, count), scattered(rng, count, spread)
    searched, note = mutation.local_search(rng, genes, distances, 0.5)
    assert (np.sort(searched) == np.arange(count)).all()
    assert (lengths(distances, searched) <= lengths(distances, note["unsearched"])).all()
    for row, shaken, (first, last) in zip(genes.tolist(), note["unsearched"].tolist(), note["stretch"], strict=True):
        end = last + 1
        trades = [row[:first] + row[cut:end] + row[first:cut] + row[end:] for cut in range(first + 1, end)]
        assert shaken in (trades or [row])


def test_no_reversal_shortens_a_small_loop_after_local_search():
    rng = np.random.default_rng(0)
    distances = scattered(rng, 11, 1000)
    for row in mutation.local_search(rng, loops(rng, 11), distances, 0)[0]:
        turned = [[*row[:first], *row[first:end][::-1], *row[end:]] for end in range(12) for first in range(end)]
        assert lengths(distances, np.array(turned)).min() == lengths(distances, row)


def test_an_order_without_distances_is_not_offered_these():
    assert "assembly" not in Plan.create("cipher").stage(0).suitable("crossover")
    with pytest.raises(InputError, match="doesn't suit"):
        Plan.create("cipher", settings={"mutation": "local_search"})


@pytest.mark.parametrize("count", [4, 11, 60])
def test_the_nearest_come_in_order_and_the_lower_wins_a_tie(count):
    spots = np.random.default_rng(1).integers(5, size=count)
    distances = Distances(np.abs(spots[:, None] - spots))
    for value, nearest in enumerate(distances.nearest.tolist()):
        others = [other for other in range(count) if other != value]
        assert nearest == sorted(others, key=distances.between[value].item)[:10]
