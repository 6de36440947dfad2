from playwright.sync_api import expect

from tests.support.pages import assert_well_made
from tests.support.site import gasite

PASSWORD = "a long test password"


def test_staff_log_in_and_watch_work_arrive(page, site):
    environment = site.environment | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    made = gasite("createsuperuser", "--noinput", "--username=staff", "--email=staff@example.org", env=environment)
    assert made.returncode == 0, made.stderr
    page.goto("/admin/")
    assert_well_made(page)
    page.get_by_label("Username").fill("staff")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text("threads busy")).to_be_visible()

    visitor = site.visitor()
    process = visitor.start("tetris", name="Endless", generations=100_000, rows=8)
    expect(page.get_by_role("link", name="Endless")).to_be_visible()
    visitor.submit(f"{process}pause/")
    assert_well_made(page)
    page.get_by_role("link", name="Processes", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Processes")
    assert_well_made(page)
    page.get_by_role("link", name="Endless").click()
    expect(page.locator(".field-target")).to_contain_text("100000")
    assert_well_made(page)
    for section in ("Strategies", "Experiments", "Classrooms", "Users"):
        page.get_by_role("navigation", name="Staff pages").get_by_role("link", name=section).click()
        expect(page.locator(".staff-nav [aria-current]")).to_have_text(section)
        assert_well_made(page)
