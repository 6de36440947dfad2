"""Web programs, and the line of requests that wait for them."""

import asyncio
import itertools
import pickle
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any, NamedTuple

from gasite.server.answering import THREADS
from gasite.server.messages import HEAD, Answer, Close, Failure, NextPart, Question, encode
from gasite.server.supervisor import Program

PLACES = 2  # requests at once in a program: one computes while the other waits for the database or the pipe
SLOW_SECONDS = 0.1  # a request that takes longer goes on, but gives up its place
LATE_SECONDS = 0.1
LATE_TO_GROW = 10  # requests in a row that wait that long for a place

_numbers = itertools.count()


class NoAnswerError(Exception):
    """The web program failed or died, and has logged why."""


class WebProgram(Program):
    def __init__(self, *arguments: str) -> None:
        super().__init__("web program", "web", *arguments)
        self.awaited: dict[int, asyncio.Future[Any]] = {}

    async def ask(self, number: int, message: Question | NextPart | Close) -> Any:
        await self.ready.wait()
        replied = self.awaited[number] = asyncio.get_running_loop().create_future()
        self.write(encode(number, message))
        if isinstance(reply := await asyncio.shield(replied), Failure):
            raise NoAnswerError
        return reply

    async def listen(self, output: asyncio.StreamReader) -> None:
        with suppress(asyncio.IncompleteReadError):
            while True:
                number, length = HEAD.unpack(await output.readexactly(HEAD.size))
                reply = pickle.loads(await output.readexactly(length))
                self.awaited.pop(number).set_result(reply)
        while self.awaited:
            self.awaited.popitem()[1].set_result(Failure())


class Reply(NamedTuple):
    answer: Answer
    program: WebProgram
    number: int

    async def next_part(self) -> bytes:
        return await self.program.ask(self.number, NextPart())


class Pool:
    """It begins with one program, and starts the others when requests keep having to wait.

    Posts wait in a line of their own, and only a few at a time join the others. So a page isn't kept behind a whole
    room that has pressed Start.
    """

    def __init__(self, programs: list[WebProgram], *, posts_at_once: int) -> None:
        self.programs, self.posts_at_once = programs, posts_at_once
        self.places, self.places_for_posts, self.threads_for_posts = (asyncio.Semaphore(0) for _ in range(3))
        self._add_room_for_a_program()
        self.late = 0
        self.growing: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def reply_to(self, question: Question) -> AsyncIterator[Reply]:
        reply = await self._ask(question)
        try:
            yield reply
        finally:
            if reply.answer.body is None and reply.program.ready.is_set():
                with suppress(NoAnswerError):
                    await reply.program.ask(reply.number, Close())

    async def _ask(self, question: Question) -> Reply:
        arrived, is_post = time.monotonic(), question.environ["REQUEST_METHOD"] == "POST"
        if self.threads_for_posts.locked():
            self._start_growing()
        async with self.threads_for_posts if is_post else nullcontext():
            async with self.places_for_posts if is_post else nullcontext(), self.places:
                self._note_wait(time.monotonic() - arrived)
                program = min(self.programs, key=lambda each: (not each.ready.is_set(), len(each.awaited)))
                asking = asyncio.ensure_future(program.ask(number := next(_numbers), question))
                await asyncio.wait([asking], timeout=SLOW_SECONDS)
            return Reply(await asking, program, number)

    def _note_wait(self, seconds: float) -> None:
        self.late = self.late + 1 if seconds > LATE_SECONDS else 0
        if self.late >= LATE_TO_GROW:
            self._start_growing()

    def _start_growing(self) -> None:
        if not self.growing and self.programs[0].started:
            self.growing = asyncio.create_task(self._grow())

    async def _grow(self) -> None:
        if program := next((each for each in self.programs if not each.started), None):
            program.keep_alive()
            await program.ready.wait()
            self._add_room_for_a_program()
            self.late, self.growing = 0, None

    def _add_room_for_a_program(self) -> None:
        for room, more in [
            (self.places, PLACES),
            (self.places_for_posts, self.posts_at_once),
            (self.threads_for_posts, THREADS - PLACES),
        ]:
            for _ in range(more):
                room.release()
