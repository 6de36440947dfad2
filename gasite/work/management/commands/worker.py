import argparse
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from gasite.work import startup, worker


class Command(BaseCommand):
    help = "Run a Celery worker for the database in GASITE_DATABASE_URL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--workers", type=startup.worker_count, default=startup.CORES, help="turns at once (default: one per core)"
        )
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, workers: int, supervised: bool, **options: Any) -> None:
        if workers == 0:
            raise CommandError("A worker needs --workers 1 or more.")
        if hasattr(os, "nice"):
            os.nice(10)  # pages come first
        asked_to_stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: asked_to_stop.set())
        _stop_after(asked_to_stop.wait)
        if supervised:
            _stop_after(sys.stdin.read)
        startup.compile_kernels()
        self.stdout.write(f"The worker is ready to take {workers} turns at once.")
        self.stdout.flush()
        worker.run(workers)


def _stop_after(wait: Callable[[], object]) -> None:
    threading.Thread(target=lambda: (wait(), worker.stop()), daemon=True).start()
