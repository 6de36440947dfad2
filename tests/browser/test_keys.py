from playwright.sync_api import expect


def test_shortcuts_work_after_a_click_and_leave_a_control_reached_by_tab_its_keys(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/tetris/duel/")
    player = page.locator("lab-player")
    expect(player).to_have_attribute("data-index", "0")
    player.get_by_role("button", name="Next", exact=True).click()
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(player.locator("[data-action=toggle]")).to_have_accessible_name(label)

    speed = player.get_by_label("Speed")
    speed.click()
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    expect(player).to_have_attribute("data-index", "0")
    page.keyboard.press("End")
    expect(player).not_to_have_attribute("data-index", "0")
    expect(speed).not_to_have_value("50")

    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("End")
    expect(speed).to_have_value("50")
