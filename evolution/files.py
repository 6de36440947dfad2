"""Process files and strategy files."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from evolution.engine import Generation
from evolution.errors import EvolutionError, InputError, explain
from evolution.plan import Plan
from evolution.saved import SavedGeneration, check_contents, read_contenders
from evolution.settings import MAX_GENERATIONS, suggest
from evolution.strategy import Strategy, shipped_strategies

FORMAT = "evolution-lab-process"
STRATEGY_FORMAT = "evolution-lab-strategy"
VERSION = 1
MAX_NAME_LENGTH = 80


class _GenerationEntry(BaseModel):
    generation: int
    contenders: list[dict[str, Any]]
    arrays: Base64Bytes


class _Contents(BaseModel):
    name: str = Field("", max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")
    history: list[_GenerationEntry] = Field(max_length=MAX_GENERATIONS)


class ProcessFile(NamedTuple):
    name: str
    plan: Plan
    generations: list[SavedGeneration]

    @property
    def latest(self) -> Generation | None:
        return self.generations[-1].load(self.plan) if self.generations else None


def write_process(plan: Plan, generations: Iterable[SavedGeneration], name: str = "") -> Iterator[str]:
    """The text of a process file, a generation at a time, so that no history is too long to write."""
    head = {"format": FORMAT, "version": VERSION, "name": name, **plan.to_json()}
    yield json.dumps(head).removesuffix("}") + ', "history": ['
    last = None
    for saved in generations:
        entry = saved.summary | {"contenders": saved.contenders, "arrays": base64.b64encode(saved.arrays).decode()}
        yield (",\n" if last else "\n") + json.dumps(entry)
        last = saved
    best = last and plan.strategy(last.summary["generation"], read_contenders(last.contenders)[0].genes).to_json()
    yield f'\n], "best": {json.dumps(best)}}}\n'


def read_process(text: bytes) -> ProcessFile:
    """A process file, checked from end to end."""
    data = read_json(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        hint = " It looks like a single strategy." if isinstance(data, dict) and "genes" in data else ""
        raise InputError(f"This is not an Evolution Lab process file.{hint}")
    _check_version(data.get("version"))
    plan = Plan.from_json(data)
    try:
        contents = _Contents.model_validate(data)
    except ValidationError as error:
        raise InputError(f"The file is damaged. {explain(error)}") from None
    return ProcessFile(contents.name, plan, [_read_entry(plan, *each) for each in enumerate(contents.history)])


def _read_entry(plan: Plan, number: int, entry: _GenerationEntry) -> SavedGeneration:
    try:
        if entry.generation != number:
            raise InputError(f"The history has generation {entry.generation} in its place.")
        saved = SavedGeneration({"generation": number}, entry.contenders, entry.arrays)
        generation = saved.load(plan)
        check_contents(generation)
        return saved._replace(summary=generation.population.summary())
    except EvolutionError as error:
        raise InputError(f"Generation {number} in this file can't be read. {error}") from None


def write_strategy(strategy: Strategy) -> str:
    return json.dumps({"format": STRATEGY_FORMAT, "version": VERSION, **strategy.to_json()}, indent=2) + "\n"


def read_strategy(text: bytes | str, overrides: Mapping[str, Any] | None = None) -> Strategy:
    """A strategy file, or the best strategy of a process file or of the output of `evolve --json`."""
    data = read_json(text)
    if isinstance(data, dict):
        _check_version(data.get("version", VERSION))
    return Strategy.from_json(data.get("best", data) if isinstance(data, dict) else data, overrides)


def find_strategy(name_or_path: str, overrides: Mapping[str, Any] | None = None) -> Strategy:
    if Path(name_or_path).is_file():
        return read_strategy(Path(name_or_path).read_bytes(), overrides)
    shipped = shipped_strategies()
    if name_or_path.lower() not in shipped:
        raise InputError(f"{name_or_path!r} is neither a file nor a shipped strategy. {suggest(name_or_path, shipped)}")
    return Strategy.from_json(shipped[name_or_path.lower()].to_json(), overrides)


def read_json(text: bytes | str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid JSON; it may be cut short or damaged ({error}).") from None


def _check_version(version: Any) -> None:
    if version != VERSION:
        newer = isinstance(version, int) and version > VERSION
        advice = "It was saved by a newer Evolution Lab: upgrade to open it." if newer else "The file is damaged."
        raise InputError(f"This file's version is {version!r:.20}, not {VERSION}. {advice}")
