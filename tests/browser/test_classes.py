import csv

from playwright.sync_api import expect

from gasite.lessons.catalogue import get_lesson
from tests.support.pages import NARROW, assert_well_made, second_tab


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_teacher_takes_three_students_through_a_lesson_and_a_contest(new_page):
    teacher, students = new_page(), [new_page(), new_page(), new_page(viewport=NARROW)]
    teacher.goto("/")
    teacher.get_by_role("link", name="Classes", exact=True).click()
    assert_well_made(teacher)
    teacher.get_by_label("A name for it").fill("Biology <3")
    press(teacher, "Make a class")
    code, link = teacher.locator("#class-code").inner_text(), teacher.locator("#link").input_value()
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Projector view").click()
    board = opened.value

    for student in students[:2]:
        student.goto("/classes/")
        student.get_by_label("The code on the board").fill(code.lower())
        student.keyboard.press("Enter")
    students[2].goto(link)
    assert_well_made(students[2])
    press(students[2], "Join the class")
    names = [student.locator("#nickname").inner_text() for student in students]
    for name in names:
        expect(board.locator("#finishers")).to_contain_text(name)
    for page in (board, students[2]):
        assert_well_made(page)

    # A lesson: students' pages follow, and predictions stay off the board until they are revealed.
    teacher.get_by_label("A lesson").select_option("mutation")
    press(teacher, "Set the lesson")
    guess = get_lesson("mutation").prediction.options[1]
    for student in students:
        student.get_by_role("link", name="Open the lesson").click()
        student.get_by_label(guess).check()
        press(student, "Lock in my prediction")
    expect(board.locator("#predictions")).to_contain_text("3 of 3 have predicted")
    assert guess not in board.content()
    press(board, "Reveal predictions")
    expect(board.locator(".tally li", has_text=guess).locator("b")).to_have_text("3")
    expect(board.locator("#reveal")).to_be_focused()
    assert_well_made(board)

    # A contest, scored by the real worker.
    teacher.get_by_label("Or a contest on a problem").select_option("tetris")
    press(teacher, "Choose settings")
    teacher.get_by_label("One shared seed").check()
    teacher.get_by_text("The preset, the generations").click()
    with teacher.expect_response("**/problem/settings/*"):
        teacher.get_by_label("Hill climbing").check()
    expect(teacher.locator(".htmx-request")).to_have_count(0)
    expect(teacher.locator("#id_generations_helptext")).to_contain_text("Every run that counts")
    for name, value in {"population": "12", "generations": "3", "rows": "6", "seed": "1"}.items():
        teacher.locator(f"#id_{name}").fill(value)
    assert_well_made(teacher)
    press(teacher, "Set this contest")
    for student, rate in zip(students, ["0", "0.5", "1"], strict=True):
        student.get_by_role("link", name="Now: Tetris contest").click()
        expect(student.get_by_label("Population")).to_have_count(0)
        student.get_by_label("Mutation chance").fill(rate)
        press(student, "Start a run")
    expect(board.locator("#finishers h2")).to_have_text("3 of 3 finished")
    expect(board.locator("#leaders li")).to_have_count(3)
    expect(board.locator("#pooled polyline.run")).to_have_count(3)
    assert fits(board)
    assert teacher.locator("#teacher-link").input_value().split("/")[-2] not in board.content() + board.url
    students[0].get_by_role("link", name="Now: Tetris contest").click()
    expect(students[0].locator("#own")).to_contain_text("mutation chance 0")
    for page in (board, teacher, students[0]):
        assert_well_made(page)

    teacher.get_by_label("More actions").click()
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Every run as CSV").click()
    rows = csv.DictReader(download.value.path().read_text().splitlines())
    assert sorted(row["student"] for row in rows if row["note"] == "Scored") == sorted(names)

    teacher.get_by_role("link", name=names[0]).click()
    press(teacher, "Remove from the class")
    expect(board.locator("#leaders li")).to_have_count(2)
    expect(students[0].get_by_role("heading", level=1)).to_have_text("Your teacher has removed you from Biology <3")
    assert_well_made(students[0])
    teacher.get_by_role("link", name="Today").click()

    # A shared computer is cleared, and its student carries on elsewhere.
    students[1].get_by_role("link", name="Forget this computer").click()
    assert_well_made(students[1])
    recovery = students[1].get_by_label("Your recovery link", exact=True).input_value()
    press(students[1], "Forget this computer")
    expect(students[1].locator(".class-banner")).to_have_count(0)
    (elsewhere := new_page()).goto(recovery)
    press(elsewhere, "Bring my work here")
    expect(elsewhere.locator(".class-banner")).to_contain_text(names[1])

    teacher.get_by_label("More actions").click()
    press(teacher, "Delete the class")
    press(teacher, "Delete for good")
    expect(board.get_by_text("This class has been deleted")).to_be_visible()
    expect(elsewhere.locator(".class-banner a")).to_have_count(0)
    elsewhere.reload()
    expect(elsewhere.get_by_text("Tetris contest, run 1")).to_be_visible()


