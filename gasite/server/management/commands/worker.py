import argparse
import signal
import socket
import threading
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from evolution.trials import CORES
from gasite.server import startup
from gasite.server.plugins import try_plugins
from gasite.server.supervised import READY, Pipes, lower_priority
from gasite.work.models import Worker
from gasite.work.worker import Crew

# Pages come first, but only just. Or in a rush, every start would be taken before any had a first generation.
NICENESS = 2


class Command(BaseCommand):
    help = "Run a Celery worker for the database in GASITE_DATABASE_URL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--workers", type=startup.worker_count, default=CORES, help="turns at once (default: one per core)"
        )
        parser.add_argument("--check", action="store_true", help="only see whether a worker is alive on this host")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, workers: int, supervised: bool, **options: Any) -> None:
        if options["check"]:
            if not Worker.objects.alive().filter(name__startswith=f"{socket.gethostname()}:").exists():
                raise CommandError("No worker is alive on this host.")
            return
        if workers == 0:
            raise CommandError("A worker needs --workers 1 or more.")
        pipes = Pipes() if supervised else None
        lower_priority(NICENESS)
        crew, asked_to_stop = Crew(workers, is_woken=supervised), threading.Event()
        for number in [signal.SIGTERM] if supervised else [signal.SIGTERM, signal.SIGINT]:
            signal.signal(number, lambda *_: asked_to_stop.set())
        _stop_after(asked_to_stop.wait, crew)
        startup.compile_kernels(quietly=supervised)
        try_plugins(quietly=supervised)  # `serve` has reported on them
        if pipes:
            pipes.send(READY)
            _stop_after(lambda: _wake_until_closed(pipes, crew), crew)
        else:
            self.stdout.write(f"The worker is ready to take {workers} turns at once.")
            self.stdout.flush()
        crew.run()


def _wake_until_closed(pipes: Pipes, crew: Crew) -> None:
    """`serve` writes after each request that may have made work."""
    while pipes.incoming.read1():
        crew.wake()


def _stop_after(wait: Callable[[], object], crew: Crew) -> None:
    threading.Thread(target=lambda: (wait(), crew.stop()), daemon=True).start()
