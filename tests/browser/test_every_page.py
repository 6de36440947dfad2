"""Each kind of page that a link leads to, as a teacher and a student with one of everything see it."""

import re

from playwright.sync_api import expect

from tests.support.pages import assert_well_made, sign_in
from tests.support.tour import crawl, fill, is_page, made, view_of

DEAD_END = "/processes/nothing/"
CLASS_PAGES = {"class-unit", "class-progress", "class-students", "class-student", "class-slips"}
MUST_BE_REACHED = {"privacy", "manual-page", "tetris:duel", "tetris:fame", *CLASS_PAGES}


def test_every_linked_page_is_accessible_and_raises_no_error(new_page, site):
    visitors, checked = (site.visitor(), site.visitor()), set()
    for visitor, addresses in zip(visitors, fill(*visitors), strict=True):
        page = new_page()
        sign_in(page, visitor, site)
        for address, response in crawl(visitor, ["/", *addresses]):
            if is_page(response) and view_of(address) not in checked:
                checked.add(view_of(address))
                page.goto(address)
                assert_well_made(page)
    assert len(checked) > 30
    assert checked >= MUST_BE_REACHED

    assert page.goto(DEAD_END).status == 404
    assert_well_made(page)


def test_pages_that_one_address_of_each_kind_leaves_out_are_accessible(page, site):
    teacher, student = site.visitor(), site.visitor()
    classroom = made(teacher, "/classes/", name="Computing").removesuffix("teacher/")
    made(teacher, f"{classroom}lesson/", lesson="write-a-score")
    made(student, f"{classroom}join/")
    students_python = re.search(rf"{classroom}code/\d+/", teacher.get(f"{classroom}teacher/").text)[0]
    averaged = teacher.start("tetris", leaders_mean=10, population=30, rows=8, generations=2, seed=1)
    searched = teacher.start("salesperson", preset="memetic", population=8, generations=2, seed=1)
    teacher.finished(averaged)
    teacher.finished(searched)
    sign_in(page, teacher, site)
    for address, words in [
        ("/drivers/", "Draw your own track"),
        ("/drivers/drive/?driver=eight-track-driver&seed=1", "Each line of the network"),
        ("/strategies/eight-track-driver/", "Each number is a gene"),
        ("/strategies/thrifty-dog/", "It has no brain"),
        ("/processes/example-drivers/ancestors/", "One family"),
        ("/manual/search/?q=mutation", "in the manual"),
        (students_python, "Nothing checked yet"),
        (f"{averaged}birth/?generation=0&place=mean", "This strategy was not bred"),
        (f"{searched}birth/?generation=1", "Local search"),
    ]:
        page.goto(address)
        expect(page.locator("main")).to_contain_text(words)
        assert_well_made(page)


def test_a_form_that_is_sent_twice_at_once_goes_only_once(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and request.is_navigation_request() and posts.append(1))
    page.goto("/tetris/?generations=1&population=4")
    page.locator("#start").evaluate("(form) => { form.requestSubmit(); form.requestSubmit(); }")
    page.wait_for_url("/processes/*/")
    page.goto("/processes/")
    assert len(posts) == page.locator("#own-processes .card").count() == 1
