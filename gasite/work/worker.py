"""The Celery worker: threads that take turns, and a sweeper that sends them what is due."""

import logging
import math
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from celery.worker.consumer import Consumer
from django.db import InterfaceError, OperationalError, close_old_connections
from django.db.models.functions import Now

from gasite.celery import app
from gasite.prepared import Prepared
from gasite.visitors.meters import cpu_meter
from gasite.work import chores, disk, dispatch, turns
from gasite.work.models import LEASE, Job, Status, Task, Worker, due_tasks

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.05
BEAT_SECONDS = LEASE.total_seconds() / 4
RESTING_BEAT_SECONDS = LEASE.total_seconds() / 2
CHORE_SECONDS = 1
RESTING_CHORE_SECONDS = 15
HOUR_SECONDS = 3600


class Crew:
    """One worker's threads, and what they have in hand.

    It rests while no job is running. If it `is_woken` for new work, it need not keep looking for any.
    """

    def __init__(self, threads: int, *, is_woken: bool = False) -> None:
        self.name, self.threads, self.is_woken = f"{socket.gethostname()}:{os.getpid()}", threads, is_woken
        self.in_hand: set[Task] = set()
        self.queued: list[int] = []  # tasks that this worker has sent and nobody has claimed yet
        self.sweep_now, self.stirred = threading.Event(), threading.Event()
        self.slots, self.lock = threading.Semaphore(threads), threading.Lock()

    def run(self) -> None:
        self.celery_task = app.task(self.take_turn, name="gasite.take_turn", typing=False)  # it miscounts `self`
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
        threading.Thread(target=self._do_chores, name="chores", daemon=True).start()
        controller.start()

    def wake(self) -> None:
        self.sweep_now.set()
        self.stirred.set()

    def stop(self) -> NoReturn:
        """Give back the tasks in hand and exit at once. A turn is too short to be worth waiting for."""
        try:
            for task in self.in_hand.copy():
                turns.held(task).release(attempts=0)
            dispatch.unclaimed(self.queued).release()
            Worker.objects.filter(name=self.name).delete()
        finally:
            os._exit(0)

    def take_turn(self, task_id: int, ticket: int, is_retry: bool) -> None:
        # A task that crashes the whole worker would get its neighbours blamed too, so retries run alone.
        with self._taking_slots(self.threads if is_retry else 1), _surviving_outages():
            if task := turns.claim(task_id, ticket):
                self.in_hand.add(task)
                self.wake()
                try:
                    turns.take_turn(task)
                finally:
                    self.in_hand.discard(task)
                    self.sweep_now.set()

    @contextmanager
    def _taking_slots(self, slots: int) -> Iterator[None]:
        with self.lock:
            for _ in range(slots):
                self.slots.acquire()
        try:
            yield
        finally:
            self.slots.release(slots)

    def _sweep(self) -> NoReturn:
        running_jobs = Prepared.of(Job.objects.filter(status=Status.RUNNING).values("pk")[:1])
        beaten_at, resting = -math.inf, False
        while True:
            until_next_beat = beaten_at + RESTING_BEAT_SECONDS - time.monotonic()
            self.sweep_now.wait(until_next_beat if resting and self.is_woken else SWEEP_SECONDS)
            self.sweep_now.clear()
            try:
                resting = not running_jobs.rows()
                if (now := time.monotonic()) >= beaten_at + (RESTING_BEAT_SECONDS if resting else BEAT_SECONDS):
                    beaten_at = now
                    self._beat()
                if not resting:
                    self.stirred.set()
                    if due_tasks().rows():
                        self._send_due()
            except Exception as error:
                log.warning("Can't hand out work, and will try again: %s", error)
                time.sleep(1)
                close_old_connections()

    def _do_chores(self) -> NoReturn:
        """They fall to the living worker whose name comes first."""
        hourly_at = 0.0
        while True:
            time.sleep(CHORE_SECONDS)
            try:
                if not Worker.objects.alive().filter(name__lt=self.name).exists():
                    chores.every_second()
                    if (now := time.monotonic()) > hourly_at:
                        hourly_at = now + HOUR_SECONDS
                        chores.every_hour()
            except Exception as error:
                log.warning("Can't tidy up, and will try again: %s", error)
                close_old_connections()
            self.stirred.wait(RESTING_CHORE_SECONDS)
            self.stirred.clear()

    def _beat(self) -> None:
        disk.SPARE_FOR_PAUSING.give_up_if_needed()
        for task in self.in_hand.copy():
            turns.held(task).lease()
        pulse = {"threads": self.threads, "busy": len(self.in_hand), "seen_at": Now()}
        if not Worker.objects.filter(name=self.name).update(**pulse):
            Worker.objects.create(name=self.name, **pulse)
        cpu_meter.settle()

    def _send_due(self) -> None:
        self.queued = list(filter(dispatch.is_unclaimed, self.queued))
        while len(self.queued) < self.threads and (message := dispatch.next_task()):
            self.queued.append(message.task_id)
            self.celery_task.delay(*message)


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
