"""What the offline commands share: arguments, errors, progress and timing."""

import argparse
import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from evolution import EvolutionError, Strategy
from evolution.problem import AnyProblem
from evolution.problems import MissingProblemError, get_problem, plugins
from evolution.sandbox import sandbox_time
from evolution.typed_values import read_value
from evolution.warm_up import warm_up

TEXT_WIDTH = 80
SCRIPT_PROBLEM = "custom"


def assignment(text: str) -> tuple[str, Any]:
    name, value = _split(text, "NAME=VALUE, such as population=50")
    return name, read_value(value)


def assignment_from_file(text: str) -> tuple[str, str]:
    """For a table, which may be longer than a command line can be."""
    name, path = _split(text, "NAME=FILE, such as places=capitals.csv")
    try:
        return name, Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise argparse.ArgumentTypeError(f"{path} is not text in UTF-8.") from None
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}.") from None


def _split(text: str, expected: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} should be {expected}")
    return name.strip().lower().replace("-", "_"), value


def _hints_about_files(assignments: list[tuple[str, Any]]) -> list[str]:
    """Path.is_file would raise an error for a table, which is too long to be a name."""
    named = [(name, value) for name, value in assignments if isinstance(value, str) and os.path.isfile(value)]  # noqa: PTH113
    return [f"To read the file, write --set-file {name}={path}" for name, path in named]


def problem_and_settings(options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """FILE.py stands for the problem that takes a script, with that file's text as its `code`."""
    name, settings = options["problem"], dict(options["set"])
    if not name.lower().endswith(".py"):
        return name, settings
    script_name = get_problem(SCRIPT_PROBLEM).settings_type.script_name
    if script_name in settings:
        raise CommandError(f"{name} is the script, so leave out --set {script_name}.")
    try:
        return SCRIPT_PROBLEM, settings | {script_name: Path(name).read_text(encoding="utf-8")}
    except UnicodeDecodeError:
        raise CommandError(f"{name} is not text in UTF-8.") from None


class OfflineCommand(BaseCommand):
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        parser.add_argument(
            "--set", type=assignment, action="append", default=[], metavar="NAME=VALUE", help="change a setting"
        )
        parser.add_argument(
            "--set-file",
            type=assignment_from_file,
            action="append",
            dest="set",
            metavar="NAME=FILE",
            help="give a setting the text of a file",
        )
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except BrokenPipeError:  # the reader, such as `head`, has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        except MissingProblemError as error:
            raise CommandError("\n".join(map(str, [error, *plugins.faults]))) from None
        except EvolutionError as error:
            raise CommandError("\n".join([str(error), *_hints_about_files(options["set"])])) from None
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}." if error.filename else error) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None

    def start_clock(self, problem: AnyProblem) -> None:
        """Compile first, so that `cpu_seconds` covers the work alone."""
        warm_up(problem)
        self.started = time.process_time() + sandbox_time(all_threads=True)

    @property
    def cpu_seconds(self) -> float:
        return time.process_time() + sandbox_time(all_threads=True) - self.started

    def caution(self, strategy: Strategy) -> None:
        if doubt := strategy.problem.caution(strategy.settings, strategy.genes):
            self.stderr.write(doubt)

    def print_json(self, data: Any) -> None:
        self.stdout.write(json.dumps(data, allow_nan=False))
