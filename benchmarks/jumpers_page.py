"""How soon a bred generation of nine is on screen. Run: python -m benchmarks.jumpers_page"""

import tempfile

import numpy as np
from playwright.sync_api import Page, sync_playwright

from tests.support.services import find_program
from tests.support.site import Site, wait_for

LEVELS = ["The stairs", "The long way round", "The tower"]
GENERATIONS = 12
GOAL_MS = 150

# From the press of Enter until the browser has painted a frame that holds the new generation.
TIME_BREEDING = """() => {
    const game = document.getElementById("game");
    window.timing = new Promise((resolve) => addEventListener("keydown", ({timeStamp}) => {
        new MutationObserver((_, observer) => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        }).observe(game, {attributeFilter: ["data-generation"]});
    }, {once: true, capture: true}));
}"""


def play(page: Page, level: str) -> list[float]:
    """Breed from the nearest creature, while the trials are playing, until the game is won or the time is up."""
    page.goto("/jumpers/")
    page.locator(".level", has_text=level).get_by_role("button", name="Play").click()
    page.wait_for_selector("#game[data-generation]")
    timings: list[float] = []
    while len(timings) < GENERATIONS and not page.locator("#show-victory").count():
        page.keyboard.press(page.locator(".creature:has(.star) kbd").first.inner_text())
        page.wait_for_timeout(300)
        page.evaluate(TIME_BREEDING)
        page.keyboard.press("Enter")
        timings.append(page.evaluate("window.timing"))
    return timings


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        site.serve()
        chromium = find_program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        # The first game on a level starts the machine's nine runs, which keep a worker busy for a few seconds.
        for label in ("while the workers play the level too", "on an idle server"):
            page = browser.new_page(base_url=site.url, viewport={"width": 1366, "height": 768})
            times = np.concatenate([play(page, level) for level in LEVELS])
            print(
                f"Enter to a new generation on screen, {label}: median {np.median(times):.0f} ms, "
                f"slowest {times.max():.0f} ms, {(times < GOAL_MS).sum()} of {len(times)} under {GOAL_MS} ms"
            )
            page.close()
            wait_for(lambda: all(worker.cpu_percent(0.5) < 20 for worker in site.server.children()))


if __name__ == "__main__":
    main()
