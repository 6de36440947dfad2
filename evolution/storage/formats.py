"""What process files and strategy files have in common."""

from collections import deque
from collections.abc import Iterator
from typing import IO, Any

from evolution.errors import InputError
from evolution.settings import MAX_GENERATIONS
from evolution.storage.json_stream import JsonStream
from evolution.typed_values import UNSTORABLE

PROCESS_FORMAT = "evolution-lab-process"
STRATEGY_FORMAT = "evolution-lab-strategy"
PROCESS_VERSION = 2
STRATEGY_VERSION = 1

PROCESS_KEYS = {"format", "version", "name", "problem", "preset", "seed", "settings", "changes"}


def read_outline(file: IO[bytes], *, limited: bool, enough: set[str] | None = None) -> dict[str, Any]:
    """A file's object, with an empty list for its history. Reading ends at the history if `enough` keys came before."""
    stream, outline = JsonStream(file, limited=limited), dict[str, Any]()
    if not stream.at_object:
        raise InputError("This is neither an Evolution Lab process nor a strategy: each is a JSON object.")
    for key in stream.keys():  # noqa: SIM118
        if key == "history" and stream.at_list:
            outline[key] = []
            if enough and enough <= outline.keys() and outline["format"] == PROCESS_FORMAT:
                break
            deque(_entries(stream), maxlen=0)
        else:
            outline[key] = stream.value()
    return outline


def read_history(file: IO[bytes], *, limited: bool) -> Iterator[Any]:
    """The entries of a file's history. It ends without an error only if the whole file is valid JSON."""
    stream = JsonStream(file, limited=limited)
    for key in stream.keys():  # noqa: SIM118
        if key == "history" and stream.at_list:
            yield from _entries(stream)
        else:
            stream.value()


def _entries(stream: JsonStream) -> Iterator[Any]:
    for number, entry in enumerate(stream.items()):
        if number == MAX_GENERATIONS:
            raise InputError(f"A process can have at most {MAX_GENERATIONS:,} generations.")
        if not isinstance(entry, dict) or "generation" not in entry:
            raise InputError(f"The file is damaged. Entry {number} of its history is not a generation.")
        yield entry


def check_text(data: Any) -> None:
    """JSON can spell characters that no database stores and no page shows."""
    if isinstance(data, str) and UNSTORABLE.search(data):
        raise InputError(f"The text {data!a:.40} holds a damaged character.")
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        check_text(each)


def check_version(version: Any, latest: int) -> None:
    if version not in range(1, latest + 1):
        newer = isinstance(version, int) and version > latest
        advice = "It was saved by a newer Evolution Lab: upgrade to open it." if newer else "The file is damaged."
        raise InputError(f"This file's version is {version!r:.20}, and the latest is {latest}. {advice}")
