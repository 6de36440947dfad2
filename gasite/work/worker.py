"""The Celery worker: threads that take turns, and a sweeper that sends them what is due."""

import logging
import os
import threading
import time
from typing import NoReturn

from django.db import close_old_connections

from gasite.celery import app
from gasite.work import dispatch, turns
from gasite.work.models import LEASE, Piece

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.05

_in_hand: set[Piece] = set()
_sweep_now = threading.Event()


@app.task(name="gasite.take_turn")
def take_turn(piece_id: int, ticket: int) -> None:
    close_old_connections()
    if piece := turns.claim(piece_id, ticket):
        _in_hand.add(piece)
        _sweep_now.set()
        try:
            turns.take_turn(piece)
        finally:
            _in_hand.discard(piece)
            _sweep_now.set()


def run(threads: int) -> None:
    # Only the threads pool shares the embedded broker's memory. Kernels release the GIL, so it uses every core.
    controller = app.WorkController(
        pool_cls="threads", concurrency=threads, without_mingle=True, without_gossip=True, without_heartbeat=True
    )
    threading.Thread(target=_sweep, args=[threads], name="sweeper", daemon=True).start()
    controller.start()


def stop() -> NoReturn:
    """Give back the pieces in hand and exit at once. A turn is too short to be worth waiting for."""
    try:
        for piece in _in_hand.copy():
            turns.held(piece).release(attempts=0)
        Piece.objects.filter(state=Piece.State.SENT).release()
    finally:
        os._exit(0)


def _sweep(threads: int) -> NoReturn:
    renew_at = 0.0
    while True:
        _sweep_now.wait(SWEEP_SECONDS)
        _sweep_now.clear()
        try:
            if time.monotonic() > renew_at:
                renew_at = time.monotonic() + LEASE.total_seconds() / 4
                for piece in _in_hand.copy():
                    turns.held(piece).lease()
            _send_due(threads)
        except Exception as error:
            log.warning("Can't hand out work, and will try again: %s", error)
            time.sleep(1)
            close_old_connections()


def _send_due(threads: int) -> None:
    if Piece.objects.due().exists():
        for _ in range(dispatch.room_in_queue(threads)):
            if not (message := dispatch.next_piece()):
                return
            take_turn.delay(*message)
