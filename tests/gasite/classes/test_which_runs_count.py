import pytest
from django.template.loader import render_to_string

import evolution
from evolution import Change
from evolution.files import read_process
from gasite.classes.models import ContestRun
from gasite.processes import by_hand
from gasite.processes.models import Process
from gasite.strategies.joining import add_to
from tests.support.classes import Student, Teacher, process_at
from tests.support.turns import take_all_turns

pytestmark = pytest.mark.django_db


@pytest.fixture
def teacher():
    teacher = Teacher()
    teacher.set_problem()
    return teacher


def run_part_way(student):
    address = student.run()
    student.post(f"{address}pause/")
    student.post(f"{address}continue/", {"generations": 2})
    take_all_turns()
    return process_at(address)


def edit(process):
    process.replan(process.plan.with_change(Change(generation=process.length, settings={"population": 300})))


def edit_and_put_back(process):
    plan = process.plan
    edit(process)
    process.replan(plan)


def add_a_strategy(process):
    add_to(process, process.best.strategy)


def breed_by_hand(process):
    by_hand.breed(process, by_hand.latest_mark(process), [(0, 1)] * 12)


def breed_and_undo(process):
    breed_by_hand(process)
    by_hand.undo(process, by_hand.latest_mark(process))


def run_on(process):
    process.add_generations(30)


def undo(process):
    by_hand.undo(process, by_hand.latest_mark(process))


MEDDLING = [edit, edit_and_put_back, add_a_strategy, breed_by_hand, breed_and_undo]


@pytest.mark.parametrize("meddle", MEDDLING)
def test_a_run_that_was_changed_on_the_way_does_not_count(teacher, meddle):
    student = Student(teacher)
    meddle(process := run_part_way(student))
    run_on(process)
    take_all_turns()
    assert teacher.leaders() == []
    assert "<polyline" not in teacher.board().text
    assert [(row["score"], row["note"]) for row in teacher.rows()] == [("", "Changed, so it doesn't count")]
    student.run()
    take_all_turns()
    assert len(teacher.leaders()) == 1


@pytest.mark.parametrize("meddle", [*MEDDLING, run_on, undo, Process.delete])
def test_nothing_changes_a_result_once_its_run_has_ended(teacher, meddle):
    address = Student(teacher).run()
    take_all_turns()
    before = teacher.rows(), teacher.board().context["results"].charts
    meddle(process_at(address))
    take_all_turns()
    assert before[0][0]["score"]
    assert (teacher.rows(), teacher.board().context["results"].charts) == before


def test_only_the_owner_of_a_run_that_can_still_be_voided_is_warned(teacher):
    def warned(viewer, process):
        request = viewer.get(viewer.home).wsgi_request
        context = {"process": Process.objects.get(pk=process.pk)}
        return "Bits contest" in render_to_string("classes/_contest_warning.html", context, request)

    student, classmate = Student(teacher), Student(teacher)
    process = run_part_way(student)
    assert warned(student, process)
    assert not warned(classmate, process)
    assert not warned(student, process.copy(student.seat.visitor))
    run_on(process)
    take_all_turns()
    assert not warned(student, process)


def test_generations_beyond_the_assignment_do_not_count(teacher):
    undo(process := run_part_way(Student(teacher)))
    run_on(process)
    take_all_turns()
    process.refresh_from_db()
    *_, last = evolution.evolve(process.plan, 4)
    assert teacher.leaders()[0][2] == last.contenders[0].score < process.best.contender.score
    assert len(ContestRun.objects.get().curve) == 4


def test_copies_branches_imports_and_processes_started_elsewhere_do_not_count(teacher):
    first, second = Student(teacher), Student(teacher)
    address = first.run()
    second.post(f"{address}copy/", {"continue": ""})
    second.post(f"{address}again/")
    take_all_turns()
    process = process_at(address)
    process.branch(second.seat.visitor, 1, process.plan).add_generations(2)
    Process.objects.create_from_file(second.seat.visitor, read_process("".join(process.export()).encode()))
    Process.objects.start(second.seat.visitor, process.plan, 4)
    take_all_turns()
    assert Process.objects.filter(owner=second.seat.visitor, length=4).count() == 5
    assert [name for _, name, _ in teacher.leaders()] == [first.nickname]


def test_only_a_students_own_run_leads_back_to_its_contest(teacher):
    student, classmate = Student(teacher), Student(teacher)
    address = student.run()
    back = f'href="{process_at(address).contest_run.assignment.get_absolute_url()}">See its score'
    assert back in student.get(address).text
    assert back not in classmate.get(address).text
    assert back not in student.get(process_at(address).copy(student.seat.visitor).get_absolute_url()).text
