import html
import re

import numpy as np
import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from evolution import Change, Plan, evolve
from evolution.changes import Supplied
from evolution.operators import OPERATORS
from evolution.typed_values import read_number
from gasite.inside.birth import Birth
from tests.evolution.toys import Toy


def births(name="bits", preset=None, generations=2, change=None, **settings):
    plan = Plan.create(name, preset, settings={"population": 12} | settings, seed=2)
    *_, before, after = (each.population for each in evolve(plan.with_change(change) if change else plan, generations))
    return [Birth(before, after, place) for place in range(len(after.genes))]


def told(birth):
    return " ".join(strip_tags(render_to_string("inside/_birth.html", {"birth": birth})).split())


def cells(tables, label):
    return [text for table in tables for text in re.findall(r">([^<]*)</td>", dict(table.rows)[label])]


def numbers(tables, label):
    return np.array([read_number(text.replace(",", "")) for text in cells(tables, label)])


def last_digits(tables, label):
    return np.array([10.0 ** -len(text.partition(".")[2]) for text in cells(tables, label)])


def mixed(children):
    return [birth for birth in children if len(birth.parents) == 2]


def test_a_pool_shows_who_was_passed_over_and_who_was_taken():
    choices = [(birth, choice) for birth in births(pool_size=5, pool_chance=0.4) for choice in birth.selection.picks]
    assert {choice.passed_over for _, choice in choices} >= {0, 1, 4}
    for birth, choice in choices:
        fates = [fate for _, fate in choice.pool]
        assert fates == ["passed over"] * choice.passed_over + ["taken"] + ["not reached"] * (4 - choice.passed_over)
        taken = choice.pool[choice.passed_over][0]
        assert taken.place == birth.population.births.parents[birth.place, "AB".index(choice.side)]


def test_a_roulette_slice_is_the_parents_share_of_all_scores():
    birth = births(selection="roulette")[0]
    assert birth.selection.picks[0].slice[1] == pytest.approx(100 * birth.parents[0].score / birth.before.scores.sum())


def test_the_tables_of_a_thousand_bits_add_up_to_the_child():
    birth = next(each for each in births(length=1000, mutation_rate=0.2) if len(each.parents) == 2)
    a, b, source, child = (
        cells(birth.crossover.tables, row) for row in ("Parent A", "Parent B", "Taken from", "Child")
    )
    assert child == [first if side == "A" else second for first, second, side in zip(a, b, source, strict=True)]
    flipped = [int(bit) ^ bool(mark) for bit, mark in zip(child, cells(birth.mutation.tables, "Change"), strict=True)]
    assert (
        flipped == list(map(int, cells(birth.mutation.tables, "After"))) == birth.population.genes[birth.place].tolist()
    )


@pytest.mark.parametrize(
    ("role", "name", "problem"),
    [
        (role, name, problem)
        for role, operators in OPERATORS.items()
        for name, operator in operators.items()
        for kind, problem in {"real": "lines", "bit": "bits", "order": "salesperson", "integer": None}.items()
        if kind in operator.suits
    ],
)
def test_every_operator_is_explained_in_its_own_words_with_the_settings_filled_in(role, name, problem):
    problem = problem or Toy(kind="integer")
    crossover = {"lines": "blend", "salesperson": "pmx"}.get(problem, "uniform")
    settings = {"selection": "random", "crossover": crossover, "mutation_rate": 0.9, role: name}
    toy = {"mutation": "creep", "pool_size": 3} if isinstance(problem, Toy) else {}
    stories = [told(birth) for birth in births(problem, **toy | settings)]
    opening = html.escape(re.split(r"[`\n]", OPERATORS[role][name].explanation)[0][:25], quote=False)
    assert any(opening in story for story in stories)
    assert not any("`" in story or "pool_size" in story for story in stories)


def test_a_cut_is_drawn_where_the_parents_change():
    birth = mixed(births(crossover="two_point"))[0]
    first, second = birth.crossover.cuts
    assert (
        "".join(cells(birth.crossover.tables, "Taken from")) == f"{'A' * first}{'B' * (second - first):A<{50 - first}}"
    )
    looks = re.findall(r'class="([^"]*)"', dict(birth.crossover.tables[0].rows)["Child"])
    assert [place for place, look in enumerate(looks) if look.endswith(" cut")] == [first, second]
    assert f"The cuts fell after gene {first} and after gene {second}." in told(birth)


def test_pmx_shows_the_clashes_before_it_maps_them():
    birth = next(
        each for each in mixed(births("salesperson", crossover="pmx")) if "mapped" in str(each.crossover.counts)
    )
    clashing, child = (cells(birth.crossover.tables, row) for row in ("With clashes", "Child"))
    assert (
        len(child) == len(set(child)) == len(set(clashing)) + cells(birth.crossover.tables, "Taken from").count("Map")
    )


