"""One class from its first lesson to its marks, on a laptop that changes address and is then replaced."""

import csv
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.test_classes import open_class, press, set_contest
from tests.support.pages import NARROW, assert_well_made
from tests.support.site import PATIENCE, ROOT, Site, gasite

IPAD = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
NAMES = ["Row 1, <left>", "Row 2, right"]


@pytest.fixture
def device(browser):
    """Opens browsers that move from one address to another."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(context := browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}))
        context.set_default_timeout(PATIENCE * 500)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def serve_at(site, host):
    site.serve("--host", host, "--workers", 1)
    return f"http://{host}:{site.port}"


def type_code(student, address, code):
    student.goto(f"{address}/classes/")
    student.get_by_label("or your personal code").fill(code)
    press(student, "Join")


def do_the_homework(student):
    student.locator("#assignments").get_by_role("link", name="Bits contest").click()
    press(student, "Start a run")
    student.wait_for_url("**/processes/*/")
    student.locator("#class-banner-link").click()
    expect(student.locator("#assignments")).to_contain_text("Best score")


def download(teacher, name):
    with teacher.expect_download() as started:
        teacher.get_by_role("link", name=name).click()
    return list(csv.DictReader(started.value.path().read_text().splitlines()))


def test_a_whole_term(device, tmp_path):
    (tmp_path / "old/data/lessons").mkdir(parents=True)
    (tmp_path / "new").mkdir()
    shutil.copy(next((ROOT / "gasite/lessons/course").glob("*-mutation.md")), tmp_path / "old/data/lessons/ours.md")
    with Site(tmp_path / "old") as laptop, Site(tmp_path / "new") as replacement:
        # The first lesson. The teacher types localhost, and is the same person as at 127.0.0.1.
        address = serve_at(laptop, "127.0.0.1")
        teacher, students = (
            device(base_url=f"http://localhost:{laptop.port}"),
            [device(**IPAD), device(viewport=NARROW)],
        )
        open_class(teacher, "Biology")
        assert teacher.url.startswith(address)
        private_path = teacher.locator("#teacher-link").input_value().removeprefix(address)
        for student in students:
            type_code(student, address, teacher.locator("#class-code").inner_text())
        nicknames = [student.locator("#nickname").inner_text() for student in students]
        set_contest(teacher)
        teacher.get_by_label("A lesson").select_option("ours")
        press(teacher, "Set the lesson")
        expect(teacher.locator("#assignments li")).to_have_count(2)

        teacher.get_by_role("link", name="Names and codes").click()
        for nickname, name in zip(nicknames, NAMES, strict=True):
            teacher.get_by_label(f"Name of {nickname}").fill(name)
        press(teacher, "Save the names")
        expect(teacher.get_by_text("The names are saved")).to_be_visible()
        teacher.get_by_role("link", name="Slips with personal codes").click()
        codes = [teacher.locator(".slips li", has_text=each).locator(".class-code").inner_text() for each in nicknames]
        do_the_homework(students[0])

        # Next week the laptop has another address, where no browser has a cookie.
        laptop.kill()
        address = serve_at(laptop, "127.0.0.2")
        for student, code, nickname in zip(students, codes, nicknames, strict=True):
            type_code(student, address, code.lower())
            expect(student.locator("#nickname")).to_have_text(nickname)
        expect(students[0].locator("#assignments")).to_contain_text("Best score")
        teacher.goto(f"{address}/classes/")
        press(teacher, "Open my classes")
        expect(teacher.get_by_role("button", name="Open Biology")).to_be_visible()
        assert_well_made(teacher)
        press(teacher, "Open Biology")
        expect(teacher.locator("#roster")).to_contain_text(NAMES[0])

        # The second student borrows the first one's iPad.
        students[0].get_by_role("link", name="Not you?").click()
        students[0].get_by_label("Your personal code").fill(codes[1])
        press(students[0], "Go to my seat")
        expect(students[0].get_by_text(f"{nicknames[0]} has been using this browser")).to_be_visible()
        assert_well_made(students[0])
        press(students[0], f"Go on as {nicknames[1]}")
        expect(students[0].locator("#assignments")).not_to_contain_text("Best score")
        do_the_homework(students[0])
        teacher.get_by_role("link", name="Progress").click()
        marks = download(teacher, "This table as CSV")
        assert [(row["student"], row["name"], row["finished"]) for row in marks] == [
            (*student, "1") for student in zip(nicknames, NAMES, strict=True)
        ]

        # The laptop is replaced.
        backup = tmp_path / "term.backup"
        assert gasite("backup", backup, env=laptop.environment).returncode == 0
        assert "The site is running" in gasite("restore", backup, env=laptop.environment).stderr
        laptop.kill()
        assert gasite("restore", backup, env=replacement.environment).returncode == 0
        address = serve_at(replacement, "127.0.0.3")
        type_code(students[1], address, codes[0])
        expect(students[1].locator("#nickname")).to_have_text(nicknames[0])
        expect(students[1].get_by_role("link", name="Open the lesson")).to_have_attribute("href", "/lessons/ours/")
        teacher.goto(address + private_path)
        press(teacher, "Open the teacher's page")
        teacher.get_by_role("link", name="Progress").click()
        assert download(teacher, "This table as CSV") == marks
        runs = [row for row in download(teacher, "Every run as CSV") if row["note"] == "Scored"]
        assert [(row["name"], row["score"]) for row in runs] == [(row["name"], row["Bits contest"]) for row in marks]
        teacher.get_by_role("link", name="Bits contest").click()
        expect(teacher.locator("#leaders li")).to_have_count(2)
        assert "Row 2" not in teacher.content()
        assert "Traceback" not in laptop.log + replacement.log
