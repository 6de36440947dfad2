"""Plug-ins on a real site, with its worker."""

import html
import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import plugins
from tests.support.pages import assert_well_made, sign_in
from tests.support.site import GASITE, Site, wait_for
from tests.support.tour import STRATEGY, crawl, made, view_of

SMALL = {"population": 8, "generations": 3, "seed": 1}
SOUND = ["coins", "knapsack", "queue", "packaged"]
FAILS_LATER = 'return sys.exit("Too many") if len(genes) > 5 else {"score": genes[:, 0]}'
PRINTS = 'return print("x" * 70_000) or {"score": genes[:, 0]}'

pytestmark = pytest.mark.slow


def command(site, *arguments, **variables):
    environment = site.environment | variables
    return subprocess.run([*GASITE, *arguments], env=environment, capture_output=True, text=True, check=False)


def staff_of(site):
    arguments = ("createsuperuser", "--noinput", "--username=staff", "--email=staff@example.com")
    command(site, *arguments, DJANGO_SUPERUSER_PASSWORD="a long password").check_returncode()
    staff = site.visitor()
    made(staff, "/admin/login/", username="staff", password="a long password")
    return staff


def text_at(visitor, address):
    return html.unescape(visitor.get(address, follow_redirects=True).raise_for_status().text)


def kind_of(address):
    """The tests' own copy of the site has no plug-ins, so it doesn't know their addresses."""
    return address if address.count("/") == 2 else view_of(address)


def start_contest(teacher, student, problem):
    """The class's address, and that of the student's run."""
    classroom = made(teacher, "/classes/", name="Biology").removesuffix("teacher/")
    made(teacher, f"{classroom}problem/?problem={problem}", population=8, generations=3, free="mutation_rate")
    made(student, f"{classroom}join/")
    return classroom, made(student, re.search(r'action="([^"]*/run/\d+/)"', student.get(classroom).text)[1])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    plugins.install(
        folder / "data/problems",
        coins=plugins.COINS,
        knapsack=plugins.KNAPSACK,
        _shared="KIND = 'order'",
        queue="from ._shared import KIND\nprint('Hello')\n" + plugins.problem("queue", "order"),
        later=plugins.problem("later", score=FAILS_LATER),
        prints=plugins.problem("prints", score=PRINTS),
        **{name: text for name, (text, _) in plugins.BROKEN.items()},
    )
    plugins.install_package(folder / "packages", "packaged", plugins.problem("packaged"), ":Mine")
    plugins.install_package(folder / "packages", "misspelt", plugins.problem("misspelt"), ":Mein")
    with Site(folder, PYTHONPATH=str(folder / "packages")) as site:
        yield site.serve("--workers", 1)
        assert "Traceback" not in site.log, site.log[-5000:]


def test_the_operator_is_told_which_plugins_are_broken_and_why(site):
    expected = {f"problems/{name}.py": reason for name, (_, reason) in plugins.BROKEN.items()}
    expected["misspelt:Mein of the package misspelt"] = "no attribute 'Mein'"
    for report in (site.log, text_at(staff_of(site), "/admin/")):
        lines = [line for line in report.splitlines() if "was left out" in line]
        assert len(lines) == len(expected)
        for source, reason in expected.items():
            assert [line for line in lines if source in line and reason in line], source
    assert site.visitor().get("/divides/").status_code == 404


@pytest.mark.parametrize("name", SOUND)
def test_a_plugin_has_every_page_and_the_history_that_the_command_gives(site, name):
    teacher, student = site.visitor(), site.visitor()
    assert f'href="/{name}/"' in teacher.get("/").text
    process = teacher.start(name, **SMALL)
    printed = command(site, "evolve", name, "--seed=1", "--generations=3", "--set=population=8", "--json")
    summary = teacher.finished(process)
    assert summary["history"] == json.loads(printed.stdout)["history"]

    strategy = made(teacher, "/strategies/save/", strategy=json.dumps(summary["best"]))
    experiment = made(teacher, "/experiments/", problem=name, vary="pool_size", values="1, 2", repeats=2, **SMALL)
    wait_for(lambda: len(teacher.get(f"{experiment}runs.csv").text.splitlines()) == 5)
    classroom, _ = start_contest(teacher, student, name)
    wait_for(lambda: "Scored" in teacher.get(f"{classroom}teacher/").text.title())

    text_at(teacher, f"/experiments/?problem={name}")
    starts = [f"/{name}/", process, strategy, experiment, f"{classroom}teacher/", f"{classroom}projector/"]
    visited = dict(crawl(teacher, starts, kind_of))
    assert {"birth", "family", "genes", "population", "replay", "change"} <= set(map(kind_of, visited))
    assert not any("<g0>" in page.text for page in visited.values() if page.text.startswith("<!doctype"))


