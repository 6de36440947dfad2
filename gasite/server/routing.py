"""What Granian calls for each request. It runs no view, so nothing that a view does can hold it up."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from django.urls import Resolver404, resolve
from granian.rsgi import RSGIProtocolClosed, RSGIReadError, Scope

from gasite.pages.static_files import FOR_GOOD, encoding_for
from gasite.server.messages import Answer, Question
from gasite.server.pacing import Pacer
from gasite.server.pools import NoAnswerError, Pool, Reply
from gasite.server.receiving import SILENCE_SECONDS, RefusedError, receive

PLAIN_TEXT = [("Content-Type", "text/plain; charset=utf-8")]
WAKE_SECONDS = 0.1


class Router:
    def __init__(self, pages: Pool, heavy: Pool, wake_workers: Callable[[], None]) -> None:
        self.pages, self.heavy, self.wake_workers = pages, heavy, wake_workers
        self.pacer = Pacer()
        self.static_files: dict[tuple[str, ...], Answer] = {}

    async def __call__(self, scope: Scope, protocol: Any) -> None:
        with suppress(RSGIProtocolClosed, RSGIReadError), ExitStack() as cleanup:  # the browser may leave at any time
            try:
                question = await receive(scope, protocol, cleanup)
                if scope.method == "POST" and is_heavy(question.environ["PATH_INFO"]):
                    cleanup.callback(asyncio.create_task(self._keep_waking_workers()).cancel)
                await self._answer(question, protocol)
            except RefusedError as refusal:
                status, reason = refusal.args
                protocol.write_str(status, [*PLAIN_TEXT, ("Connection", "close")], reason)
            except NoAnswerError:
                protocol.write_str(HTTPStatus.INTERNAL_SERVER_ERROR, PLAIN_TEXT, "Something went wrong on the server.")

    async def _keep_waking_workers(self) -> None:
        """A long request may make a job and wait for it, as a script's import does."""
        while True:
            await asyncio.sleep(WAKE_SECONDS)
            self.wake_workers()

    async def _answer(self, question: Question, protocol: Any) -> None:
        environ = question.environ
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        file = (environ["wsgi.url_scheme"], method, path, encoding_for(environ))
        if kept := self.static_files.get(file):
            protocol.write_bytes(kept.status, kept.headers, kept.body)
            return
        async with (self.heavy if is_heavy(path) else self.pages).reply_to(question) as reply:
            answer = reply.answer
            is_poll = "HTTP_POLL" in environ
            if ("Cache-Control", FOR_GOOD) in answer.headers:
                self.static_files[file] = answer
            elif is_poll:
                answer.headers.append(self.pacer.header_after(environ, answer))
            if method == "POST" or not is_poll:
                self.wake_workers()
            if answer.body is not None or method == "HEAD":
                protocol.write_bytes(answer.status, answer.headers, answer.body or b"")
            else:
                await _send_download(reply, protocol.writer(answer.status, answer.headers))


async def _send_download(reply: Reply, writer: Any) -> None:
    """Each part is made only when the browser has taken the one before."""
    try:
        while part := await reply.next_part():
            async with asyncio.timeout(SILENCE_SECONDS):
                await writer.write_bytes(part)
    except (NoAnswerError, TimeoutError):
        writer.abort()  # so that the browser doesn't take what it has for the whole


@lru_cache(maxsize=1024)
def is_heavy(path: str) -> bool:
    try:
        return getattr(resolve(path).func, "heavy", False)
    except Resolver404:
        return False