@pytest.mark.parametrize("selection", ["roulette", "rank", "universal"])
def test_a_wheels_pointer_lies_in_the_parents_slice(selection):
    for pick in (pick for birth in births(selection=selection) for pick in birth.selection.picks):
        start, width = pick.slice
        assert start - 1e-4 <= pick.spin / 3.6 <= start + width + 1e-4


@pytest.mark.parametrize("crossover", ["blend", "sbx"])
def test_the_sums_can_be_checked_to_the_last_digit_shown(crossover):
    for birth in mixed(births("lines", crossover=crossover, mutation_size=0.001, selection="random")):
        tables = birth.crossover.tables
        a, b, child = (numbers(tables, row) for row in ("Parent A", "Parent B", "Child"))
        shares = [read_number(text.replace("A", "0").removesuffix("% B")) / 100 for text in cells(tables, "Taken from")]
        assert (np.abs(a + shares * (b - a) - child) <= 2 * last_digits(tables, "Child")).all()
        before, change, after = (numbers(birth.mutation.tables, row) for row in ("Before", "Change", "After"))
        assert change.all()
        assert (np.abs(before + change - after) <= 1.01 * last_digits(birth.mutation.tables, "After")).all()


def test_the_changes_counted_are_those_that_the_mutation_chance_promises():
    rescaled = [each.mutation for each in births("tetris", "expert", piece_limit=20, trials=1, population=60, elites=0)]
    expected = rescaled[0].stage.settings.mutation_rate * 24
    assert expected <= np.mean([each.count for each in rescaled]) <= 2 * expected
    reversal = max(births("salesperson", "classic"), key=lambda each: each.mutation.count)
    assert f"1 mutation changed {reversal.mutation.count} genes" in told(reversal)


def test_a_local_search_is_a_step_of_its_own_after_the_mutation():
    children = [each for each in births("salesperson", "memetic") if each.origin == "child"]
    assert {bool(each.mutation.stretch) for each in children} == {True, False}
    for birth in children:
        stretch = birth.mutation.stretch
        assert birth.mutation.count == (stretch[1] - stretch[0] + 1 if stretch else 0)
        (*_, before), (*_, after) = birth.search.loops
        assert before > after == birth.population.scores[birth.place]
        assert f"Local search replaced {birth.search.count} joins" in told(birth)
    assert not any("Local search" in told(each) for each in births("salesperson"))


def test_a_skipped_crossover_a_survivor_and_an_own_function_are_told_as_they_happened():
    copy = births(crossover_rate=0)[0]
    assert "this child missed out" in told(copy)
    assert len(copy.selection.picks) == 1
    stories = [told(birth) for birth in births(survival="best")]
    children = sum("won one" in story for story in stories)
    assert sum("It outlived its generation" in story for story in stories) == 12 - children
    assert f"and {children} of them won one" in stories[-1]
    own = mixed(births(crossover=lambda a, b: 1 - a))[0]
    assert "own function" in told(own)
    assert set(cells(own.crossover.tables, "Taken from")) == {"B", "New"}


def test_each_origin_is_told_as_it_happened():
    mine = Change(generation=3, supplied=(Supplied(name="<Mine>", genes=(1,) * 50),))
    kept, elite, child, *_, added = births(generations=4, elites=1, restart_every=2, change=mine)
    assert "never breeds" in told(kept)
    assert "An elite is carried over" in told(elite)
    assert "the same as last time" in told(elite)
    assert "is kept in view, but never breeds" in told(child)
    assert "“&lt;Mine&gt;” was added" in told(added)
    assert "This generation is a fresh start" in told(births(restart_every=1)[5])
    alone, mated, *_ = births(change=Change(generation=1, parents=((3,), (4, 5)) * 6))
    assert "chose this parent by hand" in told(alone)
    assert "Only one parent was chosen" in told(alone)
    assert [each.parent.place for each in mated.selection.picks] == [4, 5]


def test_the_verdict_knows_when_lower_is_better_and_when_rules_changed():
    for birth in births("lines"):
        assert birth.verdict.startswith("better") == (birth.child.score < birth.parents[0].score)
    moved = told(births("lines", change=Change(generation=1, settings={"target": [0, 9]}))[0])
    assert "can't be compared" in moved
    assert "than its parent" not in moved


def test_reflections_and_repairs_get_a_step_that_ends_on_the_real_genes():
    children = births("waves", mutation_size=40, population=40)
    assert any("bounced back" in told(each) for each in children if each.limits.reflection_count)
    repaired = next(each for each in children if each.limits.repair_count)
    assert numbers(repaired.limits.tables, "Repaired") == pytest.approx(repaired.child.strategy.genes, rel=1e-3)
    assert "Keeping within" not in told(children[0])
