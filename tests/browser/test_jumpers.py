import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.pages import NARROW, assert_well_made


def begin(page, seed=1):
    page.goto("/jumpers/")
    play = page.get_by_role("button", name="Play", exact=True).first
    play.evaluate("(button, seed) => Object.assign(button, {name: 'seed', value: seed})", seed)
    play.click()
    expect_generation(page, 0)


def expect_generation(page, number):
    expect(page.locator("#game")).to_have_attribute("data-generation", str(number))


def creature(page, number):
    return page.locator(".creature").nth(number - 1)


def slot(page, key):
    return page.locator(f".slot[data-key={key}]")


def exported(page):
    return page.request.get(page.url.replace("/jumpers/games/", "/processes/") + "export.json").json()


def last_parents(page):
    return exported(page)["changes"][-1]["parents"]


def layout_in(page):
    return json.loads(page.locator("[name=level]").input_value())


def test_a_level_is_won_by_keyboard_and_leads_to_the_next(new_page):
    page = new_page(reduced_motion="reduce")
    begin(page)
    assert page.locator("#game").evaluate("game => game.getBoundingClientRect().bottom") <= 768
    assert_well_made(page)
    number = 0
    while not page.locator("#show-victory").count():
        page.keyboard.press(page.locator(".creature:has(.star) kbd").first.inner_text())
        page.keyboard.press("Enter")
        expect_generation(page, number := number + 1)
        assert number < 30
    victory = page.get_by_role("dialog")
    expect(victory).to_contain_text(f"Won in {number} generations")
    expect(victory).to_contain_text("of the machine's nine runs")
    expect(victory.locator(".ranking li")).to_have_count(10)
    expect(victory.locator(".descent li").last).to_contain_text("Touched")
    assert_well_made(page)
    victory.get_by_role("button", name="Next level").click()
    expect(page.locator("h1")).to_contain_text("Mind the gap")
    page.goto("/jumpers/")
    expect(page.locator(".level").first).to_contain_text(f"Won in {number} generations")
    assert_well_made(page)


def test_slots_are_filled_by_drag_click_and_key_and_a_generation_is_undone(page):
    begin(page)
    founders = page.locator("#creatures").inner_text()
    creature(page, 2).drag_to(slot(page, "Q"))
    creature(page, 5).drag_to(slot(page, "Q"))
    creature(page, 5).click()
    slot(page, "W").click()
    for key in "7ew3":
        page.keyboard.press(key)
    expect(slot(page, "Q")).to_have_accessible_name("Slot Q: a child of 2 and 5")
    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect_generation(page, 1)
    assert last_parents(page) == [[1, 4], [4, 6], [6], *[[2]] * 6]
    page.keyboard.press("1")
    expect(page.locator("#chosen")).to_contain_text("A mix of two parents")
    page.keyboard.press("Space")
    page.wait_for_function("() => race.tick > 20 && race.end === race.playbacks[0].last")
    assert_well_made(page)
    page.keyboard.press("z")
    expect_generation(page, 0)
    assert page.locator("#creatures").inner_text() == founders


def test_a_phone_breeds_by_tapping_and_a_second_tab_catches_up(new_page):
    page = new_page(viewport=NARROW, has_touch=True, reduced_motion="reduce")
    begin(page)
    stale = page.context.new_page()
    stale.goto(page.url)
    for tab, number in [(page, 4), (stale, 8)]:
        creature(tab, number).tap()
        slot(tab, "O").tap()
        creature(tab, 1).tap()
        tab.get_by_role("button", name="Breed these nine").tap()
        expect_generation(tab, 1)
    expect(stale.locator(".toasts")).to_contain_text("nothing was changed")
    assert last_parents(page) == [*[[0]] * 8, [3]]


def test_the_machine_breeds_on_and_its_best_is_stepped_through(new_page):
    page = new_page(reduced_motion="reduce")
    begin(page)
    page.locator("#machine").click()
    page.get_by_role("button", name="10 generations").click()
    expect_generation(page, 10)
    expect(page.get_by_role("dialog")).to_contain_text("The machine bred all of them")
    page.get_by_role("link", name="Step through", exact=True).click()
    expect(page.locator("[data-describe]")).to_contain_text("Jump 1 pushes")
    page.keyboard.press("End")
    expect(page.locator("[data-describe]")).to_contain_text("touches the goal")
    assert_well_made(page)


def test_an_onlooker_watches_and_plays_on_from_a_copy(new_page):
    owner, onlooker = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    begin(owner)
    onlooker.goto(owner.url)
    expect(onlooker.locator(".slot")).to_have_count(0)
    assert_well_made(onlooker)
    onlooker.get_by_role("button", name="Copy and play on").click()
    expect(onlooker.locator(".slot")).to_have_count(9)
    assert onlooker.locator("#creatures").inner_text() == owner.locator("#creatures").inner_text()


def test_a_level_is_drawn_mended_shared_and_played(new_page):
    page = new_page()
    page.goto("/jumpers/editor/")
    expect(page.locator("#verdict")).to_contain_text("Ready to play")
    assert_well_made(page)
    box = page.locator("#board").bounding_box()

    def drag(*corners):
        for (x, y), press in zip(corners, (page.mouse.down, page.mouse.up), strict=True):
            page.mouse.move(box["x"] + x * box["width"] / 32, box["y"] + y * box["height"] / 18, steps=3)
            press()

    drag((12, 6), (8, 5))
    drag((10, 5.5), (11, 7.5))
    drag((13, 8), (14, 8))
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Shift+ArrowDown")
    assert layout_in(page)["platforms"][3] == [8.5, 7, 5, 1.5]
    drag((3, 14), (10, 7))
    expect(page.locator("#verdict")).to_contain_text("The start is inside platform 4")
    expect(page.get_by_role("button", name="Save and play")).to_be_disabled()
    assert_well_made(page)
    page.get_by_role("button", name="Undo").click()
    page.get_by_label("Name").fill("Ledge & leap")
    expect(page).to_have_url(re.compile("leap&key="))
    link = page.get_by_label("Share it").input_value()
    assert json.loads(parse_qs(urlsplit(link).query)["level"][0]) == layout_in(page)

    friend = new_page()
    friend.goto(link)
    friend.get_by_role("button", name="Save and play").click()
    friend.wait_for_url(lambda url: "/editor/" not in url)
    expect(friend.locator("h1")).to_contain_text("Ledge & leap")
    friend.goto("/jumpers/")
    friend.get_by_role("link", name="Edit or share Ledge & leap").click()
    expect(friend.locator("#verdict")).to_contain_text("Ready to play")
    assert layout_in(friend) == layout_in(page)
