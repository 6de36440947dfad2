import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from evolution import Plan
from gasite.lessons.catalogue import get_lesson, lessons
from gasite.lessons.models import LessonRun, Progress
from gasite.processes.models import Process
from gasite.visitors.models import Visitor
from gasite.wording import readable
from gasite.work.models import Job
from gasite.work.turns import held
from tests.support.lessons import GOOD_GENES, act, solve
from tests.support.turns import claim_next, take_all_turns

pytestmark = pytest.mark.django_db
SLUG = "crossover"
PAGE = f"/lessons/{SLUG}/"


@pytest.fixture(autouse=True)
def seeded_runs(monkeypatch):
    monkeypatch.setattr("gasite.lessons.views.new_seed", lambda: 1)


def post(client, action, page=PAGE, **form):
    return client.post(f"{page}{action}/", form, headers={"HX-Request": "true"})


def run_through(client):
    for move in solve(get_lesson(SLUG).exercise)[0]:
        post(client, "exercise", **move)
    post(client, "predict", choice=0)
    assert "Running" in post(client, "run").text
    take_all_turns()


def finish(client):
    run_through(client)
    for place, question in enumerate(get_lesson(SLUG).questions):
        post(client, f"answer/{place}", choice=question.options.index(question.answer))


def test_reading_stores_nothing_and_gives_nothing_away(client):
    page = client.get(PAGE).text
    assert "Choose the genes" in page
    assert "what is it good for" not in page
    assert get_lesson(SLUG).about.terms["Crossover"] not in page
    assert not Progress.objects.exists()


def test_a_run_needs_the_step_by_hand_and_a_prediction(client):
    assert post(client, "run").status_code == 400
    post(client, "predict", choice=1)
    assert post(client, "run").status_code == 400
    assert post(client, "answer/0", choice=2).status_code == 400
    assert not LessonRun.objects.exists()


def test_a_prediction_never_changes(client):
    assert post(client, "predict", choice=9).status_code == 400
    post(client, "predict", choice=1)
    first = Progress.objects.values_list("prediction", "predicted_at").get()
    assert "already locked" in post(client, "predict", choice=2).text
    assert Progress.objects.values_list("prediction", "predicted_at").get() == first
    assert first[0] == 1


def test_the_explanation_has_the_learners_own_numbers(client):
    run_through(client)
    run = LessonRun.objects.get()
    [(_, (better, *_))] = run.design.series(run.results)
    assert (better.label, len(better.values)) == ("Better than both parents", 10)
    page = client.get(PAGE).text
    assert f"<strong>{readable(sum(sorted(better.values)[4:6]) / 2)}%</strong>" in page
    assert "surprise for you" in page
    assert "what is it good for" not in Client().get(PAGE).text


def test_a_run_that_went_the_other_way_is_called_chance(client):
    run_through(client)
    run = LessonRun.objects.get()
    run.update(results=[each | {"figures": each["figures"] | {"beat_both": 40}} for each in run.results])
    assert "Coins do have streaks" in client.get(PAGE).text


def test_running_again_replaces_the_run_and_a_double_click_starts_one(client):
    run_through(client)
    first = LessonRun.objects.get().pk
    post(client, "run")
    second = LessonRun.objects.get().pk
    post(client, "run")
    assert first != second == LessonRun.objects.get().pk == Progress.objects.get().run_id


def on_screen(client, page):
    """The hidden fields with which the page says what it shows."""
    return dict(re.findall(r'name="(\w+_mark)" value="(\d+)"', client.get(page).text))


def get_ready(client, lesson):
    page = lesson.get_absolute_url()
    for move in solve(lesson.exercise)[0]:
        post(client, "exercise", page, **move)
    post(client, "predict", page, choice=0)
    return page


