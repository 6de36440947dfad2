"""Each feature on a small input and on ten times that, through the library, the command and the site.

python -m benchmarks.features [NAME]...

A cell gives seconds by the clock and, in brackets, of CPU time. The site's is from Start to the finished job. Then each
of that job's pages is timed, with the races and scenes that they load, and so is a playground's first batch.
"""

import html
import os
import re
import runpy
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import django
import numpy as np

from benchmarks.big_files import upload
from benchmarks.pages import within
from evolution import Process, minimise
from evolution.experiments import Design, run_experiment
from evolution.problems import FOLDER, shipped_problems
from evolution.sandbox import sandbox_time
from evolution.warm_up import warm_up
from tests.support.plugins import COINS, install
from tests.support.site import Site, Visitor, gasite
from tests.support.tour import crawl, is_page, made

SEED = 419
SCALES = (1, 10)
LOADED = re.compile(r'data-(?:src|frames|url)="(/processes/[^"]*\.json[^"]*)"')
PLAYGROUNDS = ("waves", "salesperson", "bits", "custom")

Settings = dict[str, Any]


def weather(days: int) -> str:
    noise = np.random.default_rng(SEED).normal(0, 2, days)
    warmth = 10 - 8 * np.cos(np.arange(days) * 2 * np.pi / 365.25) + noise
    return "Date,Warmth\n" + "\n".join(f"{date(1990, 1, 1) + timedelta(n)},{each:.1f}" for n, each in enumerate(warmth))


def towns(count: int) -> str:
    spots = np.random.default_rng(SEED).uniform((43, -3), (54, 20), (count, 2))
    return "Town,Lat,Lon\n" + "\n".join(f"Town {n},{lat:.4f},{lon:.4f}" for n, (lat, lon) in enumerate(spots))


def example(name: str) -> str:
    return (FOLDER / "custom" / "examples" / f"{name}.py").read_text()


def ones(count: int) -> str:
    return f"genome = bits({count})\n\ndef score(genes):\n    return sum(genes)\n"


def sphere(x: np.ndarray) -> float:
    return x @ x


