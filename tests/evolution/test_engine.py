import tracemalloc
from collections import deque
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolution import Change, EvolutionError, InputError, Plan, evolve, step
from evolution.births import NOBODY, Origin
from evolution.changes import Supplied
from evolution.operators import OPERATORS
from evolution.randomness import Purpose, generator
from evolution.storage.audit import audited
from evolution.storage.saved import SavedGeneration
from tests.evolution.toys import Toy, suited


def last(plan, generations):
    return deque(evolve(plan, generations), maxlen=1)[0]


@st.composite
def plans(draw):
    kind = draw(st.sampled_from(["real", "integer", "bit", "order"]))
    operators = {
        role: draw(st.sampled_from([name for name, suits in suited(role) if suits == kind])) for role in OPERATORS
    }
    population = draw(st.integers(1, 12))
    toy = Toy(kind=kind, group=1 if kind == "order" else draw(st.sampled_from([1, 2])))
    return toy.plan(
        seed=draw(st.integers(0, 2**63 - 1)),
        population=population,
        elites=draw(st.integers(0, population - 1)),
        pool_size=draw(st.integers(1, population)),
        pool_chance=draw(st.sampled_from([0, 0.5, 1])),
        mutation_rate=draw(st.sampled_from([0, 0.3, 1])),
        mutation_size=draw(st.sampled_from([0.1, 1000])),
        restart_every=draw(st.sampled_from([0, 1, 3])),
        crossover_rate=draw(st.sampled_from([0, 0.6, 1, 1])),
        survival=draw(st.sampled_from(["children", "best"])),
        offspring=draw(st.sampled_from([0, 1, 20])),
        **operators,
    )


def reflect(value, low, high):
    value = (value - low) % (2 * (high - low)) + low
    return 2 * high - value if value > high else value


@given(plans())
def test_every_birth_agrees_with_the_parents_and_the_child(plan):
    populations = [generation.population for generation in evolve(plan, 5)]
    genome = plan.stage(0).genome
    for before, after in pairwise(populations):
        origins, parents, crossed, mutated, note = after.births
        assert len(after.genes) == plan.settings.population
        for row, (a, b) in enumerate(before.genes[parents]):
            if origins[row] == Origin.RANDOM:
                assert (parents[row] == NOBODY).all()
            elif origins[row] != Origin.CHILD:
                assert a.tolist() == crossed[row].tolist() == mutated[row].tolist() == after.genes[row].tolist()
            elif parents[row, 0] == parents[row, 1]:
                assert crossed[row].tolist() == a.tolist()
            elif "shares" in note:
                assert crossed[row] == pytest.approx(a + note["shares"][row] * (b - a))
            ends = genome.bounds[:, 0] if genome.continuous else (-1, 10)
            assert after.genes[row] == pytest.approx([reflect(float(each), *ends) for each in mutated[row]], abs=1e-9)


@given(plans())
def test_a_stored_history_passes_its_audit_and_gives_back_the_same_births(plan):
    generations = list(evolve(plan, 4))
    for (population, _), saved in zip(generations, audited(plan, map(SavedGeneration.of, generations)), strict=True):
        *arrays, note = saved.load(plan).population.births
        assert all(map(np.array_equal, arrays, population.births))
        assert note.keys() == population.births.note.keys()
        assert all(np.allclose(note[name], population.births.note[name]) for name in note)


@given(plans())
def test_genes_stay_valid_however_large_the_mutation(plan):
    genes, kind = last(plan, 5).population.genes, plan.stage(0).genome.kind
    if kind == "order":
        assert (np.sort(genes) == np.arange(6)).all()
    elif kind == "integer":
        assert np.isin(genes, range(-2, 6)).all()
    else:
        assert np.isin(genes, (0, 1)).all() if kind == "bit" else (np.abs(genes) <= 1).all()


@given(plans().filter(lambda plan: plan.settings.keeps_its_best and plan.settings.population > 1))
def test_with_elites_an_exact_best_score_never_gets_worse(plan):
    bests = [generation.population.summary()["best"] for generation in evolve(plan, 8)]
    assert bests == pytest.approx(np.maximum.accumulate(bests), abs=1e-12)


@given(plans(), st.booleans())
def test_an_exact_process_best_is_the_best_ever_seen(plan, higher_is_better):
    plan.problem.higher_is_better = higher_is_better
    generations = list(evolve(plan, 6))
    scores = np.concatenate([each.population.scores for each in generations])
    assert generations[-1].contenders[0].score == (scores.max() if higher_is_better else scores.min())


@given(st.integers(0, 2**63 - 1), st.integers(0, 100_000), st.sampled_from(Purpose))
def test_each_generation_and_purpose_has_numpys_own_child_stream_of_the_seed(seed, number, purpose):
    expected = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(number, purpose)))
    assert generator(seed, number, purpose).random() == expected.random()


