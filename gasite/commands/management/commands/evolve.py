import math
import signal
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management import CommandError, CommandParser

from evolution import Generation, Plan
from evolution.files import ProcessReader, open_process, write_process
from evolution.population import Population
from evolution.problems import NAMES, all_names
from evolution.progress import with_progress
from evolution.rewards import PLAIN_SCORE
from evolution.settings import check_room
from evolution.stopping import evolve_until_solved
from evolution.storage.saved import SavedGeneration
from evolution.storage.writing import replace_file
from evolution.trials import score_on_every_core
from gasite.commands.base import SCRIPT_PROBLEM, TEXT_WIDTH, OfflineCommand, problem_and_settings
from gasite.wording import readable, reward_in_words

TABLE_ROWS = 30
FRONT_ROWS = 9
GAP = "    "


class Command(OfflineCommand):
    help = "Evolve strategies for a problem, or continue a process file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("problem", nargs="?", metavar="PROBLEM", help=f"{', '.join(NAMES)}, a plug-in or FILE.py")
        parser.add_argument("--preset", help="the settings to start from")
        parser.add_argument("--seed", type=int, help="the same seed gives the same history (default: a new one)")
        parser.add_argument("--generations", type=int, help="how many to add (default: the preset's)")
        parser.add_argument("--resume", type=Path, metavar="FILE", help="continue this process file")
        parser.add_argument("--out", type=Path, metavar="FILE", help="save the whole process")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        self.history: list[dict[str, Any]] = []
        self.latest: Generation | None = None
        self.interrupted = False
        with ExitStack() as self.open_files:
            name, plan, earlier = self.resume(options) if options["resume"] else ("", new_plan(options), iter(()))
            count = plan.default_generations if options["generations"] is None else options["generations"]
            new = self.run(plan, count)
            if options["out"]:
                replace_file(options["out"], write_process(plan, chain(earlier, map(SavedGeneration.of, new)), name))
            else:
                deque(chain(earlier, new), maxlen=0)

        if self.interrupted or not self.latest:
            kept = f" They are saved in {options['out']}." if options["out"] else ""
            raise CommandError(f"Stopped after {len(self.history):,} generations.{kept}", returncode=130)
        self.caution(self.latest.best)
        (self.report_json if options["json"] else self.report_text)(self.latest)

    def resume(self, options: dict[str, Any]) -> tuple[str, Plan, Iterator[SavedGeneration]]:
        if options["problem"] or options["preset"] or options["set"] or options["seed"] is not None:
            raise CommandError("--resume takes the problem, preset, settings and seed from the file: leave them out.")
        reader = open_process(self.open_files.enter_context(options["resume"].open("rb")))
        return reader.head.name, reader.head.plan, self.read(reader)

    def read(self, reader: ProcessReader) -> Iterator[SavedGeneration]:
        """The file's generations, of which only the figures and the last are kept."""
        saved = None
        for saved in reader.generations():
            self.history.append(saved.summary)
            yield saved
        reader.file.close()  # or Windows would not let --out replace it
        self.latest = saved.load(reader.head.plan) if saved else None

    def run(self, plan: Plan, count: int) -> Iterator[Generation]:
        """New generations, which end early but whole on Ctrl-C."""
        check_room(len(self.history), count)
        self.start_clock(plan.problem)
        generations = evolve_until_solved(plan, count, self.latest, score_on_every_core)
        try:
            for generation in with_progress(generations, count, "Evolving", at_once=True):
                with ctrl_c_postponed():  # it would otherwise strike the caller while it writes the file
                    self.latest = generation
                    self.history.append(generation.population.summary())
                    yield generation
        except KeyboardInterrupt:
            self.interrupted = True

    def report_json(self, latest: Generation) -> None:
        behind = latest.best.behind_reward(latest.contenders[0].unseen)
        self.print_json(
            {
                "seed": latest.population.plan.seed,
                "history": self.history,
                "best": latest.best.to_json(),
                "best_score": latest.contenders[0].score,
                **{f"best_{name}": value for name, value in behind.items() if name == PLAIN_SCORE},
                **({"front": latest.population.front_as_json()} if latest.population.has_two_goals else {}),
                "cpu_seconds": self.cpu_seconds,
            }
        )

    def report_text(self, latest: Generation) -> None:
        plan, best, say = latest.population.plan, latest.contenders[0], self.stdout.write
        subject = plan.problem.subject(plan.settings) if plan.problem.name == SCRIPT_PROBLEM else plan.problem.title
        say(f"{subject}, preset {plan.preset}, seed {plan.seed}\n\n")
        say(f"{'generation':>10} {'best':>12} {'mean':>12} {'diversity':>10}")
        every = math.ceil(len(self.history) / TABLE_ROWS)
        for row in self.history[(len(self.history) - 1) % every :: every]:  # ending with the last
            say(
                f"{row['generation']:>10} {readable(row['best']):>12} {readable(row['mean']):>12} "
                f"{row['diversity']:>10.2f}"
            )
        score = f"{readable(best.score)} {latest.best.unit}"
        if unseen := best.unseen.trials:
            score += f" (± {readable(best.unseen.standard_error)}) on {unseen:,} unseen {plan.problem.trial_noun}s"
        if latest.solved:
            score += ", which reaches the target"
        title = "Best strategy"
        if latest.population.has_two_goals:
            self.report_front(latest.population)
            title = "Best at the first goal, which the history above shows too"
        say(f"\n{title}, from generation {best.generation}: {score}")
        if latest.best.settings.reward:
            say(reward_in_words(latest.best, best.unseen))
        for line in gene_lines(plan.problem.figures(latest.best.settings, latest.best.genes)):
            say(f"  {line}")

    def report_front(self, population: Population) -> None:
        assert population.reference is not None
        front, volume = population.front, readable(population.summary()["hypervolume"])
        corner = ", ".join(map(readable, population.reference))
        self.stdout.write(f"\nThe front has {len(front):,} strategies, and a hypervolume of {volume} from ({corner}):")
        shown = np.unique(np.linspace(0, len(front) - 1, FRONT_ROWS).round().astype(int))
        rows = [[goal.name for goal in population.stage.goals]]
        rows += [[readable(score) for score in pair] for pair in population.score_pairs[front[shown]]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            self.stdout.write("  " + GAP.join(map(str.rjust, row, widths)))


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        signal.raise_signal(signal.SIGINT)


def gene_lines(genes: dict[str, str]) -> list[str]:
    """One to a line if they are few. Many go side by side, so that the history stays on the screen."""
    values = list(genes.values())
    name_width, value_width = max(map(len, genes)), max(map(len, values))
    cells = [f"{name:<{name_width}} {value:>{value_width}}" for name, value in zip(genes, values, strict=True)]
    across = 1 if len(cells) <= TABLE_ROWS // 2 else max(1, TEXT_WIDTH // (len(cells[0]) + len(GAP)))
    return [GAP.join(cells[first : first + across]) for first in range(0, len(cells), across)]


def new_plan(options: dict[str, Any]) -> Plan:
    if not options["problem"]:
        raise CommandError(f"Name a problem ({', '.join(all_names())}), or give --resume FILE.")
    problem, settings = problem_and_settings(options)
    return Plan.create(problem, options["preset"], settings, options["seed"])
