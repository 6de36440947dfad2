"""Writing a file so that it is never left half written."""

import os
from collections.abc import Iterable
from pathlib import Path

from evolution.errors import InputError


def replace_file(path: Path, text: Iterable[str]) -> None:
    """Write beside the file and swap at the end, so that a failure leaves an older file whole."""
    target = path.resolve()
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise InputError(f"Can't save to {path}: it must be a file in a folder that exists.")
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(text)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