def test_tied_scores_give_the_same_winners_for_the_same_seed():
    toy = Toy(lambda genes, seeds: np.zeros(len(genes)))
    one, same, other = (last(toy.plan(seed), 4).population for seed in (1, 1, 2))
    assert np.array_equal(one.births.parents, same.births.parents)
    assert np.array_equal(one.genes, same.genes)
    assert not np.array_equal(one.births.parents, other.births.parents)


@pytest.mark.parametrize(("higher_is_better", "best"), [(True, 3), (False, 1)])
def test_a_score_that_is_not_a_number_never_wins(higher_is_better, best):
    toy = Toy(lambda genes, seeds: [1, np.nan, 3], higher_is_better=higher_is_better)
    generation = last(toy.plan(population=3, selection="roulette"), 3)
    assert (generation.population.summary()["best"], generation.population.summary()["mean"]) == (best, 2)
    assert generation.contenders[0].score == best


def test_a_generation_without_any_score_fails_clearly():
    with pytest.raises(EvolutionError, match="No strategy in generation 0 got a score"):
        step(Toy(lambda genes, seeds: np.full(len(genes), np.nan)).plan(), None)


def test_an_elite_that_was_lucky_once_is_displaced():
    lucky_seed = step(Toy(noisy=True).plan(trials=1), None).population.seeds[0]
    toy = Toy(lambda genes, seeds: np.where(seeds == lucky_seed, 100 - genes[:, 0], genes[:, 0]), noisy=True)
    first, second, third = evolve(toy.plan(trials=1, elites=1, pool_size=1), 3)
    lucky = first.population.genes[first.population.ranking[0]]
    assert np.array_equal(second.population.genes[0], lucky)
    assert second.population.scores[0] == lucky[0]
    assert not np.array_equal(third.population.genes[0], lucky)
    assert not np.array_equal(third.best.genes, lucky)


def test_children_of_one_parent_share_nothing_with_each_other_or_the_elite():
    plan = Toy().plan(population=3, elites=1, selection="best", pool_size=1, mutation_rate=1)
    first = step(plan, None)
    parent = first.population.genes[first.population.ranking[0]].copy()
    elite, child, sibling = step(plan, first).population.genes
    assert np.array_equal(elite, parent)
    assert np.array_equal(first.population.genes[first.population.ranking[0]], parent)
    assert (child != parent).sum() == (sibling != parent).sum() == 1
    assert not np.array_equal(child, sibling)


