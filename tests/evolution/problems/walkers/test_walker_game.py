import json
import shlex

import numpy as np
import pytest

from evolution import InputError, Plan, Strategy, evolve, shipped_strategies
from evolution.files import read_process
from evolution.problems import FOLDER
from evolution.problems.walkers import problem
from evolution.problems.walkers.bodies import BODIES
from evolution.problems.walkers.settings import WalkersSettings

TRIANGLE = {"joints": [[0, 0], [1, 0], [0.5, 0.8]], "bones": [[1, 2], [2, 3]], "muscles": [[3, 1]]}
SHIPPED = {name: each for name, each in shipped_strategies().items() if each.problem is problem}


def best_of(preset, generations, seed, **settings):
    *_, last = evolve(Plan.create(problem, preset, settings, seed), generations)
    return last.best


def under(strategy, **rules):
    return Strategy.from_json(strategy.to_json(), rules)


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "goal"), [("dog", 12), ("free", 18)])
def test_a_winner_goes_far_and_owes_little_to_the_time_step(preset, goal):
    winner = best_of(preset, 25, seed=1)
    distance = winner.replay()["score"]
    assert distance > goal
    assert under(winner, steps_per_second=960).replay()["score"] > 0.9 * distance


def test_rewards_breed_a_jumper_and_a_thrifty_walker():
    jumper, thrifty, plain = (
        each.replay() for each in (SHIPPED["high-jumper"], SHIPPED["thrifty-dog"], example_winner())
    )
    assert jumper["height"] > 1
    assert thrifty["distance"] > 5
    assert thrifty["energy"] / thrifty["distance"] < plain["energy"] / plain["distance"] / 2


def example():
    return read_process((FOLDER / "walkers" / "example.json").read_bytes())


def example_winner():
    population = example().latest.population
    return population.strategy(population.ranking[0])


def test_the_example_scores_today_what_it_scored_when_it_was_bred():
    population = example().latest.population
    scores = problem.score(population.stage.settings, population.genes, population.seeds)["score"]
    assert scores.tolist() == population.scores.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_strategy_is_what_its_command_breeds(name):
    words = shlex.split(SHIPPED[name].credit.removeprefix("Evolved by: gasite evolve walkers"))
    options = list(zip(words[::2], words[1::2], strict=True))
    settings = dict(value.split("=") for option, value in options if option == "--set")
    bred = best_of(dict(options).get("--preset"), 50, int(dict(options)["--seed"]), **settings)
    assert bred.named_genes == SHIPPED[name].named_genes


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"muscles": [], "bones": [[1, 2], [2, 3]]}, "no muscle"),
        ({"joints": [*TRIANGLE["joints"], [2, 0]]}, "in pieces. Join joint 4 "),
        ({"joints": [*TRIANGLE["joints"], [2, 0], [3, 0]], "muscles": [[4, 5]]}, "Join joints 4 and 5 "),
        ({"joints": [[0, 0], [0.1, 0], [1, 1]]}, "Joints 1 and 2 are too close"),
        ({"joints": [[0, 0], [1, 0], [1, 1.6]]}, "1.5"),
        ({"joints": [[0, 0], [1, 0]], "bones": [], "muscles": [[1, 2]]}, "three joints"),
        ({"muscles": [[2, 1]]}, "joined twice"),
        ({"muscles": [[1, 4]]}, "from 1 to 3"),
        ({"muscles": [[1, 1]]}, "two different joints"),
        ({"joints": [[0, 0]] * 13}, "at most 12"),
    ],
)
def test_a_body_that_cannot_evolve_says_why(change, reason):
    with pytest.raises(InputError, match=reason):
        WalkersSettings.parse({"body": TRIANGLE | change})


@pytest.mark.parametrize("name", BODIES)
def test_a_shipped_body_passes_the_checks_and_is_known_when_drawn(name):
    assert WalkersSettings.parse({"body": json.loads(BODIES[name].body.model_dump_json())}).body == name


def test_a_drawn_body_travels_in_its_strategys_file():
    winner = best_of(None, 2, seed=1, body=TRIANGLE, population=8)
    assert list(winner.named_genes) == ["frequency", "amplitude1", "phase1"]
    assert Strategy.from_json(json.loads(json.dumps(winner.to_json()))).replay() == winner.replay()


def test_genes_beyond_the_rules_are_refused():
    file = SHIPPED["worm-winner"].to_json()
    with pytest.raises(InputError, match="'frequency' is 50"):
        Strategy.from_json(file | {"genes": file["genes"] | {"frequency": 50}})


def test_a_grown_body_can_be_opened_as_a_drawing_with_the_same_gait():
    free = SHIPPED["free-winner"]
    described = free.describe()
    genes = {"frequency": described.frequency}
    for number, muscle in enumerate(described.muscles, 1):
        genes |= {f"amplitude{number}": muscle.amplitude / 100, f"phase{number}": muscle.phase}
    drawn = Strategy.from_json({"problem": "walkers", "settings": {"body": described.body}, "genes": genes})
    assert drawn.replay()["score"] == pytest.approx(free.replay()["score"], rel=0.1)


def test_pages_get_the_recorded_poses():
    worm = SHIPPED["worm-winner"]
    race = problem.record_race(worm.settings, worm.genes[None], 0)
    poses = np.cumsum(race["runs"][0]["moves"], axis=0) / race["units_per_metre"]
    assert np.abs(poses - np.reshape(worm.replay()["poses"], poses.shape)).max() < 0.004
    assert worm.frames(0, 100, 1)["frames"][0]["distance"] == f"{worm.replay()['score']:.1f} m"


def test_a_free_body_of_one_joint_goes_nowhere_and_can_be_shown():
    genes = dict.fromkeys(SHIPPED["free-winner"].named_genes, 0.2) | {"frequency": 1}
    lump = Strategy.from_json({"problem": "walkers", "genes": genes})
    assert lump.replay()["score"] == 0
    assert lump.describe().muscles == []
    json.dumps([lump.frames(0, 0, 5), lump.thumbnail()], allow_nan=False)


@pytest.mark.parametrize("preset", ["dog", "free"])
def test_creatures_pictured_together_look_as_each_does_alone(preset):
    [founders] = [each.population for each in evolve(Plan.create(problem, preset, {"population": 12}, seed=1), 1)]
    together = problem.thumbnails(founders.stage.settings, founders.genes)
    assert together == [founders.strategy(place).thumbnail() for place in range(12)]