def test_run_uses_the_sliders_as_they_are_even_while_another_run_is_going(client):
    page = get_ready(client, get_lesson("your-own-experiment"))
    post(client, "run", page)
    moved = {"height": 0.5, "bumpiness": 0.25, "holes": 1}
    response = post(client, "run", page, **on_screen(client, page), **moved)
    assert LessonRun.objects.get().made == {"genes": moved}
    assert "Your strategy scores 0" in response.text


def test_a_wave_that_no_longer_meets_the_goal_is_not_run_as_if_it_did(client):
    page = get_ready(client, get_lesson("genes-and-bodies"))
    flat = GOOD_GENES["waves"] | {"height": 0}
    assert "Nothing was run" in post(client, "run", page, **on_screen(client, page), **flat).text
    assert "You did it" not in post(client, "exercise", page, **flat).text


def test_a_run_says_so_for_as_long_as_the_picks_that_it_used_are_changed(client):
    lesson, changed = get_lesson("be-the-selector"), "You have changed your picks since this run"
    post(client, "run", page := get_ready(client, lesson))
    take_all_turns()
    assert "You called it" in client.get(page).text
    assert changed in post(client, "exercise", page, again="", **on_screen(client, page)).text
    assert changed in client.get(page).text
    assert "You called it" not in client.get(page).text
    get_ready(client, lesson)
    assert changed not in client.get(page).text


@pytest.mark.parametrize("lesson", [each for each in lessons() if each.exercise.position], ids=lambda each: each.slug)
def test_a_move_from_an_earlier_position_does_nothing(client, lesson):
    page, move = lesson.get_absolute_url(), solve(lesson.exercise)[0][0]
    earlier = on_screen(client, page)
    post(client, "exercise", page, **earlier, **move)
    state = Progress.objects.get().exercise
    for action in ("exercise", "run") if lesson.exercise.makes else ("exercise",):
        assert "nothing was done" in post(client, action, page, **earlier, **move).text
    assert Progress.objects.get().exercise == state


@pytest.mark.parametrize(
    ("yours", "said", "confirms"),
    [
        ([30, 10], "settled it", 2),
        ([20, 10, 30], "less than a line", 2),
        ([20.02, 10], "less than a line", 2),
        ([20], "All 20", 1),
    ],
)
def test_the_last_lesson_calls_a_tie_a_tie(yours, said, confirms):
    figures = {
        "yours.unseen": yours,
        "first_yours.unseen": yours[:1],
        "control.unseen": [20],
        "first_control.unseen": [20],
    }
    outcome = get_lesson("your-own-experiment").outcome(figures)
    assert said in outcome.text
    assert outcome.confirms == confirms


def test_a_wrong_answer_gets_its_reply_and_right_ones_finish_the_lesson(client):
    run_through(client)
    assert "take the second gene" in post(client, "answer/0", choice=0).text
    post(client, "answer/0", choice=2)
    assert "0 of 10 finished" in client.get("/lessons/").text
    assert "Lesson 5 finished" in post(client, "answer/1", choice=0).text
    assert "1 of 10 finished" in client.get("/lessons/").text
    assert Progress.objects.get().answers == {"0": [0, 2], "1": [0]}
    assert post(client, "answer/2", choice=0).status_code == 404


@pytest.mark.parametrize("order", [1, -1])
def test_joining_two_browsers_keeps_the_furthest_progress(order):
    begun, finished = Client(), Client()
    post(begun, "predict", choice=3)
    finish(finished)
    keeper, other = [row.visitor for row in Progress.objects.order_by("pk")][::order]
    keeper.absorb(other)
    assert Progress.objects.by_lesson(keeper)[SLUG].finished_at
    assert LessonRun.objects.get().owner == keeper
    assert all("Lesson 5 finished" in each.get(PAGE).text for each in (begun, finished))


