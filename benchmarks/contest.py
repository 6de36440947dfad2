"""Thirty students start the printed plan's contest together, with the projector on: python -m benchmarks.contest"""

import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.site import Site, Visitor

STUDENTS = 30
PROBLEM = "jumpers"


def timed(visitor: Visitor, address: str) -> tuple[float, str]:
    started = time.perf_counter()
    text = visitor.get(address, headers={"HX-Request": "true"}).text
    return 1000 * (time.perf_counter() - started), text


def report(label: str, milliseconds: list[float]) -> None:
    print(f"{label}: median {statistics.median(milliseconds):.0f} ms, slowest {max(milliseconds):.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, ThreadPoolExecutor(STUDENTS) as room:
        teacher, students = site.serve().visitor(), [site.visitor() for _ in range(STUDENTS)]
        home = teacher.submit("/classes/").headers["Location"].removesuffix("teacher/")
        teacher.submit(f"{home}problem/?problem={PROBLEM}")
        list(room.map(lambda student: student.submit(f"{home}join/"), students))
        start = re.findall(rf'action="({home}run/\d+/)"', students[0].get(home).text)[0]

        started, boards, board = time.perf_counter(), [], ""
        assert set(room.map(lambda student: student.submit(start).status_code, students)) == {302}
        while f"{STUDENTS} of {STUDENTS} finished" not in board:
            time.sleep(1)
            milliseconds, board = timed(teacher, f"{home}projector/")
            boards.append(milliseconds)
        print(f"All {STUDENTS} runs are on the leaderboard after {time.perf_counter() - started:.0f} s")
        report("The projector's update meanwhile", boards)
        report("A student's banner", [timed(student, "/classes/banner/")[0] for student in students])


if __name__ == "__main__":
    main()
