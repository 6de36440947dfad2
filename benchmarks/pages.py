"""Every page that a link leads to, for each problem at its usual size and at ten times that.

python -m benchmarks.pages [PROBLEM]...
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Hashable
from urllib.parse import urlsplit

import django
import httpx
from django.urls import resolve

from evolution import Plan
from evolution.problems import NAMES
from tests.support.site import Site, Visitor, wait_for
from tests.support.tour import crawl, fill, is_page, view_of

REPEATS = 20
GOAL_MS = 100
SEED = 20_271
QUICK = {"tetris": {"piece_limit": 2000}}  # so that the wait is minutes: short games store as much as long ones


def kind_with_problem(address: str) -> Hashable:
    match = resolve(urlsplit(address).path)
    return match.view_name, match.kwargs.get("problem"), match.kwargs.get("slug")


def within(process: str) -> Callable[[str], Hashable]:
    return lambda address: view_of(address) if address.startswith(process) else None


def p95(visitor: Visitor, address: httpx.URL) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        visitor.get(address)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def report(title: str, visitor: Visitor, starts: list[str], kind_of: Callable[[str], Hashable]) -> None:
    pages = [response.url for _, response in crawl(visitor, starts, kind_of) if is_page(response)]
    times = sorted(((p95(visitor, page), page.path) for page in pages), reverse=True)
    slow = [f"{path} {ms:.0f}" for ms, path in times if ms > GOAL_MS] or [times[0][1]]
    median = statistics.median(ms for ms, _ in times)
    print(f"{title:32}{len(times):6}{median:8.0f}{times[0][0]:8.0f}  {', '.join(slow)}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        os.environ.update(GASITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="gasite.settings")
        django.setup()
        teacher, student = site.serve().visitor(), site.visitor()
        taught, studied = fill(teacher, student)
        print(f"{'p95 of each page, ms':32}{'pages':>6}{'median':>8}{'worst':>8}")
        report("the site, as a teacher", teacher, ["/", *taught], kind_with_problem)
        report("the site, as a student", student, studied, view_of)
        for problem in sys.argv[1:] or NAMES:
            plan = Plan.create(problem)
            usual = {"population": plan.settings.population, "generations": plan.default_generations}
            sizes = {"usual": usual} | {f"10 × {name}": usual | {name: 10 * size} for name, size in usual.items()}
            for title, size in sizes.items():
                process = teacher.start(problem, seed=SEED, **size, **QUICK.get(problem, {}))
                summary = f"{process}summary.json?after={size['generations']}"
                wait_for(lambda at=summary: teacher.get(at).json()["status"] != "running", seconds=600, interval=0.5)
                report(f"{problem}, {title}", teacher, [process], within(process))


if __name__ == "__main__":
    main()