def test_a_teachers_lesson_works_and_survives_being_edited(client, folder, example):
    page, file = "/lessons/crowds/", folder / "11-crowds.md"
    file.write_text(example)
    post(client, "predict", page, choice=1)
    post(client, "run", page)
    take_all_turns()
    assert f"Lesson {len(lessons())} finished" in post(client, "answer/0", page, choice=1).text
    assert "A large population." in client.get("/lessons/glossary/").text
    file.write_text(example.replace("few", "some"))
    assert "Run the real engine" in client.get(page).text


def test_a_run_that_fails_says_why(client, folder, example):
    (folder / "crowds.md").write_text(example.replace("repeats = 5", 'measures = ["best", "kind"]'))
    post(client, "predict", "/lessons/crowds/", choice=1)
    post(client, "run", "/lessons/crowds/")
    take_all_turns()
    assert "Did you mean &#x27;kinds&#x27;?" in client.get("/lessons/crowds/").text


def test_a_slider_has_its_genes_own_colour():
    view = get_lesson("your-own-experiment").exercise.show({})
    assert [(name, colour) for name, *_, colour in view["sliders"]] == [("height", 0), ("bumpiness", 1), ("holes", 2)]


def test_home_and_the_start_form_lead_to_lessons(client):
    assert 'href="/lessons/be-the-selector/"' in client.get("/").text
    form = client.get("/tetris/").text
    assert all(f'href="/lessons/{slug}/"' in form for slug in ("selection", "mutation", "tetris"))


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)
def test_nonsense_never_completes_a_step_by_hand(client, lesson):
    names = solve(lesson.exercise)[0][0]
    for value in ("", "nan", "-1e999", "<b>\0", "99"):
        response = post(client, "exercise", lesson.get_absolute_url(), **dict.fromkeys(names, value))
        assert response.status_code in (200, 400)
    assert not any(row.exercise.get("done") for row in Progress.objects.all())


@pytest.mark.parametrize(
    ("slug", "move", "reply"),
    [
        ("fitness", {"blank0": "40", "blank1": "−70"}, "170 − 100"),
        ("fitness", {"blank0": " 40,0", "blank1": "70", "blank2": "50", "blank3": "160"}, "Yes, 160"),
        ("selection", {"choice": 0}, "another in this pool has more"),
        ("crossover", {}, "needs more than 5"),
        ("diversity-and-drift", {"choice": 6}, "follow its line up"),
        ("tetris", {"blank0": "46"}, "−18, −8, −20"),
        ("no-known-answer", {"one": "m", "other": "q"}, "so it is undone"),
    ],
)
def test_a_step_by_hand_replies_to_what_was_done(slug, move, reply):
    assert reply in act(get_lesson(slug).exercise, {}, move)["reply"]


@pytest.mark.parametrize(("cpu_seconds", "turns"), [(0, [0, 0, "process", 0]), (60, [1, 2, "process", 0])])
def test_short_runs_give_their_turns_to_the_first_of_them_and_take_none_from_a_process(cpu_seconds, turns):
    design = get_lesson(SLUG).run.model_dump_json()
    runs = [LessonRun.objects.create(owner=Visitor.objects.create(), design_json=design, seed=0) for _ in range(3)]
    process = Process.objects.start(Visitor.objects.create(), Plan.create("bits", seed=0), 1)
    for run in runs:
        run.start()
    for place, job in enumerate(runs):
        Job.objects.filter(pk=job.pk).update(started_at=timezone.now() - timedelta(seconds=20 - place))
    for place, job in enumerate([runs[1], runs[2], process, runs[0]]):
        Visitor.objects.filter(pk=job.owner_id).update(served_at=timezone.now() - timedelta(seconds=10 - place))
    Job.objects.update(has_results=True, cpu_seconds=cpu_seconds)
    assert [run.specific().runs_ahead for run in runs] == [0, 1, 2]

    names, taken = {run.pk: place for place, run in enumerate(runs)} | {process.pk: "process"}, []
    for _ in turns:
        task = claim_next()
        taken.append(names[task.job_id])
        held(task).release()
    assert taken == turns
