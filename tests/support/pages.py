"""Checks that hold for every page."""

from axe_playwright_python.sync_playwright import Axe

NARROW = {"width": 390, "height": 844}
# Preloading copies imported style sheets into the page, which the content security policy reports as an error.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}


def assert_well_made(page):
    """No serious accessibility finding in either theme, and nothing sticks out on a phone."""
    page.wait_for_load_state("load")
    wide = page.viewport_size
    for scheme, size in [("dark", NARROW), ("light", wide)]:
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size(size)
        findings = [
            (each["id"], [node["html"] for node in each["nodes"][:3]])
            for each in Axe().run(page, options=AXE_OPTIONS).response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert not findings, f"{page.url}, {scheme}: {findings}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} is too wide"


def sign_in(page, visitor, site):
    """Make the browser that visitor's."""
    cookies = [{"name": name, "value": value, "url": site.url} for name, value in visitor.cookies.items()]
    page.context.add_cookies(cookies)


def slowed(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)
    return page


def second_tab(page):
    """The same visitor at the same address, on the slow network."""
    tab = slowed(page.context.new_page())
    tab.goto(page.url)
    return tab
