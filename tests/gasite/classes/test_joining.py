import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from evolution import InputError
from gasite.classes.codes import ALPHABET, read_code
from gasite.classes.models import Classroom, people
from gasite.classes.nicknames import NICKNAMES
from gasite.classes.urls import class_patterns
from gasite.classes.views.join import WRONG_CODES
from gasite.qr import qr_image
from gasite.visitors.models import Visitor
from tests.support.classes import Student, Teacher

pytestmark = pytest.mark.django_db

NO_CODE = "KKKKKK"  # no class can draw it, as K is not in the alphabet
MISREAD = {"0": "0Oo", "1": "1Il", "2": "2Zz", "5": "5Ss", "6": "6G", "8": "8B", "V": "VvUu"}


@given(st.text(ALPHABET, min_size=6, max_size=6), st.randoms(), st.sampled_from(["", " ", "-", "\xa0", " – "]))
def test_a_code_is_read_whatever_its_case_spaces_and_look_alikes(code, random, gap):
    assert read_code(f" {gap.join(random.choice(MISREAD.get(each, each + each.lower())) for each in code)}\n") == code


@given(st.text(max_size=12))
def test_any_text_gives_a_codes_length_or_a_reason(typed):
    try:
        code = read_code(typed)
    except InputError:
        return
    assert len(code) in (6, 10)
    assert code.isprintable()


def test_a_link_takes_no_seat_until_confirmed_and_joining_twice_keeps_one(client):
    teacher = Teacher()
    assert "Join Biology" in client.get(teacher.home).text
    assert not teacher.classroom.roster
    student = Student(teacher)
    assert student.post(f"{teacher.home}join/").url == teacher.home
    assert [each.nickname for each in teacher.classroom.students.all()] == [student.nickname]
    assert student.nickname in NICKNAMES
    assert student.nickname in student.get("/tetris/").text


def test_a_student_can_do_nothing_that_is_the_teachers():
    teacher, other_teacher = Teacher(), Teacher()
    student, classmate = Student(teacher), Student(teacher)
    teacher.set_problem()
    theirs = [each for each in class_patterns if each.callback.__module__.endswith(("teacher", "students"))]
    assert len(theirs) > 10
    for pattern in theirs:
        number = classmate.seat.pk if pattern.callback.__module__.endswith("students") else teacher.classroom.current.pk
        address = teacher.home + str(pattern.pattern).replace("<int:number>", str(number))
        for stranger in (student, other_teacher, Client()):
            assert {stranger.get(address).status_code, stranger.post(address).status_code} - {405} == {403}
    assert student.post(f"{teacher.home}key/{teacher.classroom.code}/").status_code == 404
    assert other_teacher.post(f"{other_teacher.home}remove/{student.seat.pk}/").status_code == 404
    assert student.post(f"{classmate.run()}pause/").status_code == 403
    assert len(teacher.classroom.roster) == 2


def test_the_private_link_makes_a_teacher_until_it_is_replaced(client):
    teacher = Teacher()
    student, link, key = (
        Student(teacher),
        teacher.board().context["address"].teacher_link,
        teacher.classroom.teacher_key,
    )
    assert link in teacher.get(teacher.teacher_home).text
    assert key not in teacher.board().text + student.get(student.home).text

    assert client.get(link)["Referrer-Policy"] == "strict-origin"
    assert client.get(teacher.teacher_home).status_code == 403
    assert client.post(link).url == teacher.teacher_home
    assert client.get(teacher.teacher_home).status_code == 200

    teacher.post(f"{teacher.home}new-link/")
    assert client.get(teacher.teacher_home).status_code == 403
    assert client.post(link).status_code == 404
    assert teacher.get(teacher.teacher_home).status_code == 200


def link_of(teacher):
    return teacher.get(teacher.teacher_home).context["address"].teacher_link


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("expired", [False, True])
def test_forgetting_a_computer_retires_the_private_link_that_it_opened(client, method, expired):
    teacher, colleague = Teacher(), Client()
    colleague.post(link := link_of(teacher))
    visitor = getattr(client, method)(link).wsgi_request.identity.visitor
    assert len(client.get(reverse("forget")).context["links"]) == 1  # its own, and not the teacher's
    assert link_of(teacher) == link
    client.post(reverse("forget"))
    if expired:
        visitor.delete()
    assert client.post(link).status_code == 404
    assert colleague.get(teacher.teacher_home).status_code == 200
    assert client.post(link_of(teacher)).url == teacher.teacher_home


def test_forgetting_a_computer_that_never_opened_the_private_link_leaves_it_working(client):
    link = link_of(teacher := Teacher())
    teacher.post(reverse("forget"))
    assert client.post(link).url == teacher.teacher_home


def guess(client, code):
    return client.post("/classes/join/", {"code": code}).status_code


@pytest.mark.usefixtures("stopped_clock")
def test_a_browser_that_keeps_guessing_must_wait_even_with_the_right_code(client):
    teacher = Teacher()
    client.get("/classes/")
    assert [guess(client, NO_CODE) for _ in range(11)] == [400] * 10 + [429]
    assert guess(client, teacher.classroom.code) == 429
    assert guess(Client(), teacher.classroom.code) == 302


