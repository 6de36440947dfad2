"""The private folder that holds the database, the secret key and caches."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The key in this folder, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        # Of two programs that start together, one wins the link, and neither reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
