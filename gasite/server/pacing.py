"""Slowing every page's polling as more pages poll. static/js/polling.js is the pages' side of it."""

import time
from collections import OrderedDict
from typing import NamedTuple

from gasite.pages.polls import UNHURRIED
from gasite.server.messages import Answer

SHARE_OF_A_CORE = 0.1  # that all polling together may take
LONGEST_REST_SECONDS = 5
GONE_SECONDS = 3 * LONGEST_REST_SECONDS  # a page that hasn't asked for this long no longer counts
NEWEST_WEIGHT = 0.02  # of a poll, in the running mean of their cost

# Whoever has just begun is waiting for a first result, so their rest is short, and lengthens with the time they stay.
FIRST_REST_SECONDS = 0.4
REST_PER_SECOND = 1 / 7


class Polling(NamedTuple):
    first: float
    latest: float


class Pacer:
    def __init__(self) -> None:
        self.pages: OrderedDict[int, Polling] = OrderedDict()  # the longest silent comes first
        self.mean_cpu_seconds = 0.0

    def header_after(self, environ: dict[str, str], answer: Answer) -> tuple[str, str]:
        page = hash((environ.get("HTTP_COOKIE"), environ["PATH_INFO"]))
        rest = self.rest_after(page, answer.cpu_seconds, time.monotonic(), hurried=UNHURRIED not in answer.headers)
        return "Poll-Rest", f"{1000 * rest:.0f}"

    def rest_after(self, page: int, cpu_seconds: float, now: float, *, hurried: bool = True) -> float:
        """The seconds for which a page should wait before it asks again."""
        while self.pages and next(iter(self.pages.values())).latest < now - GONE_SECONDS:
            self.pages.popitem(last=False)
        first = self.pages.pop(page, Polling(now, now)).first
        self.pages[page] = Polling(first, now)
        self.mean_cpu_seconds += NEWEST_WEIGHT * (cpu_seconds - self.mean_cpu_seconds)
        fair_rest = len(self.pages) * self.mean_cpu_seconds / SHARE_OF_A_CORE
        hurried_rest = max(FIRST_REST_SECONDS, REST_PER_SECOND * (now - first))
        return min(fair_rest, hurried_rest if hurried else fair_rest, LONGEST_REST_SECONDS)
