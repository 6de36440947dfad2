import multiprocessing
import os
import signal
import textwrap
import time
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError, CommandParser

from evolution.experiments import Design, Outcome, Results, prose
from evolution.experiments.design import DEFAULT_REPEATS
from evolution.experiments.runs import ExperimentRun
from evolution.experiments.units import by_unit
from evolution.presets import BASELINES
from evolution.problems import NAMES
from evolution.progress import with_progress
from evolution.trials import CORES, score_on_every_core
from evolution.warm_up import warm_up
from gasite.charts.heat_map import HeatMap
from gasite.commands.base import TEXT_WIDTH, OfflineCommand, assignment, problem_and_settings
from gasite.experiments.command import command_for, long_texts
from gasite.experiments.summary import Summary
from gasite.pages.spreadsheets import csv_text

WORTH_A_POOL_SECONDS = 2  # less work than this is done before more interpreters would have started
SAMPLE_SECONDS = 0.1


class Command(OfflineCommand):
    help = "Vary a setting or two, and run each value on many seeds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("problem", metavar="PROBLEM", help=f"{', '.join(NAMES)}, a plug-in or FILE.py")
        parser.add_argument(
            "--vary",
            required=True,
            action="append",
            metavar="NAME=A,B,C",
            help="a setting and its values; once or twice",
        )
        parser.add_argument("--repeats", type=int, help=f"runs of each value (default: {DEFAULT_REPEATS})")
        parser.add_argument("--preset", help="the settings to start from")
        parser.add_argument("--seed", type=int, help="of the first repeat; the rest count up (default: a new one)")
        parser.add_argument("--generations", type=int, help="in each run (default: the preset's)")
        parser.add_argument("--baseline", action="append", default=[], choices=BASELINES, help="compare with this too")
        parser.add_argument("--csv", action="store_true", help="print one row a run")

    def handle(self, *args: Any, **options: Any) -> None:
        design = read_design(options)
        if design.left_out:
            self.stderr.write(design.left_out)
        warm_up(design.problem)  # or compiling would count as the first run's time
        outcomes = with_progress(self.outcomes(design), len(design), "Running", at_once=True)
        results = Results(design, dict(enumerate(outcomes)))
        if options["csv"]:
            self.stdout.write(csv_text(results.table()).replace("\r\n", "\n"))  # Windows puts its own line ends back
        else:
            self.report(results)

    def outcomes(self, design: Design) -> Iterator[Outcome]:
        """The first runs are done here. If they show that the rest will take a while, every core gets its own."""
        runs, started = map(design.run, range(len(design))), time.monotonic()
        for done, run in enumerate(runs, 1):
            yield run.complete(score_on_every_core)
            seconds, left = time.monotonic() - started, len(design) - done
            if min(CORES, left) > 1 and seconds > SAMPLE_SECONDS and seconds / done * left > WORTH_A_POOL_SECONDS:
                break
        else:
            return
        leave_ctrl_c_to_us = signal.signal, (signal.SIGINT, signal.SIG_IGN)
        with multiprocessing.get_context("spawn").Pool(min(CORES, left), *leave_ctrl_c_to_us) as pool:
            yield from pool.imap(ExperimentRun.complete, runs)

    def report(self, results: Results) -> None:
        design, say = results.design, self.stdout.write
        for part in by_unit(results):
            self.print_table(part)
        for paragraph in (prose.conclusion(results), prose.method(design)):
            say(textwrap.fill(paragraph, TEXT_WIDTH) + "\n\n")
        say(command_for(design, windows=os.name == "nt"))
        for name in long_texts(design):
            say(f"\n{name}.txt stands for the file that holds your {name}.")

    def print_table(self, results: Results) -> None:
        design, summary, say = results.design, Summary(results), self.stdout.write
        say(f"{design.problem.title}: {summary.title}\n\n")
        if design.vary2:
            heat_map = HeatMap(results)
            say(f"Medians, with {design.vary} down and {design.vary2} across:\n\n")
            medians = ([label, *(cell.figure for cell in cells)] for label, cells in heat_map.rows)
            self.print_rows([["", *heat_map.columns], *medians])
        figures = ([each.group.label, *row.values()] for each, row in summary.rows)
        self.print_rows([[", ".join(design.varied), *summary.headings], *figures])
        say(f"{textwrap.fill(summary.notes, TEXT_WIDTH)}\n\n")

    def print_rows(self, rows: list[list[str]]) -> None:
        say = self.stdout.write
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        for label, *cells in rows:
            say("   ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip())
        say("")


def read_design(options: dict[str, Any]) -> Design:
    if len(options["vary"]) > 2:
        raise CommandError("An experiment varies one setting or two. Fix the others with --set.")
    if any("=" not in vary for vary in options["vary"]):
        raise CommandError("--vary should be NAME=A,B,C, such as mutation_rate=0,0.01,0.1")
    varied = [(assignment(vary)[0], vary.partition("=")[2]) for vary in options["vary"]]
    problem, settings = problem_and_settings(options)
    for name, _ in varied:
        if name in settings:
            raise CommandError(f"{name} is given to both --vary and --set. Leave one out.")
    others = {key: options[key] for key in ("preset", "repeats", "generations", "seed")}
    if len(varied) == 2:
        others["vary2"], others["values2"] = varied[1]
    return Design.create(problem, *varied[0], settings=settings, baselines=options["baseline"], **others)
