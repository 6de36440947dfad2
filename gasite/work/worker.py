"""The Celery worker: threads that take turns, and a sweeper that sends them what is due."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from celery.worker.consumer import Consumer
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.db.models.functions import Now

from gasite.celery import app
from gasite.visitors.meters import cpu_meter
from gasite.visitors.retention import delete_expired
from gasite.work import dispatch, turns
from gasite.work.models import LEASE, Piece, Worker

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.05
BEAT_SECONDS = LEASE.total_seconds() / 4
TIDY_SECONDS = 3600


class Crew:
    """One worker's threads, and what they have in hand."""

    def __init__(self, threads: int) -> None:
        self.name, self.threads = f"{socket.gethostname()}:{os.getpid()}", threads
        self.in_hand: set[Piece] = set()
        self.queued: list[int] = []  # pieces that this worker has sent and nobody has claimed yet
        self.sweep_now = threading.Event()
        self.seats, self.door = threading.Semaphore(threads), threading.Lock()

    def run(self) -> None:
        self.task = app.task(self.take_turn, name="gasite.take_turn", typing=False)  # it miscounts `self`
        # Only the threads pool shares the embedded broker's memory. Kernels release the GIL, so it uses every core.
        controller = app.WorkController(
            hostname=self.name,
            pool_cls="threads",
            concurrency=self.threads,
            consumer_cls=EagerToReconnect,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        threading.Thread(target=self._sweep, name="sweeper", daemon=True).start()
        controller.start()

    def stop(self) -> NoReturn:
        """Give back the pieces in hand and exit at once. A turn is too short to be worth waiting for."""
        try:
            for piece in self.in_hand.copy():
                turns.held(piece).release(attempts=0)
            dispatch.unclaimed(self.queued).release()
            Worker.objects.filter(name=self.name).delete()
        finally:
            os._exit(0)

    def take_turn(self, piece_id: int, ticket: int, is_retry: bool) -> None:
        # A piece that crashes the whole worker would get its neighbours blamed too, so retries run alone.
        with self._seated(self.threads if is_retry else 1), _surviving_outages():
            if piece := turns.claim(piece_id, ticket):
                self.in_hand.add(piece)
                self.sweep_now.set()
                try:
                    turns.take_turn(piece)
                finally:
                    self.in_hand.discard(piece)
                    self.sweep_now.set()

    @contextmanager
    def _seated(self, seats: int) -> Iterator[None]:
        with self.door:
            for _ in range(seats):
                self.seats.acquire()
        try:
            yield
        finally:
            self.seats.release(seats)

    def _sweep(self) -> NoReturn:
        beat_at = tidy_at = 0.0
        while True:
            self.sweep_now.wait(SWEEP_SECONDS)
            self.sweep_now.clear()
            try:
                if (now := time.monotonic()) > beat_at:
                    beat_at = now + BEAT_SECONDS
                    self._beat()
                self._send_due()
                if now > tidy_at:
                    tidy_at = now + TIDY_SECONDS
                    threading.Thread(target=_tidy, daemon=True).start()
            except Exception as error:
                log.warning("Can't hand out work, and will try again: %s", error)
                time.sleep(1)
                close_old_connections()

    def _beat(self) -> None:
        for piece in self.in_hand.copy():
            turns.held(piece).lease()
        pulse = {"threads": self.threads, "busy": len(self.in_hand), "seen_at": Now()}
        if not Worker.objects.filter(name=self.name).update(**pulse):
            Worker.objects.create(name=self.name, **pulse)
        cpu_meter.settle()

    def _send_due(self) -> None:
        if Piece.objects.due().exists():
            self.queued = list(dispatch.unclaimed(self.queued).values_list("pk", flat=True))
            while len(self.queued) < self.threads and (message := dispatch.next_piece()):
                self.queued.append(message.piece_id)
                self.task.delay(*message)


class EagerToReconnect(Consumer):
    """Celery waits ever longer between tries, so work would idle for up to 30 s after a broker came back."""

    def ensure_connected(self, broker: Any) -> Any:
        def report(error: Exception, interval: float) -> None:
            log.warning("Can't reach the broker, and will try again: %s", error)

        return super().ensure_connected(broker.ensure_connection(report, interval_start=2, interval_step=0))


@contextmanager
def _surviving_outages() -> Iterator[None]:
    close_old_connections()
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        log.warning("The database failed during a turn, which will be taken again: %s", error)


def _tidy() -> None:
    with _surviving_outages():
        delete_expired()
        Worker.objects.long_gone().delete()
    connection.close()
