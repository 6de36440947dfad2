import math
import re

from playwright.sync_api import expect

from tests.support.pages import assert_well_made

FIELD_WIDTH = 208
SQUARE = "/drivers/editor/?track=50,30+150,30+150,100+50,100"


def on_screen(page, x, y):
    box = page.locator("track-editor canvas").bounding_box()
    return box["x"] + x * box["width"] / FIELD_WIDTH, box["y"] + y * box["width"] / FIELD_WIDTH


def drag(page, *places):
    page.mouse.move(*on_screen(page, *places[0]))
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*on_screen(page, *place))
    page.mouse.up()


def points_of(page):
    return page.locator("input[name=track]").first.input_value().split()


def test_a_track_is_drawn_mended_shared_and_trained_on(slow_page, new_page):
    page = slow_page
    page.goto(SQUARE)
    verdict, train = page.locator("#verdict"), page.get_by_role("button", name="Train on this track")
    expect(page.locator("#result")).to_contain_text("It lapped")

    drag(page, (150, 30), (90, 60), (20, 70))
    expect(verdict).to_contain_text("crosses itself")
    expect(train).to_be_disabled()
    page.get_by_role("button", name="Undo").click()
    assert points_of(page) == ["50,30", "150,30", "150,100", "50,100"]

    page.get_by_role("button", name="Sketch a new one").click()
    drag(page, *((104 + 80 * math.cos(step / 4), 65 + 45 * math.sin(step / 4)) for step in range(25)))
    expect(verdict).to_contain_text(re.compile(r"Ready to drive: (39|40)\d m"))
    drawn = points_of(page)
    assert_well_made(page)

    friend = new_page()
    friend.goto(page.locator("#link").input_value())
    expect(friend.locator("#verdict")).to_have_text(verdict.inner_text())
    assert points_of(friend) == drawn

    train.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Drivers on a drawn track")
    page.go_back()
    expect(verdict).to_contain_text("Ready to drive")
    assert points_of(page) == drawn


def test_keys_and_touch_add_carry_and_remove_points(new_page):
    page = new_page(has_touch=True)
    page.goto(SQUARE)
    expect(page.locator("#verdict")).to_contain_text("Ready to drive")
    page.locator("track-editor canvas").focus()
    for key in ["ArrowUp", "Enter", "Shift+ArrowUp"]:
        page.keyboard.press(key)
    assert points_of(page) == ["50,30", "104,59.8", "150,30", "150,100", "50,100"]
    page.keyboard.press("Delete")
    page.touchscreen.tap(*on_screen(page, 100, 115))
    assert [round(float(point.split(",")[0])) for point in points_of(page)] == [50, 150, 150, 100, 50]


def test_a_tight_bend_can_be_smoothed(page):
    page.goto("/drivers/editor/?track=40,30+100,25+160,30+185,45+160,52+120,95+50,100")
    expect(page.locator("#verdict")).to_contain_text("too tight")
    page.get_by_role("button", name="Smooth it").click()
    expect(page.locator("#verdict")).to_contain_text("Ready to drive")


def test_a_camera_can_be_chosen_before_the_first_race_has_come(page):
    held = []
    page.route("**/race.json*", lambda route: held.append(route))
    page.goto("/drivers/?population=12&generations=1&seed=1&tracks=1")
    with page.expect_request("**/processes/*/race.json*"):
        page.locator("#start").get_by_role("button", name="Start a process").click()
    race = page.locator("#live lab-race")
    race.evaluate("(race) => race.ready")
    race.get_by_label("Camera").select_option("winner")
    held[-1].continue_()
    expect(race).to_have_attribute("data-generation", "0")
    expect(race.get_by_label("Camera")).to_have_value("winner")


def test_a_new_process_is_watched_learning_and_its_best_is_tested(page):
    page.add_init_script(
        "window.shown = []; addEventListener('race', (e) => shown.push(e.target.race.generation), true)"
    )
    page.goto("/drivers/?population=12&generations=100000&seed=1&tracks=2")
    page.locator("#start").get_by_role("button", name="Start a process").click()
    race = page.locator("#live lab-race")
    race.get_by_label("Camera").select_option("winner")
    race.get_by_label("Speed").select_option("5")
    page.wait_for_function("() => shown.length > 1")
    first, second, *_ = page.evaluate("shown")
    assert first == 0 < second <= 3
    page.locator("#run-controls").get_by_role("button", name="Pause").click()
    expect(page.locator("#status")).to_contain_text("Paused")

    page.get_by_role("link", name="Watch them side by side").click()
    expect(page.locator("lab-race[data-generation] canvas")).to_have_count(2 + 9)
    assert_well_made(page)
    page.get_by_role("link", name="Unseen track 1:").click()
    expect(page.locator("[data-describe]")).to_contain_text(re.compile("Steers|Holds straight"))
    expect(page.locator("main .eyebrow").first).to_contain_text("never seen")