@pytest.mark.parametrize(
    ("name", "words"), [("coins", r"1c is \d\."), ("knapsack", "item: stove · packed: (yes|no)"), ("queue", "<g0> is")]
)
def test_a_plugin_is_stepped_through_without_a_scene_of_its_own(page, name, words):
    page.goto(f"/{name}/")
    page.get_by_role("button", name="Start a process").click()
    expect(page.locator("#status .badge")).to_have_text("Finished")
    expect(page.locator("#live lab-player")).to_have_attribute("data-index", re.compile(r"\d"))
    page.get_by_role("link", name="Step through the best strategy").click()
    expect(page.locator("[data-describe]")).to_have_text(re.compile(words))


def test_a_strategy_must_have_genes_of_the_plugins_kind(site):
    genes = {"tent": 0.5, "stove": 0, "water": 0, "map": 0, "guitar": 0, "food": 0}
    refused = site.visitor().submit("/strategies/save/", strategy=json.dumps({"problem": "knapsack", "genes": genes}))
    assert (refused.status_code, "must each be 0 or 1" in refused.text) == (400, True)


def test_an_experiment_by_command_takes_a_plugin_to_every_core(site):
    ran = command(site, "experiment", "knapsack", "--vary=limit=10,16", "--repeats=150", "--generations=40", "--csv")
    assert ran.returncode == 0, ran.stderr
    assert "Line 1: ModuleNotFoundError" in command(site, "evolve", "imports").stderr


def test_a_score_that_fails_stops_its_own_process_and_one_that_prints_stops_nothing(site):
    visitor = site.visitor()
    failed = visitor.wait_until(visitor.start("later", **SMALL), lambda summary: summary["status"] == "failed")
    assert failed["error"] == "problems/later.py failed in `score`. Line 9: It called sys.exit('Too many')."
    visitor.finished(visitor.start("prints", **SMALL))


def test_work_outlasts_the_removal_of_its_plugin(new_page, tmp_path):
    folder = tmp_path / "data/problems"
    plugins.install(folder, knapsack=plugins.KNAPSACK)
    with Site(tmp_path) as site:
        teacher, student = site.serve("--workers", 0).visitor(), site.visitor()
        staff, worker = staff_of(site), site.add_worker("--workers", 1)
        process = teacher.start("knapsack", **SMALL)
        before = teacher.finished(process)
        strategy = made(teacher, "/strategies/save/", strategy=json.dumps(before["best"]), name="Careful")
        made(staff, "/admin/processes/strategy/", action="feature", _selected_action=strategy.split("/")[2])
        classroom, _ = start_contest(teacher, student, "knapsack")
        wait_for(lambda: "Scored" in teacher.get(f"{classroom}results.csv").text)
        results = teacher.get(f"{classroom}results.csv").text
        worker.terminate()
        worker.wait()
        made(teacher, f"{process}continue/", generations=2)
        unwanted = teacher.start("knapsack", **SMALL)
        experiment = made(teacher, "/experiments/", problem="knapsack", vary="elites", values="0", repeats=2, **SMALL)
        site.kill()

        (folder / "knapsack.py").unlink()
        site.serve("--workers", 1)
        student.finished(student.start("bits", **SMALL))
        for address in ("/processes/", "/experiments/", f"{classroom}teacher/", f"{classroom}projector/"):
            assert "needs the problem “knapsack”" in text_at(teacher, address), address
        assert "needs the problem “knapsack”" in text_at(student, classroom)
        assert "needs the problem “knapsack”" in text_at(staff, "/admin/")
        for address in ("processes/process", "processes/strategy", "experiments/experiment", "classes/classroom"):
            text_at(staff, re.search(rf"/admin/{address}/[\w-]+/change/", text_at(staff, f"/admin/{address}/"))[0])
        for address in ("/", "/processes/best/", "/classes/"):
            text_at(teacher, address)
        for address in (process, f"{process}birth/", strategy, experiment):
            assert "It will work again when that is back" in teacher.get(address).text, address
        page = new_page(site.url)
        sign_in(page, teacher, site)
        for address in ("/processes/", process):
            page.goto(address)
            assert_well_made(page)
        page.close()
        assert teacher.get(f"{classroom}results.csv").text == results.replace("points", "")
        made(teacher, "/strategies/save/", strategy=json.dumps(STRATEGY), name="Careful")
        made(teacher, f"{unwanted}delete/")
        site.kill()

        plugins.install(folder, knapsack=plugins.KNAPSACK)
        site.serve("--workers", 1)
        after = teacher.finished(process)["history"]
        assert (len(after), after[:3]) == (5, before["history"])
        wait_for(lambda: len(teacher.get(f"{experiment}runs.csv").text.splitlines()) == 3)
        assert teacher.get(f"{classroom}results.csv").text == results
        assert "Traceback" not in site.log, site.log
