"""How long lessons' runs take, alone and for a whole class. Run: python -m benchmarks.lessons

With the argument `claims`, it counts instead how often each lesson's claims hold, which takes about six minutes.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gasite.settings")
django.setup()

from gasite.lessons.catalogue import lessons  # noqa: E402
from gasite.lessons.lesson import Lesson  # noqa: E402
from tests.support.lessons import count_claims, solve  # noqa: E402
from tests.support.site import Site, Visitor, wait_for  # noqa: E402

STUDENTS = 30
CLAIM_RUNS = 100
POLL_SECONDS = 0.6  # as the page does


def prepared(site: Site, lesson: Lesson) -> Visitor:
    """A student who has only the button left to press."""
    student, address = site.visitor(), lesson.get_absolute_url()
    student.get(address)
    moves = solve(lesson.exercise)[0] if lesson.exercise and lesson.exercise.kind != "roll" else []
    for move in moves:
        student.submit(f"{address}exercise/", **move)
    while "finish <a" in student.get(f"{address}result/").text:  # the dice, which can't be foreseen
        student.submit(f"{address}exercise/", roll="")
        sixes = re.findall(r'value="(\d+)" aria-label="Flip gene \d+, which rolled 6', student.get(address).text)
        student.submit(f"{address}exercise/", flip=sixes)
    student.submit(f"{address}predict/", choice=0)
    return student


def seconds_to_result(student: Visitor, lesson: Lesson) -> float:
    started, address = time.perf_counter(), lesson.get_absolute_url()
    assert student.submit(f"{address}run/").is_redirect
    wait_for(lambda: "You predicted" in student.get(f"{address}result/").text, interval=POLL_SECONDS)
    return time.perf_counter() - started


def time_runs() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, ThreadPoolExecutor(STUDENTS) as room:
        site.serve()
        alone = {}
        for lesson in lessons():
            alone[lesson.slug] = seconds_to_result(prepared(site, lesson), lesson)
            print(f"Lesson {lesson.number}, alone: {alone[lesson.slug]:.1f} s", flush=True)
        slowest = max(lessons(), key=lambda lesson: (round(alone[lesson.slug] / POLL_SECONDS), -lesson.number))
        students = [prepared(site, slowest) for _ in range(STUDENTS)]
        waits = sorted(room.map(seconds_to_result, students, [slowest] * STUDENTS))
        spread = f"first {waits[0]:.1f} s, median {statistics.median(waits):.1f} s, last {waits[-1]:.1f} s"
        print(f"Lesson {slowest.number}, {STUDENTS} together: {spread}")


def count_all_claims() -> None:
    for lesson in lessons():
        for claim, count in count_claims(lesson, CLAIM_RUNS).items():
            print(f"Lesson {lesson.number}: {count} of {CLAIM_RUNS}: {claim}", flush=True)


if __name__ == "__main__":
    count_all_claims() if sys.argv[1:] == ["claims"] else time_runs()
