"""Writing a problem in the browser: the editor, its drafts, its pictures, and the forms that hold a script."""

import re

import pytest
from playwright.sync_api import expect

from gasite.problems.custom.templatetags.custom import script_examples
from tests.browser.test_playground_state import PROCESS, saved_settings
from tests.browser.test_playgrounds import ANY, press
from tests.support.pages import assert_well_made, second_tab
from tests.support.site import wait_for

EXAMPLES = script_examples()["scripts"]
ONES = '''"""Ones"""
genome = bits(30)
target = 30

def score(genes):
    print("adding", len(genes))
    return sum(genes)
'''
SWAPS = '"""Sorting"""\ngenome = order(40)\n\ndef score(genes):\n    return sum(i * genes[i] for i in range(40))\n'


def open_editor(page, address="/custom/?seed=1"):
    page.goto(address)
    playground = page.locator("script-playground")
    expect(playground).to_have_attribute("data-generation", ANY)
    return playground


def write(place, code):
    place.locator(".cm-content").first.click()
    place.page.keyboard.press("Control+a")
    place.page.keyboard.insert_text(code)


def script_in(page):
    return page.locator("script-playground code-editor textarea")


def test_a_script_runs_to_its_target_on_one_screen_and_is_saved_as_it_was_watched(page):
    playground = open_editor(page)
    write(playground, ONES)
    expect(page.get_by_text("The script has been edited since this ran.")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(playground.locator("[data-show=best]")).to_have_text("30")
    expect(playground.locator("[data-status]")).to_have_text("Target reached")
    expect(playground).not_to_have_attribute("playing", "")
    expect(page.get_by_text("The script has been edited since this ran.")).to_be_hidden()
    box = playground.bounding_box()
    assert box["y"] + box["height"] <= 768
    assert_well_made(page)

    generations = int(playground.get_attribute("data-generation")) + 1
    press(page, "Save")
    assert saved_settings(page)["code"] == ONES
    expect(page.locator("#best .value").first).to_have_text("30")
    expect(page.locator("#best h2")).to_contain_text(f"from generation {generations - 1}")


def test_every_example_runs_and_is_pictured(page):
    playground = open_editor(page)
    for name, code in EXAMPLES.items():
        page.get_by_label("Example or draft").select_option(name)
        expect(script_in(page)).to_have_value(code)
        wait_for(lambda code=code: playground.evaluate("({plan}) => plan.settings.code") == code)
        expect(playground.locator("[data-failure]")).to_be_hidden()
        expect(playground.locator(".script-picture")).to_have_attribute("aria-label", re.compile("The best is"))


@pytest.mark.parametrize("button", ["Save", "Start a process"])
def test_saving_takes_the_script_on_screen_even_with_another_kind_of_genes(slow_page, button):
    write(open_editor(slow_page), ONES)
    press(slow_page, button)
    settings = saved_settings(slow_page)
    assert (settings["code"], settings["mutation"]) == (ONES, "flip")


@pytest.mark.parametrize(
    ("faulty", "words", "line"),
    [
        (ONES.replace("sum(genes)", "sum(gens)"), "Did you mean 'genes'", "return sum(gens)"),
        (ONES.replace("(genes):", "(genes)"), "Line 5", "def score(genes)"),
        (ONES + "def draw(genes):\n    return [circle(0, 0, 1, 'rde')]\n", "Shape 1", "def draw(genes):"),
    ],
)
def test_a_fault_marks_its_line_until_it_is_edited(page, faulty, words, line):
    playground = open_editor(page)
    write(playground, faulty)
    press(page, "Run")
    expect(playground.get_by_role("alert")).to_contain_text(words)
    expect(playground.locator(".at-fault")).to_have_text(line)
    write(playground, ONES)
    expect(playground.locator(".at-fault")).to_have_count(0)
    press(page, "Run")
    expect(playground.get_by_role("alert")).to_be_hidden()


def test_a_broken_script_is_not_saved(page):
    write(open_editor(page), "genome = bits(3")
    press(page, "Save")
    expect(page.get_by_text("Nothing was saved.")).to_be_visible()
    expect(page).not_to_have_url(PROCESS)


def test_try_it_scores_what_is_typed_and_shows_printing_as_text(page):
    playground = open_editor(page)
    genes = playground.get_by_label("genes =")
    expect(genes).to_have_value(re.compile(r"\[\d"))
    write(playground, ONES.replace("adding", "<b>adding</b>"))
    genes.fill("110" * 10)
    press(page, "Try it")
    expect(playground.locator("[data-verdict]")).to_have_text("Score: 20")
    expect(playground.locator(".script-result pre")).to_have_text("<b>adding</b> 30")
    genes.fill("110")
    expect(page.get_by_text("Changed since")).to_be_visible()
    genes.press("Enter")
    expect(playground.get_by_role("alert")).to_contain_text("30 numbers")


def test_a_draft_outlasts_reload_back_another_example_and_a_second_tab(slow_page):
    page = slow_page
    write(open_editor(page, "/custom/"), ONES)
    page.reload()
    expect(script_in(page)).to_have_value(ONES)
    page.get_by_role("link", name="Saved", exact=True).click()
    page.wait_for_url("/processes/")
    page.go_back()
    expect(script_in(page)).to_have_value(ONES)

    tab = second_tab(page)
    expect(script_in(tab)).to_have_value(ONES)
    write(tab.locator("script-playground"), SWAPS)
    chooser = page.get_by_label("Example or draft")
    expect(chooser.locator("option", has_text="Sorting")).to_have_count(1)
    chooser.select_option("phrase")
    expect(script_in(page)).to_have_value(EXAMPLES["phrase"])
    page.reload()
    for title, code in [("Ones", ONES), ("Sorting", SWAPS)]:
        chooser.select_option(chooser.locator("option", has_text=title).get_attribute("value"))
        expect(script_in(page)).to_have_value(code)

    press(page, "Delete this draft")
    press(page, "Delete")
    expect(chooser.locator("option", has_text="Sorting")).to_have_count(0)


def test_a_draft_outlasts_a_reload_after_a_jump_to_the_help(page):
    write(open_editor(page), ONES)
    page.get_by_role("link", name="How to write a script").click()
    page.wait_for_url("**#help")
    page.reload()
    expect(script_in(page)).to_have_value(ONES)


def test_forgetting_this_computer_forgets_its_drafts(page):
    write(open_editor(page), ONES)
    page.goto("/recovery/forget/")
    press(page, "Forget this computer")
    page.wait_for_url("/")
    open_editor(page, "/custom/")
    expect(script_in(page)).to_have_value(EXAMPLES["queens"])


def test_a_link_carries_the_script_with_its_settings(page, new_page):
    write(open_editor(page, "/custom/?seed=7&population=12"), SWAPS + "# é & 100% + #\n")
    press(page, "Share")
    other = new_page()
    playground = open_editor(other, page.get_by_label("Link", exact=True).input_value())
    expect(script_in(other)).to_have_value(SWAPS + "# é & 100% + #\n")
    assert playground.evaluate("({plan}) => [plan.seed, plan.settings.population]") == ["7", 12]


def test_the_settings_follow_the_kind_of_genes(page):
    playground = open_editor(page)
    mutation = page.locator("#start [name=mutation]")
    expect(mutation).to_have_value("swap")
    write(playground, ONES)
    press(page, "Run")
    expect(mutation).to_have_value("flip")
    page.locator("#start [name=crossover]").select_option("two_point")
    press(page, "Save")
    assert saved_settings(page)["crossover"] == "two_point"


def test_the_editor_indents_and_lets_the_keyboard_leave(page):
    playground = open_editor(page)
    write(playground, "def score(genes):")
    hint = "editor => getComputedStyle(editor, '::after').content"
    for key in ["Enter", "x", "Enter", "Tab", "y", "Escape", "Tab"]:
        page.keyboard.press(key)
        still_inside = page.locator("code-editor:focus-within").count() == 1
        assert ("Esc" in playground.locator("code-editor").evaluate(hint)) == (key == "Tab" and still_inside)
    expect(script_in(page)).to_have_value("def score(genes):\n    x\n        y")
    expect(playground.get_by_label("genes =")).to_be_focused()


def test_a_process_shows_its_script_and_takes_an_edit(page):
    write(open_editor(page, "/custom/"), SWAPS)
    page.locator("#start > details > summary").click()
    page.locator("#start [name=generations]").fill("3")
    press(page, "Start with these settings")
    expect(page.locator("#status")).to_contain_text("3 of 3")
    page.locator("summary", has_text="Settings").click()
    expect(page.locator("#settings-now .cm-content")).to_contain_text("genome = order(40)")
    assert_well_made(page)

    page.get_by_role("link", name="Edit this script").click()
    expect(page.locator(".cm-content")).to_be_focused()
    edited = SWAPS.replace("i * genes", "i * i * genes")
    write(page.locator("#change"), edited)
    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("i * i * genes")
    assert_well_made(page)
    page.locator("[name=generations]").fill("1")
    press(page, "Apply and continue")
    expect(page.locator("#settings-now textarea")).to_have_value(edited)


def test_a_teachers_script_outlasts_a_change_of_preset(page):
    page.goto("/classes/")
    page.locator("main form[action='/classes/'] button").click()
    page.wait_for_url("**/teacher/")
    page.goto(page.url.replace("/teacher/", "/problem/?problem=custom"))
    write(page.locator("#settings"), ONES)
    page.get_by_label("Hill climbing").check()
    expect(page.locator("[name=selection]")).to_have_value("best")
    expect(page.locator(".cm-content")).to_contain_text("genome = bits(30)")
    assert_well_made(page)
    press(page, "Set this contest")
    expect(page.get_by_text("Ones contest").first).to_be_visible()