def test_the_private_link_opens_the_class_elsewhere_and_is_in_no_referer(new_page):
    teacher, elsewhere, referers = new_page(), new_page(), []
    teacher.goto("/classes/")
    press(teacher, "Make a class")
    link = teacher.locator("#teacher-link").input_value()
    elsewhere.on("request", lambda sent: referers.append(sent.headers.get("referer", "")))
    elsewhere.goto(link)
    assert_well_made(elsewhere)
    press(elsewhere, "Open the teacher's page")
    expect(elsewhere).to_have_url(teacher.url)
    elsewhere.get_by_role("link", name="plan for fifty minutes").click()
    assert_well_made(elsewhere)
    assert any(referers)
    assert link.split("/")[-2] not in " ".join(referers)


def open_class(teacher, name=""):
    """Returns the students' link."""
    teacher.goto("/classes/")
    teacher.get_by_label("A name for it").fill(name)
    press(teacher, "Make a class")
    return teacher.locator("#link").input_value()


def set_contest(teacher, question=""):
    teacher.get_by_label("Or a contest on a problem").select_option("bits")
    press(teacher, "Choose settings")
    if question:
        teacher.get_by_label("Question").fill(question)
        teacher.get_by_label("Answers to choose from").fill("Low\nHigh")
    press(teacher, "Set this contest")
    expect(teacher.get_by_text("Now: Bits contest")).to_be_visible()


def join(student, link):
    student.goto(link)
    press(student, "Join the class")
    expect(student.locator("#nickname")).to_be_visible()


def test_a_students_second_tab_back_and_reload_repeat_nothing(new_page, slow_page):
    teacher, student = new_page(), slow_page
    link = open_class(teacher)
    set_contest(teacher, "Which wins?")
    join(student, link)
    other = second_tab(student)
    for page, answer in [(student, "Low"), (other, "High")]:
        page.get_by_label(answer).check()
        press(page, "Lock in my prediction")
        expect(page.get_by_text("You said: Low")).to_be_visible()
    expect(other.get_by_text("that one stands")).to_be_visible()

    for page in (student, other):
        page.get_by_label("Mutation chance").fill("0.02")
        press(page, "Start a run")
        page.wait_for_url("**/processes/*/")
    assert other.url == student.url
    for again in (student.go_back, student.reload):
        again()
        expect(student.locator("#own tbody tr")).to_have_count(1)
        expect(student.get_by_label("Mutation chance")).to_have_value("0.02")


def test_a_teachers_pages_follow_what_was_done_in_another_tab(slow_page):
    teacher = slow_page
    open_class(teacher)
    other = second_tab(teacher)
    set_contest(teacher)
    expect(other.get_by_text("Now: Bits contest")).to_be_visible()
    press(other, "Close to new students")
    expect(teacher.get_by_role("button", name="Open to new students")).to_be_visible()
    teacher.get_by_role("link", name="plan for fifty minutes").click()
    teacher.wait_for_url("**/plan/")
    for again in (teacher.go_back, teacher.reload):
        again()
        expect(teacher.get_by_role("button", name="Open to new students")).to_be_visible()
        expect(teacher.locator("#assignments li")).to_have_count(1)


def test_the_board_stays_where_it_was_scrolled_to(new_page):
    teacher, student = new_page(viewport={"width": 1000, "height": 260}), new_page()
    link = open_class(teacher)
    teacher.get_by_label("A lesson").select_option("mutation")
    press(teacher, "Set the lesson")
    join(student, link)
    teacher.goto(f"{link}projector/")
    press(teacher, "Reveal predictions")
    expect(teacher.locator(".tally progress")).to_have_count(4)
    assert teacher.locator("#predictions").evaluate("pane => { pane.scrollTop = 30; return pane.scrollTop }") == 30
    join(new_page(), link)
    expect(teacher.locator("#finishers h2")).to_have_text("0 of 2 finished")
    expect(teacher.locator("#predictions")).to_have_js_property("scrollTop", 30)


def test_the_longest_name_fits_a_phone(new_page):
    teacher, student = new_page(viewport=NARROW), new_page(viewport=NARROW)

    def assert_fits(page):
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    link = open_class(teacher, "W" * 60)
    teacher.get_by_label("A lesson").select_option("diversity-and-drift")
    with teacher.expect_navigation():
        press(teacher, "Set the lesson")
    student.goto(link)
    assert_fits(student)
    join(student, link)
    for address in (link, "/classes/", "/lessons/"):
        student.goto(address)
        assert_fits(student)
        assert student.locator("#class-banner-link").evaluate("link => link.scrollWidth <= link.clientWidth")
    for address in ("/classes/", f"{link}teacher/", f"{link}projector/", f"{link}problem/?problem=bits"):
        teacher.goto(address)
        assert_fits(teacher)
