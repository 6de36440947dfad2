"""What the lessons on rewards, brains, peaks and two goals say, beyond the formulas in their files."""

import html
import re

import numpy as np
import pytest
from django.utils.text import slugify

from evolution import InputError, evolve
from evolution.variety import crowds
from gasite.lessons.catalogue import get_lesson, lessons
from gasite.lessons.exercises.cases import Case, Submission
from gasite.lessons.expressions import evaluate
from gasite.lessons.measures import Moment, best_ever, peaks
from gasite.lessons.runs import GroupDesign
from tests.gasite.classes.test_lessons import predict_and_run, teach
from tests.support.classes import Student
from tests.support.lessons import act, solve
from tests.support.turns import take_all_turns

REWARDS, BRAINS, PEAKS, GOALS = "be-careful-what-you-reward", "brains", "many-peaks", "two-goals"
SHARED = "def shared(score, x, better):\n    return score / (1 + sum({} for other in better))"
DOMINATES = "def dominates(a, b):\n    return "


@pytest.mark.parametrize(
    ("slug", "code", "reply"),
    [
        (REWARDS, "100 * distance / max(energy, 1)", "Every case passes"),
        (REWARDS, "distance / energy if energy else 0", "Every case passes"),
        (REWARDS, "distance", "no notice of `energy`"),
        (REWARDS, "distance / energy", "can't divide by 0"),
        (REWARDS, "distance / energy + 1", "Put brackets"),
        (REWARDS, "energy / (distance + 1)", "upside down"),
        (REWARDS, "distance - energy", "drowns out"),
        (REWARDS, "distance // (energy + 1)", "rounds down"),
        (PEAKS, SHARED.format("1 - abs(other - x) / 0.1 if abs(other - x) < 0.2 else 0"), "should add nothing"),
        (PEAKS, SHARED.format("abs(other - x) / 0.1 % 1"), "the further off"),
        (PEAKS, SHARED.format("max(0, 1 - 10 * abs(other - x))") + " // 1", "Don't round"),
        (GOALS, DOMINATES + "a[0] > b[0] and a[1] <= b[1] or a[0] == b[0] and a != b", "After a tie"),
        (PEAKS, SHARED.format("max(0, 1 - 10 * abs(other - x))"), "Every case passes"),
        (PEAKS, SHARED.format("1 - abs(other - x) / 0.1"), "should add nothing"),
        (PEAKS, SHARED.format("max(0, 1 - (x - other) / 0.1)"), "Use `abs`"),
        (PEAKS, SHARED.format("abs(other - x) < 0.1"), "only on the same spot"),
        (GOALS, DOMINATES + "a != b and a[0] >= b[0] and a[1] <= b[1]", "Every case passes"),
        (GOALS, DOMINATES + "a[0] >= b[0] and a[1] <= b[1]", "exactly alike"),
        (GOALS, DOMINATES + "a[0] > b[0] and a[1] < b[1]", "A tie at one goal"),
        (GOALS, DOMINATES + "a[0] > b[0] and a[1] > b[1]", "Less is better"),
        (GOALS, DOMINATES + "a[0] / a[1] > b[0] / b[1]", "each goal on its own"),
        (GOALS, DOMINATES + "str(a[0] > b[0] and a[1] < b[1])", "without quotes"),
        (GOALS, DOMINATES + "b[0] > a[0] and b[1] < a[1]", "Swap them"),
    ],
)
def test_other_right_answers_pass_and_common_wrong_ones_are_explained(slug, code, reply):
    assert reply in act(get_lesson(slug).exercise, {}, {"code": code})["reply"]


def test_the_learner_counts_a_crowd_as_the_engine_does():
    places = np.array([0.1, 0.13, 0.5, 0.19, 0.12])
    crowd = crowds(abs(places - places[:, None]), np.arange(len(places)), 0.1)[-1]
    case = Case(call=f"shared(60, 0.12, {places[:-1].tolist()})", expect=60 / crowd)
    assert Submission(get_lesson(PEAKS).exercise.solution, "").attempt(case).passed


@pytest.mark.parametrize(("left", "right", "done"), [(0, 0, False), (3, -3, False), (-1, 1, False), (-4, 2, True)])
def test_a_car_must_steer_firmly_towards_the_room(left, right, done):
    weights = {"left_30_to_unit_1": left, "right_30_to_unit_1": right}
    assert act(get_lesson(BRAINS).exercise, {}, weights)["done"] is done


def moment_with(places, earlier=()):
    plan = get_lesson(PEAKS).run.groups["plain"].model_copy(update={"settings": {"population": len(places)}}).plan(0)
    for place in places:
        plan = plan.with_strategy(0, plan.strategy(0, np.array([place])))
    [first] = evolve(plan, 1)
    return Moment(first.population, None, None, {"best_ever": list(earlier)})


def test_a_peak_counts_once_and_only_for_those_near_its_top():
    assert peaks(moment_with([0.1, 0.11, 0.09])) == 1
    assert peaks(moment_with([0.1, 0.37, 0.88])) == 1
    assert peaks(moment_with([0.1, 0.3, 0.5, 0.7, 0.9])) == 5


