import re

import pytest
from playwright.sync_api import expect

from evolution import shipped_strategies
from evolution.problems.tetris.heuristics import HEURISTICS
from gasite.problems.tetris import records
from tests.support.pages import assert_well_made

EVERY_HEURISTIC = "&".join(f"{name}=-1" for name in HEURISTICS)


def picture(page):
    return page.locator("canvas.board").evaluate("canvas => canvas.toDataURL()")


def assert_fits(page, selector):
    box = page.locator(selector).bounding_box()
    assert box["y"] + box["height"] <= 768


def test_a_step_ranks_every_placement_and_choosing_one_shows_it(new_page):
    page, lee = new_page(reduced_motion="reduce"), shipped_strategies()["lee"]
    page.goto("/strategies/lee/")
    why, rows = page.locator("tetris-why"), page.locator(".ranking tbody tr:visible")
    expect(why).to_have_attribute("data-move", "1")
    page.get_by_role("slider", name="Move").fill("30")
    expect(why).to_have_attribute("data-move", "30")
    placements = lee.problem.explain(lee.settings, lee.genes, 1, 30)["placements"]
    totals = [float(text.replace("−", "-")) for text in rows.locator("td:last-child").all_inner_texts()]
    assert totals == pytest.approx([each["total"] for each in placements], abs=0.006)
    assert_fits(page, "lab-player")

    played = picture(page)
    rows.last.click()
    expect(page.locator(".verdict")).to_contain_text("Not played")
    expect(page.locator("[data-heuristic=height] b")).to_have_text(f"{placements[-1]['heuristics']['height']:.0f}")
    ghost = picture(page)
    page.keyboard.press("ArrowUp")
    expect(rows.nth(len(placements) - 2).get_by_role("radio")).to_be_checked()
    another = picture(page)
    page.get_by_label("Mark heights").uncheck()
    assert len({played, ghost, another, picture(page)}) == 4

    page.keyboard.press("ArrowRight")
    expect(why).to_have_attribute("data-move", "31")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("Pause to see")).to_be_visible()
    page.get_by_role("button", name="Pause").click()
    expect(rows.first).to_be_visible()


def test_a_player_that_looks_ahead_shows_the_follow_up_that_decided_its_move(new_page):
    page, planner = new_page(reduced_motion="reduce"), shipped_strategies()["champion-ahead"]
    page.goto("/strategies/champion-ahead/")
    expect(page.locator("tetris-why")).to_have_attribute("data-move", "1")
    outlook = planner.problem.explain(planner.settings, planner.genes, 1, 1)["placements"][0]["outlook"]
    follow_ups, rows = page.locator(".follow-ups label"), page.locator(".ranking tbody tr:visible")
    expect(follow_ups).to_have_count(7)
    expect(follow_ups.nth(outlook["deciding"]).get_by_role("radio")).to_be_checked()
    assert float(rows.first.locator("td").last.inner_text().replace("−", "-")) == pytest.approx(outlook["total"], 0.001)
    deciding = picture(page)
    follow_ups.nth((outlook["deciding"] + 1) % 7).click()
    assert picture(page) != deciding
    rows.nth(3).click()
    expect(page.locator(".outlook")).to_contain_text("only from the three highest")
    assert_fits(page, "lab-player")
    assert_well_made(page)


def test_the_workshop_shows_the_next_piece_above_the_board_of_a_player_that_sees_it(page):
    page.goto("/tetris/workshop/?holes=-1&rows=8")
    expect(page.locator("canvas.board")).to_have_attribute("data-rows", "8")
    page.get_by_label("Look ahead").select_option("preview")
    expect(page.locator("canvas.board")).to_have_attribute("data-rows", "9.5")
    page.get_by_role("link", name="Step through").click()
    expect(page.locator(".move")).to_contain_text(re.compile(r"[IOTSZJL] is next"))
    expect(page.locator(".follow-ups label")).to_have_count(1)


def test_the_arrows_go_through_the_placements_and_scroll_a_wide_table(page):
    page.goto(f"/tetris/workshop/steps/?{EVERY_HEURISTIC}&seed=2")
    why, table = page.locator("tetris-why"), page.get_by_role("region", name="Placements")
    rows = table.locator("tbody tr:visible")
    expect(why).to_have_attribute("data-move", "1")
    for _ in range(rows.count() - 1):
        page.keyboard.press("ArrowDown")
    expect(rows.last.get_by_role("radio")).to_be_checked()
    expect(rows.last).to_be_in_viewport()
    table.press("ArrowRight")
    expect(table).not_to_have_js_property("scrollLeft", 0)
    expect(why).to_have_attribute("data-move", "1")


