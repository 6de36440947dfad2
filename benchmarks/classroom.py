"""Many visitors on one address start default Tetris together: python -m benchmarks.classroom [VISITORS] [SECONDS]

Each then polls as its process page does, and reloads the page every ten seconds. They run in this program, on the
same cores as the site.
"""

import re
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from tests.support.site import Site, Visitor

RELOAD_SECONDS = 10


@dataclass
class Student:
    browser: Visitor
    process: str = ""
    first_generation: float | None = None
    latencies: list[float] = field(default_factory=list)
    errors: int = 0

    def attend(self, bell: threading.Barrier, seconds: float) -> None:
        bell.wait()
        started = reloaded = time.perf_counter()
        self.process = self.browser.start()
        page = self.get(self.process)
        while time.perf_counter() - started < seconds:
            if self.first_generation is None and "On unseen games" in page:
                self.first_generation = time.perf_counter() - started
            if not (poll := re.search(r'hx-get="([^"]*/update/[^"]*)"\s+hx-trigger="every (\d+)ms', page)):
                return
            time.sleep(int(poll[2]) / 1000)
            if reload := time.perf_counter() - reloaded > RELOAD_SECONDS:
                reloaded = time.perf_counter()
            page = self.get(self.process if reload else poll[1].replace("&amp;", "&"))

    def get(self, address: str) -> str:
        response = self.browser.get(address)
        self.latencies.append(response.elapsed.total_seconds())
        self.errors += response.status_code >= 400
        return response.text


def megabytes(site: Site) -> int:
    return sum(each.memory_info().rss for each in [site.server, *site.server.children()]) // 10**6


def main(visitors: int = 30, seconds: int = 60) -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, ThreadPoolExecutor(visitors) as threads:
        site.serve()
        students, bell = [Student(site.visitor()) for _ in range(visitors)], threading.Barrier(visitors)
        for student in students:
            student.browser.get("/")
        attending = [threads.submit(student.attend, bell, seconds) for student in students]
        memory = []
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(megabytes(site))
        for each in attending:
            each.result()

        waits = [each.first_generation for each in students if each.first_generation]
        latencies = 1000 * np.concatenate([each.latencies for each in students])
        summaries = [each.browser.summary(each.process) for each in students]
        whole = sum(
            [row["generation"] for row in each["history"]] == [*range(len(each["history"]))] for each in summaries
        )
        print(
            f"{len(waits)} of {visitors} saw a generation: median {np.median(waits):.1f} s, slowest {max(waits):.1f} s"
        )
        print(
            f"{len(latencies)} pages: median {np.median(latencies):.0f} ms, p95 {np.percentile(latencies, 95):.0f} ms"
        )
        print(f"The first page, in the rush: median {np.median([1000 * s.latencies[0] for s in students]):.0f} ms")
        failed = sum(each["status"] == "failed" for each in summaries)
        print(f"Errors: {sum(each.errors for each in students)}; failed processes: {failed}")
        print(f"Histories without a gap: {whole}; generations: {sum(len(each['history']) for each in summaries)}")
        print(f"Memory over the run, in MB: {memory}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
