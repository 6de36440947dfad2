import re

from playwright.sync_api import expect

from tests.support.pages import assert_well_made


def tab(page, name):
    page.get_by_role("navigation", name="This process").get_by_role("link", name=name).click()


def field(page, name):
    return page.locator(f"#settings [name={name}]")


def colours_in(canvas):
    pixels = "canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer"
    return canvas.evaluate(f"canvas => new Set(new Uint32Array({pixels})).size")


def test_a_playground_pictures_each_way_only_while_it_is_on(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/bits/?pool_size=10&elites=8")
    expect(page.locator("lab-playground")).to_have_attribute("data-generation", re.compile(r"\d"))
    panel = page.locator("lab-variety")
    expect(panel).to_be_hidden()
    expect(field(page, "migrants")).to_be_hidden()
    assert not [url for url in asked if "variety/picture" in url]

    field(page, "islands").fill("5")
    field(page, "variety").select_option("sharing")
    field(page, "islands").blur()
    expect(field(page, "migrants")).to_be_visible()
    expect(field(page, "neighbours")).to_be_hidden()
    expect(panel.get_by_role("img", name="Island 5 has 8")).to_be_visible()
    expect(panel.get_by_role("img", name="The best groups have")).to_be_visible()
    expect(page.locator(".playground-refusal")).to_be_empty()
    assert all(colours_in(canvas) > 20 for canvas in panel.get_by_role("img").all())
    assert_well_made(page)

    page.reload()
    expect(panel.get_by_role("img")).to_have_count(2)
    expect(field(page, "sharing_radius")).to_be_visible()
    field(page, "variety").select_option("none")
    field(page, "islands").fill("1")
    field(page, "islands").blur()
    expect(panel).to_be_hidden()


def test_islands_and_novelty_are_changed_to_followed_exported_imported_and_resumed(page, tmp_path):
    page.goto("/jumpers/?population=12&generations=2&seed=1")
    page.get_by_role("button", name="Start with these settings").click()
    expect(page.locator("#status")).to_contain_text("2 of 2 generations")
    expect(page.locator("#variety")).to_have_count(0)

    tab(page, "Change")
    page.locator("summary", has_text="Variety").click()
    field(page, "variety").select_option("novelty")
    field(page, "islands").fill("5")
    field(page, "migrate_every").fill("3")
    page.get_by_label("Generations", exact=True).fill("3")
    page.get_by_role("button", name="Apply and continue").click()
    page.get_by_role("link", name="See how variety is kept").click()
    variety = page.locator("#variety")
    expect(variety).to_contain_text("one of the 6 in the archive")
    variety.get_by_role("button", name="Previous crossing").click()
    expect(variety).to_contain_text("5 migrants have just crossed")
    assert_well_made(page)
    variety.get_by_role("slider").fill("1")
    expect(variety.get_by_text("This generation had no islands")).to_be_visible()

    page.get_by_label("More actions").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(file := tmp_path / "islands.json")
    page.goto("/processes/import/")
    page.get_by_label("Process or strategy file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    page.locator("#run-controls [name=generations]").fill("2")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#status")).to_contain_text("7 of 7 generations")
    variety.scroll_into_view_if_needed()
    expect(variety).to_contain_text("one of the 12 in the archive")

    tab(page, "Population")
    assert_well_made(page)
    page.locator(".member", has_text="Migrant").first.click()
    expect(page.get_by_role("heading", name=re.compile(r"A migrant from island \d to island \d"))).to_be_visible()
    tab(page, "Family")
    assert len(set(page.locator(".tree .island-number").all_text_contents())) > 1
    assert_well_made(page)
