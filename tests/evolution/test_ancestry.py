import numpy as np
import pytest

from evolution import Change, evolve
from evolution.ancestry import PLACES, STRIDE, Lineage, line_of_descent, main_parents, outline_of_descent
from evolution.births import NOBODY, Births
from evolution.changes import Supplied
from tests.evolution.toys import Toy


def test_the_main_parent_gave_more_genes_and_the_first_wins_a_tie():
    births = Births.of_founders(np.zeros((4, 2)))
    births.note["shares"] = np.array([[0, 0.5], [0, 1], [0.5, 1], [0, 0]])
    births.parents[:3] = (7, 9)
    assert main_parents(births).tolist() == [7, 7, 9, NOBODY]


@pytest.mark.parametrize("restart_every", [0, 130, 200])
def test_an_outline_agrees_with_the_whole_line_and_reads_little(restart_every):
    plan = Toy().plan(population=6, elites=1, crossover="uniform", restart_every=restart_every)
    plan = plan.with_change(Change(generation=150, settings={"population": 9}, supplied=(Supplied(genes=(1,) * 6),)))
    populations, stored, lineage = [each.population for each in evolve(plan, 520)], [], None
    for population in populations:
        lineage = Lineage.following(lineage, population.number, main_parents(population.births))
        stored.append(lineage.pack())

    def fetch(numbers):
        assert len(numbers) <= 2 * STRIDE + 5
        return {number: Lineage.unpack(stored[number]) for number in numbers}

    for number in (0, 1, 99, 100, 101, 130, 150, 200, 201, 399, 400, 519):
        for place in (0, len(populations[number].genes) - 1):
            whole = {each.number: at for each, at in line_of_descent(populations.__getitem__, number, place)}
            outline = outline_of_descent(fetch, number, place)
            founder = min(whole)
            assert outline.items() <= whole.items()
            assert (next(iter(outline)), max(outline)) == (founder, number)
            assert divmod(fetch([number])[number].founders[place], PLACES) == (founder, whole[founder])