@pytest.mark.usefixtures("stopped_clock")
def test_new_browsers_do_not_get_round_the_limit_of_an_address_but_the_link_does(monkeypatch):
    monkeypatch.setattr("gasite.classes.views.join.WRONG_CODES", replace(WRONG_CODES, per_address=5))
    teacher = Teacher()
    assert [guess(Client(), NO_CODE) for _ in range(6)] == [400] * 5 + [429]
    refused = Client().post("/classes/join/", {"code": teacher.classroom.code})
    assert (refused.status_code, "QR code still work" in refused.text) == (429, True)
    assert Client().post(f"{teacher.home}join/").status_code == 302
    assert guess(Client(REMOTE_ADDR="192.0.2.9"), teacher.classroom.code) == 302


def test_a_crowd_gets_a_bar_on_the_projector_in_place_of_its_names(monkeypatch):
    monkeypatch.setattr("gasite.classes.views.teacher.MOST_NAMES", 1)
    teacher = Teacher()
    first, second = Student(teacher), Student(teacher)
    assert [each.nickname in teacher.board().text for each in (first, second)] == [False, True]
    teacher.set_problem()
    assert second.nickname not in teacher.board().text
    assert '<progress value="0" max="2"' in teacher.board().text


def test_a_closed_or_full_class_says_so_and_keeps_its_own_students(client, monkeypatch):
    teacher = Teacher()
    student, code = Student(teacher), {"code": teacher.classroom.code}
    teacher.post(f"{teacher.home}admission/", {"closed": "yes"})
    assert "closed to new students" in client.post("/classes/join/", code).text
    assert "closed to new students" in client.post(f"{teacher.home}join/").text
    teacher.post(f"{teacher.home}admission/", {"closed": "no"})
    monkeypatch.setattr(people, "MAX_STUDENTS", 1)
    assert "class is full" in Client().post("/classes/join/", code).text
    assert student.post("/classes/join/", code).status_code == 302


def test_the_number_of_classes_is_limited(monkeypatch):
    monkeypatch.setattr(people, "MAX_CLASSES", 1)
    monkeypatch.setattr(people, "MAX_NEW_CLASSES", 2)
    assert Teacher().post("/classes/").status_code == 429
    assert Client().post("/classes/", {"name": "x" * 61}).status_code == 400
    assert [Client().post("/classes/").status_code for _ in range(2)] == [302, 429]


def test_a_class_lasts_as_long_as_one_of_its_teachers(client):
    teacher = Teacher()
    client.post(teacher.board().context["address"].teacher_link)
    Visitor.objects.first().delete()
    assert client.get(teacher.teacher_home).status_code == 200
    Visitor.objects.all().delete()
    assert not Classroom.objects.exists()


@pytest.fixture
def laptop(monkeypatch, settings):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.20", "unplugged": "192.168.9.9"}
    interfaces = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: interfaces)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"unplugged": SimpleNamespace(isup=False)})
    settings.ALLOWED_HOSTS, settings.LISTENING_ON = ["*"], "0.0.0.0"


@pytest.mark.usefixtures("laptop")
@pytest.mark.parametrize(
    ("browsed", "handed_out"),
    [
        ("localhost:8000", "192.168.1.20:8000"),
        ("127.0.0.1:8000", "192.168.1.20:8000"),
        ("0.0.0.0", "192.168.1.20"),
        ("lab.example", "lab.example"),
    ],
)
def test_students_get_an_address_that_the_room_can_reach(browsed, handed_out):
    teacher = Teacher(HTTP_HOST=browsed)
    link = f"http://{handed_out}{teacher.home}"
    assert link in teacher.get(teacher.teacher_home).text
    assert f'src="{qr_image(link)}"' in teacher.board().text


@pytest.mark.usefixtures("laptop")
def test_the_teacher_may_choose_another_of_the_laptops_addresses():
    teacher = Teacher(HTTP_HOST="localhost")
    for host in ("172.17.0.1", "elsewhere.example"):
        teacher.post(f"{teacher.home}admission/", {"host": host})
    assert teacher.board().context["address"].join_page == "172.17.0.1/classes"


@pytest.mark.usefixtures("laptop")
def test_a_recovery_link_and_its_qr_code_are_for_a_phone_too(settings):
    teacher = Teacher(HTTP_HOST="127.0.0.1:8000")
    [(link, qr)] = teacher.get(reverse("forget")).context["links"].items()
    assert (link.startswith("http://192.168.1.20:8000/recovery/"), qr) == (True, qr_image(link))
    settings.LISTENING_ON = "127.0.0.1"
    assert "QR code" not in teacher.get(reverse("forget")).text


def test_a_site_on_loopback_says_how_to_let_the_room_in():
    teacher = Teacher(HTTP_HOST="localhost")
    for page in (teacher.get(teacher.teacher_home), teacher.board()):
        assert "--host 0.0.0.0" in page.text
        assert "QR code" not in page.text
