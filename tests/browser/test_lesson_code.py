import re

from playwright.sync_api import expect

from gasite.lessons.catalogue import get_lesson
from tests.browser.test_lessons import sent
from tests.support.pages import assert_well_made, second_tab

LESSON = get_lesson("write-a-score")
RIGHT = "def matches(g, p): return sum(a == b for a, b in zip(g, p))"
ENDLESS = "def matches(g, p):\n    while True: pass"


def editor(page):
    return page.get_by_role("textbox", name="Your code. Tab indents")


def write(page, code):
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def check(page):
    sent(page, lambda: editor(page).press("Control+Enter"))


def test_a_learner_writes_checks_and_runs_their_own_code(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(LESSON.get_absolute_url())
    write(page, ENDLESS)
    check(page)
    expect(page.locator("#exercise-reply")).to_contain_text("a loop that never ends")
    expect(page.locator(".at-fault")).to_contain_text("while True")
    for _ in range(len(LESSON.exercise.hints) + 1):
        sent(page, lambda: page.locator("#next-hint").press("Enter"))
        expect(page.locator("#next-hint")).to_be_focused()
    expect(page.get_by_role("textbox", name="One solution")).to_contain_text("points += 1")
    assert_well_made(page)

    write(page, RIGHT)
    expect(page.get_by_text("changed your code since this check")).to_be_visible()
    check(page)
    expect(page.locator("#exercise-badge .badge")).to_be_visible()
    page.locator("#predict").get_by_role("radio").first.check()
    sent(page, page.get_by_role("button", name="Lock in my prediction").click)
    page.locator("#run-go").click()
    expect(page.locator(".outcome")).to_contain_text("Your score typically got", timeout=60_000)
    changed = page.get_by_text("changed your code since this run")
    expect(changed).to_be_hidden()
    assert_well_made(page)

    write(page, RIGHT + " + 1")
    expect(changed).to_be_visible()
    sent(page, page.locator("#run-go").click)
    expect(page.get_by_text("Nothing was run")).to_be_visible()
    expect(page.locator(".cases .failed")).to_have_count(len(LESSON.exercise.cases))
    expect(changed).to_be_visible()


def test_typed_code_outlasts_a_slow_check_a_reload_back_and_a_second_tab(slow_page):
    page = slow_page
    page.goto(LESSON.get_absolute_url())
    write(page, RIGHT)
    editor(page).press("Control+Enter")
    page.keyboard.insert_text("  # typed meanwhile")
    expect(page.locator("#exercise-reply")).to_have_text("Every case passes.")
    expect(page.get_by_text("changed your code since this check")).to_be_visible()
    page.reload()
    expect(editor(page)).to_contain_text("# typed meanwhile")
    page.goto("/lessons/")
    page.go_back()
    expect(editor(page)).to_contain_text("# typed meanwhile")

    tab = second_tab(page)
    expect(editor(tab)).to_contain_text("# typed meanwhile")
    write(tab, "# from the other tab")
    expect(editor(page)).to_have_text("# from the other tab")

    page.get_by_role("button", name="Start again").click()
    expect(editor(page)).to_have_text(re.compile("Look at each place"))
    page.get_by_role("button", name="Bring my code back").click()
    expect(editor(page)).to_have_text("# from the other tab")


def test_typing_and_a_selection_made_before_the_editor_has_loaded_are_kept(new_page):
    page, held = new_page(), []
    page.route("**/codemirror.js", lambda route: held.append(route))
    with page.expect_request("**/codemirror.js"):
        page.goto(LESSON.get_absolute_url(), wait_until="domcontentloaded")
    page.get_by_role("textbox", name="Your code").fill("early = 12")
    page.keyboard.press("Shift+ArrowLeft")
    held[0].continue_()
    expect(editor(page)).to_be_focused()
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.type("34")
    expect(editor(page)).to_have_text("early = 34")
