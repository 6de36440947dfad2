"""Process files, read and written a generation at a time."""

import base64
import binascii
import json
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import IO, Any, NamedTuple

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from evolution.best import MAX_CONTENDERS
from evolution.engine import Generation
from evolution.errors import InputError, explain
from evolution.plan import Plan
from evolution.problem import AnyProblem
from evolution.storage import formats
from evolution.storage.audit import audited
from evolution.storage.function_files import with_bounds
from evolution.storage.limits import MAX_NAME_LENGTH, check_changes, check_size
from evolution.storage.saved import SavedGeneration, read_contenders
from evolution.storage.version1 import converted

SLICE_BYTES = 3 * 2**16  # a multiple of three, so that slices in base 64 join up


class _Outline(BaseModel):
    name: str = Field("", max_length=MAX_NAME_LENGTH)
    history: list[Any]


class _Entry(BaseModel):
    generation: NonNegativeInt
    contenders: list[dict[str, Any]] = Field(max_length=MAX_CONTENDERS)


class Head(NamedTuple):
    """What a process file says besides its history."""

    name: str
    plan: Plan
    version: int

    def checked(
        self, unchecked: Iterable[SavedGeneration], previous: Generation | None = None
    ) -> Iterator[SavedGeneration]:
        """Generations from this file, fit to be stored. Every generation from any file passes through here."""
        if self.version == 1:
            unchecked = converted(unchecked, previous)
        return audited(self.plan, unchecked, previous)


class ProcessReader(NamedTuple):
    """A process file whose head has been read. The file must stay open while its generations are."""

    head: Head
    file: IO[bytes]
    limited: bool  # to what the site accepts

    def generations(self) -> Iterator[SavedGeneration]:
        return self.head.checked(self.unchecked_generations())

    def unchecked_generations(self) -> Iterator[SavedGeneration]:
        """As the file has them. This is quick, because nothing is unpacked."""
        size = 0
        for saved in map(_unchecked, formats.read_history(self.file, limited=self.limited)):
            if self.limited:
                check_size(size := size + saved.size(self.head.plan))
            yield saved


class ProcessFile(NamedTuple):
    name: str
    plan: Plan
    generations: list[SavedGeneration]

    @property
    def latest(self) -> Generation | None:
        return self.generations[-1].load(self.plan) if self.generations else None


def open_process(file: IO[bytes], own: AnyProblem | None = None) -> ProcessReader:
    """A process file of any length. `own` is a problem that it may name besides the shipped ones."""
    outline = formats.read_outline(file, limited=False, enough=formats.PROCESS_KEYS)
    return ProcessReader(read_head(outline, file, own), file, limited=False)


def read_process(text: bytes, own: AnyProblem | None = None) -> ProcessFile:
    """A whole process file in memory, checked from end to end."""
    reader = open_process(BytesIO(text), own)
    return ProcessFile(reader.head.name, reader.head.plan, list(reader.generations()))


def read_head(
    outline: dict[str, Any], file: IO[bytes], own: AnyProblem | None = None, *, limited: bool = False
) -> Head:
    if outline.get("format") != formats.PROCESS_FORMAT:
        hint = " It looks like a single strategy." if "genes" in outline else ""
        raise InputError(f"This is not an Evolution Lab process file.{hint}")
    formats.check_version(outline.get("version"), formats.PROCESS_VERSION)
    formats.check_text(outline.get("name"))
    if limited:
        check_changes(outline.get("changes"))
    outline = with_bounds(outline, file, own, limited=limited)
    try:
        plan = Plan.from_json(outline, own)
        formats.check_text(plan.to_json())
        return Head(_Outline.model_validate(outline).name, plan, int(outline["version"]))
    except ValidationError as error:
        raise InputError(f"The file is damaged. {explain(error)}") from None
    except InputError as error:
        raise InputError(f"This file's settings can't be used. {error}") from None


def _unchecked(data: dict[str, Any]) -> SavedGeneration:
    try:
        entry = _Entry.model_validate(data)
    except ValidationError as error:
        raise InputError(f"The file's history is damaged. {explain(error)}") from None
    try:
        arrays = binascii.a2b_base64(data.pop("arrays", None))
    except (TypeError, ValueError):
        raise InputError(f"Generation {entry.generation} in this file has no arrays in base 64.") from None
    return SavedGeneration({"generation": entry.generation}, entry.contenders, arrays)


def write_process(plan: Plan, generations: Iterable[SavedGeneration], name: str = "") -> Iterator[str]:
    """The text of a process file, in short parts. It is valid JSON only once the last has been written."""
    head = {"format": formats.PROCESS_FORMAT, "version": formats.PROCESS_VERSION, "name": name, **plan.to_json()}
    yield _unclosed(head) + ', "history": ['
    last = None
    for saved in generations:
        yield (",\n" if last else "\n") + _unclosed(saved.summary | {"contenders": saved.contenders}) + ', "arrays": "'
        for first in range(0, len(saved.arrays), SLICE_BYTES):
            yield base64.b64encode(saved.arrays[first : first + SLICE_BYTES]).decode()
        yield '"}'
        last = saved
    best = last and plan.strategy(last.summary["generation"], read_contenders(last.contenders)[0].genes).to_json()
    yield f'\n], "best": {json.dumps(best)}}}\n'


def _unclosed(data: dict[str, Any]) -> str:
    return json.dumps(data).removesuffix("}")
