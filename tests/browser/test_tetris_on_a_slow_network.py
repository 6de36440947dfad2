"""What is on screen is what is used, however late the server's answers are."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import second_tab


@pytest.fixture
def workshop(slow_page):
    slow_page.goto("/tetris/workshop/?height=-1&holes=-0.1&rows=8")
    slow_page.wait_for_selector("lab-player[data-index]")
    return slow_page


def holes(page):
    return page.get_by_label("Holes Coefficient", exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_score_is_that_of_the_numbers_on_screen_or_says_that_it_is_not(workshop):
    page, stale = workshop, workshop.get_by_text("Out of date")
    holes(page).fill("-4")
    press(page, "Score it")
    expect(page.locator(".score")).to_contain_text("The mean of 100")
    expect(stale).to_be_hidden()
    figure = page.locator(".score .figure").inner_text()
    tab = page.context.new_page()
    tab.goto("/tetris/workshop/steps/?height=-1&holes=-4&rows=8")
    expect(tab.locator(".score .figure")).to_have_text(figure)

    holes(page).fill("-5")
    assert stale.is_visible()
    page.reload()
    expect(holes(page)).to_have_value("-5")
    expect(stale).to_be_visible()
    expect(page.locator(".score .figure")).to_have_text(figure)
    holes(page).fill("-4.0")
    expect(stale).to_be_hidden()


def test_every_action_takes_the_latest_numbers_and_back_finds_them(workshop):
    page = workshop

    def go_back_to(typed):
        page.go_back()
        expect(holes(page)).to_have_value(typed)
        page.wait_for_selector("lab-player[data-index]")

    holes(page).fill("-2")
    page.get_by_role("link", name="Step through").click()
    expect(page.locator(".formula")).to_contain_text("−2 × holes")
    go_back_to("-2")

    holes(page).fill("-3")
    page.get_by_label("Rows", exact=True).fill("7")
    page.locator("#to-duel").click()
    expect(page.get_by_label("Rows")).to_have_value("7")
    expect(page.get_by_label("Score in")).to_have_value("points")
    assert json.loads(page.locator("lab-player").get_attribute("data-strategy"))["left"]["genes"]["holes"] == -3
    go_back_to("-3")

    for typed, name in [("-4", "My strategy"), ("-5", "My strategy (2)")]:
        holes(page).fill(typed)
        press(page, "Save")
        press(page, "Save the strategy")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(page.locator(".formula")).to_contain_text(f"−{typed[1]} × holes")
        go_back_to(typed)
        page.keyboard.press("Escape")

    holes(page).fill("-6")
    press(page, "Add to a process")
    with page.expect_request("**/add/") as sent:
        press(page, "Add and run")
    assert sent.value.post_data_json["holes"] == "-6"
    expect(page.locator(".toasts")).to_contain_text("joins generation 0")


def test_a_mistake_survives_a_reload_and_reaches_a_second_tab(workshop):
    holes(workshop).fill("lots")
    workshop.reload()
    for page in (workshop, second_tab(workshop)):
        expect(holes(page)).to_have_value("lots")
        expect(holes(page)).to_have_accessible_description(re.compile("must be a number"))


def test_the_offer_of_a_shorter_board_changes_the_design(slow_page):
    page = slow_page
    page.goto("/tetris/workshop/?height=-1&holes=-2&piece_limit=10")
    press(page, "Score it")
    press(page, "Score it on 10 rows")
    expect(page.locator(".score")).to_contain_text("pieces on 10 rows")
    expect(page.get_by_label("Rows", exact=True)).to_have_value("10")
    expect(page.get_by_text("Out of date")).to_be_hidden()


def test_a_scoring_is_followed_by_every_tab_and_after_a_reload(slow_page):
    page = slow_page
    page.goto("/strategies/dt-10/")
    # Games that each reach 100,000 pieces keep these scorings going for far longer than the test.
    page.get_by_label("How many games").select_option("10000")
    press(page, "Score it")
    expect(page.get_by_role("progressbar")).to_have_attribute("max", "10000")
    page.reload()
    tab = second_tab(page)
    expect(tab.get_by_role("progressbar")).to_have_attribute("max", "10000")
    tab.get_by_label("How many games").select_option("100")
    press(tab, "Score it")
    for each in (tab, page):
        expect(each.locator(".score")).to_contain_text("The mean of 100 unseen games")
    expect(page.locator(".score .figure")).to_have_text(tab.locator(".score .figure").inner_text())


def test_a_race_keeps_its_line_up_through_back_reload_and_a_second_tab(slow_page):
    page = slow_page
    page.goto("/tetris/duel/?left=lee&right=bcts&rows=6")
    page.get_by_label("Right strategy").select_option("dellacherie")
    press(page, "New pieces")
    expect(page).to_have_title(re.compile("Lee against Dellacherie"))
    seed = page.locator("lab-player").get_attribute("data-seed")
    page.reload()
    for each in (page, second_tab(page)):
        expect(each.locator("lab-player")).to_have_attribute("data-seed", seed)
    page.go_back()
    expect(page).to_have_title(re.compile("Lee against BCTS"))
    expect(page.get_by_label("Right strategy")).to_have_value("bcts")