def test_memory_stays_flat_over_ten_thousand_generations():
    generations = evolve(Toy().plan(population=4, selection="best"), 10_000)
    deque(zip(range(9_000), generations, strict=False), maxlen=0)
    tracemalloc.start()
    deque(generations, maxlen=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 150_000


def test_training_play_off_and_unseen_trials_never_share_a_seed():
    rounds = []

    def scores(genes, seeds):
        rounds.append(seeds)
        return genes[:, 0]

    last(Toy(scores, noisy=True).plan(population=100), 6)
    distinct = [set(seeds) for seeds in rounds]
    assert len(rounds) == 18
    assert len(set.union(*distinct)) == sum(map(len, distinct))
    training = sum(map(len, rounds[::3]))
    assert 0.15 < sum(map(len, rounds)) / training - 1 <= 0.2


def test_the_play_off_never_affects_breeding():
    toy = Toy(lambda genes, seeds: -np.abs(genes).sum(axis=1) + seeds % 3, noisy=True)
    plain, with_mean = last(toy.plan(), 4), last(toy.plan(leaders_mean=10), 4)
    assert np.array_equal(plain.population.genes, with_mean.population.genes)
    assert any(each.place is None for each in with_mean.contenders)


def test_a_restart_breeds_nothing_from_before_it():
    populations = [each.population for each in evolve(Toy().plan(restart_every=3), 6)]
    assert list(populations[3].births.origins) == [Origin.KEPT] + [Origin.RANDOM] * 19
    for population in populations[4:]:
        assert np.array_equal(population.genes[0], populations[2].genes[populations[2].ranking[0]])
        assert (population.births.parents[1:] > 0).all()


def test_changes_apply_from_their_generation_and_leave_the_past_alone():
    plan = Toy().plan()
    mine = Supplied(name="mine", genes=(1,) * 6)
    changed = plan.with_change(Change(generation=2, settings={"population": 30}, supplied=(mine,)))
    _, before, after = evolve(changed, 3)
    assert np.array_equal(before.population.genes, last(plan, 2).population.genes)
    assert len(after.population.genes) == 30
    assert after.population.births.origins[-1] == Origin.SUPPLIED
    assert after.contenders[0].genes == mine.genes


def test_parents_chosen_by_hand_fill_their_places():
    plan = Toy().plan(population=3, mutation_rate=0).with_change(Change(generation=1, parents=((2,), (0, 1), (2,))))
    before, after = (each.population for each in evolve(plan, 2))
    assert after.births.parents.tolist() == [[2, 2], [0, 1], [2, 2]]
    assert np.array_equal(after.genes[[0, 2]], before.genes[[2, 2]])
    assert (after.genes[1] == before.genes[0]).sum() == (after.genes[1] == before.genes[1]).sum() == 3


def test_a_strategy_that_does_not_fit_is_refused_with_the_reason():
    with pytest.raises(InputError, match="'g5' is 7, and evolution keeps it between -1 and 1"):
        Toy().plan().with_change(Change(generation=1, supplied=(Supplied(genes=(0, 0, 0, 0, 0, 7)),)))


@pytest.mark.parametrize(
    ("kind", "mutation"), [("real", "one_gene"), ("integer", "reset"), ("bit", "flip"), ("order", "swap")]
)
def test_diversity_is_one_when_random_and_zero_when_alike(kind, mutation):
    population = step(Toy(kind=kind).plan(population=2000, mutation=mutation, crossover="none"), None).population
    assert population.summary()["diversity"] == pytest.approx(1, abs=0.03)
    assert population.plan.stage(0).genome.diversity(population.genes[[5] * 7]) == 0


def test_the_crossover_rate_is_the_share_of_children_with_two_parents():
    plan = Toy().plan(population=4000, selection="random", crossover="mean", crossover_rate=0.7, elites=0)
    first, second = last(plan, 2).population.births.parents.T
    assert (first != second).mean() == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize("offspring", [0, 1, 50])
def test_under_mu_plus_lambda_the_best_of_parents_and_children_survive(offspring):
    scored = []

    def scores(genes, seeds):
        scored.append(genes @ np.arange(1, 7))
        return scored[-1]

    populations = [each.population for each in evolve(Toy(scores).plan(survival="best", offspring=offspring), 5)]
    assert list(map(len, scored)) == [20] + [offspring or 20] * 4
    for (before, after), children in zip(pairwise(populations), scored[1:], strict=True):
        assert sorted(after.scores) == sorted([*before.scores, *children])[-20:]


def test_where_there_is_luck_parents_must_earn_their_places_again():
    toy = Toy(lambda genes, seeds: genes[:, 0] + seeds % 1000, noisy=True)
    population = last(toy.plan(survival="best", trials=2), 3).population
    assert (population.births.origins == Origin.SURVIVOR).any()
    assert population.scores == pytest.approx(population.genes[:, 0] + (population.seeds % 1000).mean())


def test_a_child_that_ties_with_its_parent_takes_its_place():
    plan = Toy(lambda genes, seeds: np.zeros(len(genes))).plan(population=1, elites=0, pool_size=1, survival="best")
    assert last(plan, 2).population.births.origins.tolist() == [Origin.CHILD]


def test_an_added_strategy_gets_its_place_however_poor_and_a_population_can_grow():
    plan = Toy().plan(survival="best", offspring=1).with_settings(2, {"population": 40})
    population = last(plan.with_change(Change(generation=2, supplied=(Supplied(genes=(-1,) * 6),))), 3).population
    assert (len(population.genes), population.scores[-1]) == (40, -21)


def test_a_population_of_one_keeps_the_best_if_its_preset_has_elites():
    plan = Plan.create("bits", "hill_climbing", {"population": 1, "length": 20, "mutation_rate": 0.05}, seed=1)
    bests = [each.population.scores[0] for each in evolve(plan, 400)]
    assert bests == sorted(bests)
    assert bests[-1] == 20


def test_fitness_decides_who_breeds_and_scores_decide_what_is_reported():
    toy = Toy()
    toy.breeding_fitness = lambda settings, genes, signed_scores: -signed_scores
    (before, contenders), (after, _) = evolve(toy.plan(selection="best", pool_size=1, elites=0), 2)
    assert (after.births.parents == before.scores.argmin()).all()
    assert before.summary()["best"] == contenders[0].score == before.scores.max()


@pytest.mark.slow
@pytest.mark.parametrize(("crossover_rate", "low", "high"), [(0.7, 20, 31), (0, 170, 320)])
def test_mitchells_first_exercise_gives_the_known_answer(crossover_rate, low, high):
    """A separate program finds all ones at a median generation of 25 with crossover, and 240 without."""
    settings = {"length": 20, "population": 100, "selection": "roulette", "crossover": "one_point", "elites": 0}
    settings |= {"mutation_rate": 0.001, "crossover_rate": crossover_rate}
    runs = (evolve(Plan.create("bits", None, settings, seed), 10_000) for seed in range(60))
    solved = [next(population.number for population, _ in run if population.scores.max() == 20) for run in runs]
    assert low <= np.median(solved) <= high
