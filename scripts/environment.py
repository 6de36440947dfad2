"""The checkout's own Python environment, in .venv. This file needs only the standard library."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(*requirements: str) -> None:
    """Install these files' pins, unless they are unchanged since last time."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Evolution Lab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if not (FOLDER / "made").exists() or not PYTHON.exists():
        venv.create(FOLDER, clear=True, with_pip=True, symlinks=os.name != "nt")
        (FOLDER / "made").touch()
    for name in requirements:
        pins, installed = (ROOT / name).read_bytes(), FOLDER / name
        if not installed.exists() or installed.read_bytes() != pins:
            print(f"Installing {name} into .venv. This takes a minute or so, once.", file=sys.stderr)
            options = ["--quiet", "--disable-pip-version-check"]
            if subprocess.call([PYTHON, "-m", "pip", "install", *options, "-r", ROOT / name]):
                sys.exit("Installing failed; pip's reason is above.")
            installed.write_bytes(pins)


def become(*arguments: str) -> NoReturn:
    """Replace this program with the environment's Python, so that Ctrl-C reaches it directly."""
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [str(PYTHON), *arguments])
