"""From the click to the finished chart, and how good the time estimate is. Run: python -m benchmarks.experiment"""

import statistics
import tempfile
import time

import psutil
from playwright.sync_api import Page, sync_playwright

from tests.support.services import find_program
from tests.support.site import Site, gasite

RATES = "0, 0.001, 0.005, 0.02, 0.05, 0.2, 0.5"
REPEATS = 20
ROUNDS = 3


def cpu_seconds(program: psutil.Process) -> float:
    return sum(program.cpu_times()[:2])


def click_to_chart(page: Page, site: Site) -> float:
    page.goto(f"{site.url}/experiments/?problem=bits&vary=mutation_rate&values={RATES}&repeats={REPEATS}")
    page.wait_for_load_state("networkidle")
    estimate = page.locator("#estimate b").inner_text()
    programs = [site.server, *site.server.children()]
    before, started = list(map(cpu_seconds, programs)), time.perf_counter()
    page.get_by_role("button", name="Run the experiment").click()
    page.wait_for_selector(".scores circle", state="attached")
    first = time.perf_counter() - started
    while not page.locator("#status .finished").count():  # Playwright's own waiting looks only twice a second
        time.sleep(0.05)
    seconds = time.perf_counter() - started
    web, *workers = (cpu_seconds(program) - used for program, used in zip(programs, before, strict=True))
    print(
        f"{page.locator('.scores circle').count()} dots in {seconds:.2f} s, the first after {first:.2f} s; "
        f"CPU: worker {sum(workers):.2f} s, web {web:.2f} s; the estimate was “{estimate}”"
    )
    return seconds


def main() -> None:
    print(f"Bits: 7 mutation rates × {REPEATS} seeds, population 40, 60 generations")
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        site.serve()
        chromium = find_program("chromium", "chromium-browser", "google-chrome")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        median = statistics.median(click_to_chart(page, site) for _ in range(ROUNDS))
        print(f"Click to finished chart: median {median:.2f} s")
        started = time.perf_counter()
        arguments = ["bits", f"--vary=mutation_rate={RATES}", f"--repeats={REPEATS}", "--csv"]
        gasite("experiment", *arguments, env=site.environment).check_returncode()
        print(f"gasite experiment, start-up included: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