def nudge(genes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return genes + rng.normal(0, 0.1, len(genes))


def wait_until(condition: Callable[[], bool]) -> None:
    """It asks ever less often, because the answers count towards the site's CPU time."""
    started = time.perf_counter()
    while not condition():
        time.sleep(0.03 + (time.perf_counter() - started) / 10)


@dataclass
class Job:
    """A process. Subclasses are the other things that the library, the command and the site can all do."""

    problem: str
    generations: int
    settings: Settings = field(default_factory=dict)
    preset: str = ""

    def library(self, site: Site) -> None:
        plug_in = site.folder / "data" / "problems" / f"{self.problem}.py"
        problem = runpy.run_path(str(plug_in))[self.problem.title()]() if plug_in.exists() else self.problem
        Process.create(problem, self.preset, self.settings, SEED).evolve(self.generations).save(site.folder / "p.json")

    def command(self, site: Site) -> list[Any]:
        return ["evolve", *self.arguments(site), "--out", site.folder / "p.json"]

    def on_site(self, site: Site, visitor: Visitor) -> str:
        """Returns the address of what it made."""
        process = visitor.start(**self.fields)
        wait_until(lambda: visitor.get(f"{process}summary.json?after={self.generations}").json()["status"] != "running")
        return process

    @property
    def fields(self) -> Settings:
        return dict(self.settings, problem=self.problem, preset=self.preset, generations=self.generations, seed=SEED)

    def arguments(self, site: Site) -> Iterator[str]:
        yield from [self.problem, f"--preset={self.preset}", f"--generations={self.generations}", f"--seed={SEED}"]
        for name, value in self.settings.items():
            if "\n" in str(value):
                (site.folder / name).write_text(value, encoding="utf-8")
                yield f"--set-file={name}={site.folder / name}"
            else:
                yield f"--set={name}={value}"


@dataclass
class Experiment(Job):
    vary: str = "elites"
    values: str = "1,2"
    repeats: int = 6

    def library(self, site: Site) -> None:
        sizes = {"repeats": self.repeats, "generations": self.generations, "seed": SEED}
        run_experiment(Design.create(self.problem, self.vary, self.values, settings=self.settings, **sizes)).summary()

    def command(self, site: Site) -> list[Any]:
        return ["experiment", *self.arguments(site), f"--vary={self.vary}={self.values}", f"--repeats={self.repeats}"]

    def on_site(self, site: Site, visitor: Visitor) -> str:
        page = made(visitor, "/experiments/", vary=self.vary, values=self.values, repeats=self.repeats, **self.fields)
        wait_until(lambda: "badge finished" in visitor.get(page).text)
        return page


@dataclass
class Files(Job):
    """Open a process's file and write it again."""

    def prepare(self, site: Site) -> None:
        super().library(site)

    def library(self, site: Site) -> None:
        Process.load(site.folder / "p.json").save(site.folder / "again.json")

    def command(self, site: Site) -> list[Any]:
        return ["evolve", "--resume", site.folder / "p.json", "--generations=1", "--out", site.folder / "again.json"]

    def on_site(self, site: Site, visitor: Visitor) -> str:
        process = upload(visitor, site.folder / "p.json")
        assert process
        visitor.get(f"{process}export.json").raise_for_status()
        return process


@dataclass
class Function(Files):
    """`minimise` has no command, and the site only imports its file."""

    genes: int = 10

    def prepare(self, site: Site) -> None:
        pass

    def library(self, site: Site) -> None:
        problem = minimise(sphere, [(-5, 5)] * self.genes)
        Process.create(problem, settings=self.settings, seed=SEED).evolve(self.generations).save(site.folder / "p.json")

    def command(self, site: Site) -> list[Any]:
        return []


TEXTBOOK = {"selection": "rank", "crossover": "sbx", "mutation": "polynomial", "survival": "best"}
SHORT_GAMES = {"rows": 10, "piece_limit": 300}

# Each is given 1 and then 10.
FEATURES: dict[str, Callable[[int], Job]] = {
    "own_data": lambda n: Job("waves", 100, {"points": weather(1000 * n)}),
    "own_cities": lambda n: Job("salesperson", 50, {"places": towns(100 * n)}),
    "memetic": lambda n: Job("salesperson", 10, {"places": towns(100 * n)}, "memetic"),
    "script": lambda n: Job("custom", 20, {"code": ones(100 * n)}),
    "script_operators": lambda n: Job("custom", 5, {"code": example("operators"), "population": 40 * n}),
    "reward": lambda n: Job("waves", 50, {"reward": "-squared_error", "population": 100 * n}),
    "plug_in": lambda n: Job("coins", 100, {"population": 100 * n}),
    "minimise": lambda n: Function("", 100, genes=50 * n),
    "own_operator": lambda n: Function("", 50, {"mutation": nudge, "population": 100 * n}),
    "real_operators": lambda n: Job("lines", 100, TEXTBOOK | {"population": 100 * n}),
    **{
        name: partial(lambda name, n: Job("salesperson", 20, {"cities": 50 * n, "crossover": name}), name)
        for name in ("order", "pmx", "edge")
    },
    "islands": lambda n: Job("bits", 100, {"length": 100, "islands": 8, "population": 100 * n}),
    "sharing": lambda n: Job("lines", 50, {"variety": "sharing", "population": 100 * n}),
    "novelty": lambda n: Job("lines", 50, {"variety": "novelty", "population": 100 * n}),
    "two_goals": lambda n: Job("waves", 50, {"reward": "-error, -height", "population": 100 * n}),
    "drivers": lambda n: Job("drivers", 5, {"population": 40 * n}),
    "walkers": lambda n: Job("walkers", 5, {"population": 40 * n}),
    "wall": lambda n: Job("tetris", 5, {"rows": 10, "population": 50 * n}),
    "look_ahead": lambda n: Job("tetris", 3, SHORT_GAMES | {"look_ahead": "preview", "population": 20 * n}),
    "experiment": lambda n: Experiment("bits", 30, repeats=20 * n),
    "data_experiment": lambda n: Experiment("waves", 10, {"points": weather(1000 * n)}),
    "cities_experiment": lambda n: Experiment("salesperson", 3, {"places": towns(100 * n)}),
    "long_file": lambda n: Files("lines", 500 * n),
    "wide_file": lambda n: Files("salesperson", 20, {"places": towns(100 * n)}),
}


@dataclass(order=True)
class Cost:
    cpu: float
    clock: float
    result: Any = field(compare=False)

    def __str__(self) -> str:
        return f"{self.clock:7.2f} ({self.cpu:5.2f})"


def cost_of(call: Callable[[], Any], cpu_seconds: Callable[[], float]) -> Cost:
    cpu, clock = cpu_seconds(), time.perf_counter()
    result = call()
    return Cost(cpu_seconds() - cpu, time.perf_counter() - clock, result)


def own_cpu_seconds() -> float:
    """With the sandbox's, and that of commands that have ended."""
    return sum(os.times()[:4]) + sandbox_time(all_threads=True)


def site_cpu_seconds(site: Site) -> float:
    """With its sandboxes'."""
    return sum(sum(each.cpu_times()[:2]) for each in [site.server, *site.server.children(recursive=True)])


def requests_after(job: Job, address: str, visitor: Visitor) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Each request's name, and a call that makes it."""
    pages = {link: response for link, response in crawl(visitor, [address], within(address)) if is_page(response)}
    loaded = {html.unescape(link) for response in pages.values() for link in LOADED.findall(response.text)}
    for link in [*pages, *loaded]:
        yield link.removeprefix(address) or "overview", partial(visitor.get, link)
    if job.problem == "tetris":
        yield "hall of fame", partial(visitor.get, "/tetris/hall-of-fame/")
    if type(job) is Job and job.problem in PLAYGROUNDS:
        wish = {"preset": job.preset, "settings": {name: str(value) for name, value in job.settings.items()}}
        order = {"json": {"wish": wish, "count": 5}, "headers": {"X-CSRFToken": visitor.cookies["csrftoken"]}}
        yield "playground", partial(visitor.post, f"/{job.problem}/playground/frames.json", **order)


def measure(name: str, scale: int, site: Site) -> None:
    job, visitor = FEATURES[name](scale), site.visitor()
    if isinstance(job, Files):
        job.prepare(site)
    library = cost_of(partial(job.library, site), own_cpu_seconds)
    command: Cost | str = ""
    if arguments := job.command(site):
        command = cost_of(lambda: gasite(*arguments, env=site.environment), own_cpu_seconds)
        assert not command.result.returncode, command.result.stderr
    served = cost_of(partial(job.on_site, site, visitor), partial(site_cpu_seconds, site))
    pages = {page: cost_of(ask, site.web_cpu_seconds) for page, ask in requests_after(job, served.result, visitor)}
    for page, cost in pages.items():
        assert cost.result.is_success, f"{page}: {cost.result.text:.500}"
    slowest = max(pages, key=pages.__getitem__)
    print(f"{name:18}{scale:3}{library}{command!s:15}{served}{pages[slowest]}  {slowest:.40}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("NUMBA_CACHE_DIR", f"{folder}/compiled")
        os.environ.update(GASITE_DATA_DIR=f"{folder}/data", DJANGO_SETTINGS_MODULE="gasite.settings")
        install(Path(folder, "data", "problems"), coins=COINS)
        django.setup()
        for problem in shipped_problems():
            warm_up(problem, replays=True)
        with Site(folder) as site:
            site.serve()
            print(f"{'×':>21}" + "".join(f"{each:>15}" for each in ("library", "command", "site", "slowest page")))
            for name in sys.argv[1:] or FEATURES:
                for scale in SCALES:
                    measure(name, scale, site)


if __name__ == "__main__":
    main()
