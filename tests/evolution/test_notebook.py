import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from evolution import Process, maximise
from evolution.problems import NAMES
from tests.support.site import ROOT

SLOW_RUN = """
import time
from evolution import Process, minimise
slow = minimise(lambda x: time.sleep({}) or x, {{"x": (0, 1)}})
Process.create(slow, settings={{"population": 1}}, seed=1).evolve(20)
print("done")
"""


def parsed(process):
    return ElementTree.fromstring(f"<div>{process._repr_html_()}</div>")


@pytest.mark.parametrize("generations", [0, 1, 5])
def test_a_process_shows_its_chart_and_best_strategy_with_its_text_as_text(generations):
    process = Process.create(maximise(lambda **genes: 7, {"<i>x": (2, 2)}), seed=1)
    process.name = "<script>alert(1)</script>"
    page = parsed(process.evolve(generations) if generations else process)
    text = "".join(page.itertext())
    assert process.name in text
    assert ("Best strategy: 7 points" in text) == ("<i>x: 2" in text) == bool(generations)
    assert len(page.findall(".//{*}svg")) == (2 if generations else 0)
    assert "nan" not in process._repr_html_()


def test_two_goals_show_their_front():
    process = Process.create(maximise(lambda x: (x, -x), {"x": (0, 1)}), settings={"population": 5}, seed=1).evolve(2)
    front = parsed(process).findall(".//{*}svg")[1]
    assert "Second score, against First score" in "".join(front.itertext())
    assert front.findall("{*}path")[-1].get("d").count("M") == len(process.front) == 5


@pytest.mark.slow
@pytest.mark.parametrize("problem", NAMES)
def test_every_problem_shows(problem):
    process = Process.create(problem, settings={"population": 6}, seed=1).evolve(2)
    assert process.plan.problem.unit(process.plan.settings) in "".join(parsed(process).itertext())


def run(pause, stderr):
    command, variables = [sys.executable, "-c", SLOW_RUN.format(pause)], os.environ | {"TERM": "xterm"}
    return subprocess.run(command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, stderr=stderr, check=True)


@pytest.mark.slow
@pytest.mark.unix
@pytest.mark.parametrize(("pause", "shown"), [(0.1, True), (0, False)])
def test_a_terminal_shows_the_progress_of_a_long_run_only(pause, shown):
    screen, terminal = os.openpty()
    assert run(pause, terminal).stdout == b"done\n"
    os.write(terminal, b"end")
    seen = b""
    while not seen.endswith(b"end"):
        seen += os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert (b"/20" in seen) == (seen != b"end") == shown


@pytest.mark.slow
def test_a_pipe_gets_no_progress():
    assert run(0.1, subprocess.PIPE).stderr == b""
