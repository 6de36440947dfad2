import re
import struct

from playwright.sync_api import expect

from tests.support.pages import assert_well_made


def test_one_click_answers_a_question_and_a_dot_opens_as_a_process(page):
    page.goto("/experiments/")
    question = page.get_by_role("button", name="Is crossover worth having?")
    expect(question).to_contain_text("60 runs, about")
    assert_well_made(page)
    question.click()
    expect(page.locator("#verdict")).to_contain_text("best median")
    expect(page.locator(".scores circle")).to_have_count(60)
    assert page.locator("#verdict").evaluate("verdict => verdict.getBoundingClientRect().bottom <= innerHeight")
    assert_well_made(page)

    page.get_by_text("Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Chart, as PNG").click()
    picture = download.value.path().read_bytes()
    assert (picture[1:4], struct.unpack(">I", picture[16:20])) == (b"PNG", (2560,))
    assert len(picture) > 100_000  # a blank one is far smaller

    page.get_by_role("link", name="As a table").click()
    assert_well_made(page)
    page.go_back()
    dot = page.locator(".scores [data-run]").last
    seed, score = re.search(r"seed (\d+): score (\d+)", dot.text_content()).groups()
    dot.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"seed {seed}")
    expect(page.locator("#status")).to_contain_text("Finished")
    assert page.request.get(f"{page.url}summary.json").json()["best_score"] == int(score)


def test_the_form_follows_its_choices_and_a_long_experiment_can_be_cancelled_and_edited(page):
    page.goto("/experiments/")
    page.get_by_label("Hill climbing").check()
    page.get_by_label("Problem", exact=True).select_option("waves")
    expect(page.get_by_label("Generations")).to_have_value("250")
    page.get_by_label("Setting to vary").select_option("stay_on_canvas")
    expect(page.get_by_label("Its values")).to_have_value("true, false")
    page.get_by_label("Repeats").fill("5000")
    expect(page.locator("#estimate")).to_contain_text("between 1 and 1,000")
    page.get_by_label("Repeats").press("Enter")
    expect(page.get_by_role("alert").filter(has_text="Nothing was started")).to_be_focused()
    assert_well_made(page)
    page.get_by_label("Repeats").fill("500")
    expect(page.locator("#estimate")).to_contain_text("2,000 runs, about")
    page.get_by_text("Other settings").click()
    expect(page.locator("#id_stay_on_canvas")).to_be_hidden()
    page.locator("#id_mutation_rate").fill("0.5")
    expect(page.locator("#settings")).to_contain_text("50% per gene")
    page.get_by_role("button", name="Run the experiment").click()

    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_contain_text("Cancelled")
    assert_well_made(page)
    command = page.locator("#command").input_value()
    assert re.findall(r"--set (\S+)", command) == ["mutation_rate=0.5"]

    page.goto(f"/experiments/?like={page.url.split('/')[-2]}")
    page.get_by_role("button", name="Run the experiment").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_contain_text("Cancelled")
    expect(page.locator("#command")).to_have_value(command)
