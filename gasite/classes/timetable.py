"""Fitting lessons into a fifty-minute class."""

from typing import NamedTuple

from gasite.lessons.catalogue import lessons
from gasite.lessons.lesson import Lesson

MINUTES = 50
JOINING = 4
DISCUSSION = 3  # after each lesson
CLOSING = 4
SHORTEST_CONTEST = 8
MOST_LESSONS = 3


class Slot(NamedTuple):
    start: int
    end: int
    activity: str
    lesson: Lesson | None = None


def first_course() -> list[Lesson]:
    """The opening lesson, and those that explain the two settings that a contest leaves to students."""
    needed = {"pool_size", "mutation_rate"}
    return [each for each in lessons() if each.number == 1 or needed & set(each.about.settings)][:MOST_LESSONS]


def timetable(chosen: list[Lesson]) -> list[Slot]:
    """A contest takes the time that the lessons leave, if that is enough for one."""
    parts: list[tuple[int, str, Lesson | None]] = [(JOINING, "joining", None)]
    parts += [(each.about.minutes + DISCUSSION, "lesson", each) for each in chosen]
    spare = MINUTES - CLOSING - sum(minutes for minutes, *_ in parts)
    if spare >= SHORTEST_CONTEST:
        parts += [(spare, "contest", None), (CLOSING, "closing", None)]
    else:
        parts += [(CLOSING + max(0, spare), "closing", None)]
    slots, now = [], 0
    for minutes, activity, lesson in parts:
        slots.append(Slot(now, now := now + minutes, activity, lesson))
    return slots
