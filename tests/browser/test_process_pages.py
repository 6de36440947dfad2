"""Reload, Back and a second tab on the pages of a process, over a slow network."""

import pytest
from playwright.sync_api import expect

from gasite.wording import readable
from tests.browser.test_inside import tab
from tests.support.pages import assert_well_made, second_tab
from tests.support.site import wait_for

TETRIS = {"problem": "tetris", "seed": 1, "rows": 6, "population": 20, "piece_limit": 300, "generations": 2}


def post(page, address, **fields):
    """As a script would, beside the page."""
    [cookie] = [each["value"] for each in page.context.cookies() if each["name"] == "csrftoken"]
    return page.request.post(address, form={"csrfmiddlewaretoken": cookie, **fields}).url


def summary(page, process):
    return page.request.get(f"{process}summary.json").json()


def finish(page, process):
    return wait_for(lambda: (now := summary(page, process))["status"] == "finished" and now)


@pytest.fixture
def process(slow_page):
    slow_page.goto("/processes/")
    address = post(slow_page, "/processes/", **TETRIS)
    finish(slow_page, address)
    return address


def overtake(page, process):
    """Go on until another strategy is the best."""
    before = summary(page, process)["best"]
    post(page, f"{process}continue/", generations=10)
    assert finish(page, process)["best"] != before


def test_a_step_through_keeps_its_strategy(slow_page, process):
    page = slow_page
    page.goto(f"{process}replay/")
    strategy = page.locator("lab-player").get_attribute("data-strategy")
    overtake(page, process)
    for move in (page.get_by_role("link", name="Game 2").click, page.go_back, page.reload):
        with page.expect_navigation():
            move()
        expect(page.locator("lab-player")).to_have_attribute("data-strategy", strategy)
        expect(page.locator("#save-strategy [name=strategy]")).to_have_value(strategy)
    expect(second_tab(page).locator("lab-player")).to_have_attribute("data-strategy", strategy)


@pytest.mark.parametrize("name", ["birth", "family"])
def test_the_bests_birth_and_family_stay_its_own(slow_page, process, name):
    page = slow_page
    page.goto(f"{process}{name}/")
    expect(page.get_by_text("This is the process's best strategy")).to_be_visible()
    heading = page.locator("h1").inner_text()
    overtake(page, process)
    tab(page, "Population")
    expect(page.locator("h1")).to_contain_text("best first")
    page.go_back()
    expect(page.locator("h1")).to_have_text(heading)
    page.reload()
    expect(page.locator("h1")).to_have_text(heading)
    expect(page.get_by_text("The best strategy is from generation")).to_be_visible()
    expect(second_tab(page).locator("h1")).to_have_text(heading)


def test_continue_in_two_tabs_adds_once_and_both_catch_up(slow_page, process):
    page = slow_page
    page.goto(process)
    stale, watching = second_tab(page), second_tab(page)
    stale.route("**/update/*", lambda route: route.fulfill(status=204))  # it is pressed before any news arrives
    page.get_by_label("more generations").fill("10")
    page.get_by_role("button", name="Continue", exact=True).click()
    expect(page.locator("#status")).to_contain_text("12 of 12")
    stale.get_by_role("button", name="Continue", exact=True).click()
    expect(stale.get_by_text("nothing more was added")).to_be_visible()

    expect(watching.locator("#status")).to_contain_text("12 of 12")
    expect(watching.locator("#score-chart")).to_have_attribute("data-points", "12")
    page.reload()
    page.go_back()
    watching.get_by_role("link", name="Step through the best strategy").click()
    expect(watching.locator("h1")).to_have_text("The best strategy, step by step")
    assert summary(page, process)["generations"] == 12


def test_saved_learns_of_a_resume(slow_page, process):
    page = slow_page
    page.reload()
    other = second_tab(page)
    other.get_by_role("button", name="Continue", exact=True).click()
    expect(page.locator("#own-processes")).to_contain_text("up to generation 31")
    other.go_back()
    expect(other.locator("#own-processes")).to_contain_text("up to generation 31")


def test_a_change_is_applied_once_and_its_scores_are_kept_apart(slow_page, process):
    page = slow_page
    page.goto(f"{process}change/")
    page.locator("summary", has_text="Tetris").click()
    page.locator("[name=measure]").select_option("lines")
    page.get_by_label("Generations", exact=True).fill("3")
    page.get_by_role("button", name="Apply and continue").click()
    expect(page.locator("#status")).to_contain_text("5 of 5")
    expect(page.locator("#score-chart")).to_have_attribute("data-points", "5")
    expect(page.locator("#score-chart")).to_have_attribute("data-y", "Lines")
    assert drawn(page) == [False, False, True, True, True]
    page.get_by_label("Show the scores in").select_option("points")
    assert drawn(page) == [True, True, False, False, False]
    assert_well_made(page)

    page.go_back()
    expect(page.get_by_text("has been sent already")).to_be_visible()
    page.get_by_role("button", name="Apply and continue").click()
    expect(page.get_by_text("Nothing was changed")).to_be_visible()
    page.reload()
    expect(page.locator("#change")).to_be_visible()
    assert summary(page, process)["generations"] == 5


def test_a_comparison_shows_what_its_menus_say_after_back(slow_page, process):
    page = slow_page
    page.goto(f"{process}compare/?with=")
    page.get_by_label("Show each generation's").select_option("mean")
    tab(page, "Table")
    expect(page.locator("h1")).to_have_text("Every generation")
    page.go_back()
    expect(page.locator("#score-chart")).to_have_attribute("data-points", "2")
    measure = page.locator("#measure option:checked").inner_text()
    assert scores(page) == pytest.approx([row[measure] for row in summary(page, process)["history"]], rel=1e-5)


def test_a_comparison_opens_in_a_unit_that_both_processes_have(page):
    page.goto("/processes/")
    process = post(page, "/processes/", **TETRIS)
    finish(page, process)
    branch = post(page, f"{process}branch/", measure="lines", generations=2)
    finish(page, branch)
    page.goto(f"{branch}compare/")
    expect(page.locator("#score-chart")).to_have_attribute("data-y", "Points")


def scores(page):
    return page.locator("#score-chart").evaluate("chart => chart.plot.data[1]")


def drawn(page):
    return [score is not None for score in scores(page)]


def test_the_overview_says_how_far_the_mean_has_come_under_the_present_rules(page):
    def says(first, latest):
        history = finish(page, process)["history"]
        before, now = (readable(history[number]["mean"]) for number in (first, latest))
        words = f"The average strategy scored {before} in generation {first}, and now scores {now}."
        expect(page.locator("#mean-so-far")).to_have_text(words, use_inner_text=True)

    page.goto("/processes/")
    process = post(page, "/processes/", **TETRIS)
    page.goto(process)
    says(0, 1)
    process = post(page, f"{process}branch/?generation=1", rows=8, generations=3)
    page.goto(process)
    says(2, 4)
    page.goto(post(page, "/processes/", problem="lines", seed=1, generations=2))
    expect(page.get_by_text("Lower is better.", exact=True)).to_be_visible()