def test_a_design_plays_at_once_and_can_be_scored_saved_and_added(new_page):
    page = new_page(reduced_motion="reduce")  # the game then holds still
    page.goto("/tetris/workshop/?height=-1&rows=8")
    outlook = page.locator(".outlook")
    expect(outlook).to_contain_text(re.compile(r"lasts \d"))
    before = outlook.text_content()
    page.get_by_role("checkbox", name="Wells").check()
    page.get_by_label("Wells Coefficient").fill("lots")
    expect(page.get_by_label("Wells Coefficient")).to_have_accessible_description(re.compile("must be a number"))
    page.get_by_role("button", name="Score it").click()
    expect(page.locator(".toasts")).to_contain_text("must be a number")
    page.get_by_label("Wells Coefficient").fill("-0,75")
    expect(page.locator("#term-wells").get_by_label("Slide the coefficient")).to_have_value("-0.75")
    page.locator("#term-wells").get_by_label("Slide the exponent").fill("1.5")
    expect(page).to_have_url(re.compile(r"wells=-0%2C75&wells_exponent=1.5&rows=8"))
    expect(outlook).not_to_have_text(before)
    assert_fits(page, ".workshop")

    page.get_by_role("button", name="Score it").click()
    expect(page.locator(".score")).to_contain_text("The mean of 100 unseen games")
    figure = page.locator(".score .figure").inner_text()
    page.get_by_role("button", name="Save", exact=True).click()
    assert_well_made(page)
    page.get_by_label("Name", exact=True).fill("Well <done>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Well <done>")
    expect(page.locator(".formula")).to_contain_text("−0.75 × wells")
    expect(page.locator(".score .figure")).to_have_text(figure)

    page.get_by_role("button", name="Add to a process").click()
    page.get_by_role("button", name="Add and run").click()
    expect(page.locator(".toasts")).to_contain_text("“Well <done>” joins generation 0")
    page.goto("/strategies/lee/")
    page.get_by_role("button", name="Add to a process").click()
    page.get_by_label("Process", exact=True).select_option(index=1)
    page.get_by_role("button", name="Add and run").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("no genes for bumpiness, holes, lines")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_reaching_the_piece_limit_is_said_and_one_click_shortens_the_board(page):
    # The games are new each time, so the limit is one that no order of pieces can stop this strategy from reaching.
    page.goto("/tetris/workshop/steps/?height=-1&holes=-2&bumpiness=-0.3&piece_limit=10")
    page.get_by_role("button", name="Score it").click()
    expect(page.locator(".score")).to_contain_text("100 of 100 games reached the limit of 10 pieces")
    page.get_by_role("button", name="Score it on 10 rows").click()
    expect(page.get_by_role("button", name="Score it on 8 rows")).to_be_visible()
    assert_well_made(page)
    page.get_by_role("link", name="Try 10 rows").click()
    expect(page.locator("canvas.board")).to_have_attribute("data-rows", "10")


def test_a_long_scoring_can_be_cancelled(page):
    page.goto("/strategies/dt-10/")
    # Ten thousand games that each reach 100,000 pieces take many minutes.
    page.get_by_label("How many games").select_option("10000")
    page.get_by_role("button", name="Score it").click()
    page.get_by_role("button", name="Cancel").focus()
    with page.expect_response(re.compile(r"/scorings/\w+/$")):
        pass
    page.keyboard.press("Enter")
    expect(page.locator(".score")).to_contain_text("Cancelled")


def test_a_race_is_reached_from_the_tetris_page_and_ends_in_a_result(page):
    page.goto("/tetris/")
    page.get_by_role("link", name="A duel of two players").click()
    page.get_by_label("Left strategy").select_option("lee")
    page.get_by_label("Right strategy").select_option("bcts")
    page.get_by_role("button", name="Duel", exact=True).click()
    expect(page).to_have_title(re.compile("Lee against BCTS"))
    page.wait_for_selector("lab-player[data-index]")
    assert_fits(page, "lab-player")
    page.get_by_role("button", name="Skip to the result").click()
    expect(page.locator(".result")).to_contain_text("BCTS wins")
    lines = [page.locator(f"[data-show='{side}.lines']").inner_text() for side in ("right", "left")]
    expect(page.locator(".result")).to_contain_text("by {} lines to {}.".format(*lines))
    assert_well_made(page)


def test_the_hall_of_fame_shows_a_visitors_own_measurements_as_they_arrive(page):
    page.goto("/tetris/hall-of-fame/")
    assert_fits(page, "#none")
    page.locator("#fours").get_by_role("button", name="Measure them yourself").click()
    expect(page.locator("#fours .again .mean")).to_have_count(len(records.TABLES["fours"].names))
    expect(page.locator("#measuring-fours")).to_contain_text("Each plays 100 new games")
    assert_well_made(page)


@pytest.mark.parametrize(
    ("path", "ready"),
    [
        ("workshop/", "[data-index]"),
        (f"workshop/steps/?{EVERY_HEURISTIC}&seed=2", "[data-move]"),
        ("heuristics/", ".picture"),
    ],
    ids=["workshop", "every heuristic", "heuristics"],
)
def test_pages_are_accessible_and_fit_a_phone(page, path, ready):
    page.goto(f"/tetris/{path}")
    page.wait_for_selector(ready)
    assert_well_made(page)


def test_the_start_form_shortens_the_board_for_a_look_ahead_unless_rows_were_typed(page):
    page.goto("/tetris/?look_ahead=preview")
    rows, look_ahead = page.locator("#settings [name=rows]"), page.locator("#settings [name=look_ahead]")
    expect(rows).to_have_value("7")
    for option, suited in [("none", "20"), ("average", "7")]:
        look_ahead.select_option(option)
        expect(rows).to_have_value(suited)
    rows.fill("9")
    look_ahead.select_option("preview")
    expect(rows).to_have_value("9")
    page.reload()
    expect(rows).to_have_value("9")