def test_the_best_ever_never_falls():
    assert [best_ever(moment_with([0.1, 0.3, 0.5], earlier)) for earlier in ([], [70], [70, 95])] == [80, 80, 95]


@pytest.mark.parametrize(("measure", "reason"), [("peaks", "one real gene"), ("unseen_crashed", "no measure called")])
def test_a_measure_that_the_problem_lacks_is_explained(measure, reason):
    with pytest.raises(InputError, match=reason):
        GroupDesign(problem="bits", measures=[measure]).run("bits", 0, {}).complete()


def result_with(slug, group, code, seed=3):
    lesson = get_lesson(slug)
    short = lesson.run.groups[group].model_copy(update={"generations": 8})
    return short.run(group, seed, lesson.exercise.made({"code": code})).complete()


def test_the_learners_sharing_decides_who_survives():
    assert (
        result_with(PEAKS, "sharing", SHARED.format(0))["population"] == result_with(PEAKS, "plain", "")["population"]
    )
    assert result_with(PEAKS, "sharing", get_lesson(PEAKS).exercise.solution)["figures"]["peaks"] >= 4


def test_the_learners_dominance_breeds_the_engines_own_front_if_it_is_right():
    lesson = get_lesson(GOALS)
    engines = lesson.run.groups["both"].model_copy(update={"fitness": "", "use_yours": False, "generations": 8})
    front = engines.run("both", 3, {}).complete()["front"]
    assert result_with(GOALS, "both", lesson.exercise.solution)["front"] == front
    assert result_with(GOALS, "both", DOMINATES + "a[0] > b[0]")["front"] != front


@pytest.mark.parametrize(
    ("body", "reason"),
    [("return score / 0", "Line 2: ZeroDivisionError"), ("pass", "came out as"), ("return 1e999", "must be a number")],
)
def test_code_that_fails_only_in_the_run_is_explained(body, reason):
    with pytest.raises(InputError, match=reason):
        result_with(PEAKS, "sharing", f"def shared(score, x, better):\n    {body}")


def test_a_formula_counts_the_seeds_within_limits():
    assert evaluate("within(a.best, -1, 7)", {"a.best": [-2, 0, 6, 7, 9]}) == 2


@pytest.mark.slow
def test_a_giraffes_front_has_a_dent():
    lesson, dented = get_lesson(GOALS), 0
    made = lesson.exercise.made({"code": lesson.exercise.solution})
    for seed in range(16):
        front = lesson.run.groups["both"].run("both", seed, made).complete()["front"]
        distances, energies = ([each["figures"][name] for each in front] for name in ("distance", "energy"))
        dented += np.interp(10 / 3, distances, energies) > np.interp(10, distances, energies) / 3
    assert dented >= 14


@pytest.mark.slow
def test_at_a_high_price_giraffes_often_stop_although_a_sprint_would_pay():
    dear = get_lesson(GOALS).run.groups["dear"]
    champions = [dear.run("dear", seed, {}).complete()["figures"] for seed in range(16)]
    assert sum(each["distance"] < 1 for each in champions) >= 4
    assert max(each["distance"] - 0.02 * each["energy"] for each in champions) > 2


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("slug", "picture", "count"),
    [
        (REWARDS, "<lab-player", 4),
        (BRAINS, "Unseen track 5", 2),
        (PEAKS, "<lesson-picture", 5),
        (GOALS, "<lab-player", 3),
    ],
)
def test_a_run_ends_with_its_pictures(client, monkeypatch, slug, picture, count):
    monkeypatch.setattr("gasite.lessons.views.new_seed", lambda: 1)
    lesson = get_lesson(slug)
    page = lesson.get_absolute_url()
    client.post(f"{page}exercise/", solve(lesson.exercise)[0][0])
    client.post(f"{page}predict/", {"choice": 0})
    client.post(f"{page}run/")
    take_all_turns()
    assert client.get(page).text.count(picture) == count


@pytest.mark.django_db
def test_the_glossary_gives_textbook_words_for_terms_that_it_has(client):
    page = html.unescape(client.get("/lessons/glossary/").text)
    linked = re.findall(r'<td><a href="#(.*?)">', page)
    assert {"strategy", "score", "pool", "process", "trial"} <= set(linked)
    assert set(linked) <= {slugify(term) for lesson in lessons() for term in lesson.about.terms}


@pytest.mark.slow
@pytest.mark.django_db
def test_a_class_sees_all_its_fronts_in_one_chart(monkeypatch):
    monkeypatch.setattr("gasite.lessons.views.new_seed", iter([1, 100]).__next__)
    teacher = teach(lesson := get_lesson(GOALS))
    for student in [Student(teacher), Student(teacher)]:
        predict_and_run(student, lesson, 1)
    board = teacher.board()
    front, *sums = board.context["results"].charts[0]["scattered"]
    assert len(set(front["places"])) > 40
    assert [len(each["places"]) for each in sums] == [2] * 4
    assert "Energy, in joules" in board.text
