"""Numbers and settings as people read them, on pages and in the terminal."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from evolution.number_text import DIGITS, readable
from evolution.rewards import PLAIN_SCORE
from evolution.settings import Settings
from evolution.strategy import Strategy
from evolution.trials import Record

MOST_DIGITS = 7  # scores that agree this far are a tie


class ShownAsCode(str):
    """A script among the settings, which pages show as Python."""


class Ranked(NamedTuple):
    rank: int
    text: str


def digits_apart(scores: Iterable[float]) -> int:
    """The fewest digits with which `readable` tells the scores apart: `{{ score|readable:digits }}` in a template."""
    different = set(scores)
    # The first of equals wins.
    return max(range(DIGITS, MOST_DIGITS + 1), key=lambda digits: len({readable(each, digits) for each in different}))


def ranked(scores: Sequence[float], higher_is_better: bool = True) -> list[Ranked]:
    """Each score's rank and text, in the order given. Scores share a rank exactly when they read the same."""
    digits = digits_apart(scores)
    ranks: dict[str, int] = {}
    for rank, score in enumerate(sorted(scores, reverse=higher_is_better), 1):
        ranks.setdefault(readable(score, digits), rank)
    return [Ranked(ranks[text], text) for text in (readable(score, digits) for score in scores)]


def with_minus(number: str) -> str:
    """A true minus sign in front. One in an exponent stays a hyphen."""
    return re.sub("^-", "−", number)


def spoken(name: str) -> str:
    return name.replace("_", " ")


def rough_duration(seconds: float) -> str:
    for unit, length in [("day", 86_400), ("hour", 3_600), ("minute", 60)]:
        if seconds >= 1.5 * length:
            return f"{round(seconds / length):,} {unit}s"
    return f"{round(seconds)} seconds" if seconds >= 1.5 else "a second"


def reward_in_words(strategy: Strategy, record: Record) -> str:
    plain = strategy.behind_reward(record).get(PLAIN_SCORE)
    return f"The reward is {strategy.settings.reward}. The plain score is {readable(plain)} {strategy.plain_unit}."


def in_effect(settings: Settings) -> list[tuple[str, str]]:
    """`in_words`, without the settings that the other choices leave idle."""
    return [words for (name, _), words in zip(settings, in_words(settings), strict=True) if settings.has_effect(name)]


def in_words(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each setting's label and value."""
    for name, value in settings.model_dump(mode="json").items():
        if options := settings.options(name):
            value = ", ".join(options[each] for each in (value if isinstance(value, list) else [value]))
        elif name == settings.script_name:
            value = ShownAsCode(value)
        elif named := settings.limits(name)["named"]:
            value = named[value] if isinstance(value, str) else "Your own"
        elif isinstance(value, int | float) and not isinstance(value, bool):
            value = f"{value:,.12g}"
        elif name in settings.unwritten:
            value = "none"
        yield type(settings).model_fields[name].title or name, value if isinstance(value, str) else json.dumps(value)
