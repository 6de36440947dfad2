"""Array types, and the compact form in which arrays are stored."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evolution.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Arrays = dict[str, NDArray[Any]]

MAX_UNPACKED_BYTES = 64 * 2**20


def pack(arrays: Mapping[str, Any]) -> bytes:
    """Named arrays as the bytes of an .npz file. `np.savez_compressed` would spend longer on it than evolution does."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as entry:
                np.save(entry, array, allow_pickle=False)
    return file.getvalue()


def unpack(data: bytes | memoryview, names: Iterable[str] | None = None) -> Arrays:
    """All of the arrays, or those of `names` that are there."""
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data)) as file:
            if sum(entry.file_size for entry in file.zip.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("they are larger than any generation")
            return {name: np.asarray(file[name]) for name in names or file if name in file}
    except Exception as error:  # zipfile and NumPy's header parser raise a dozen kinds between them
        raise InputError(f"Its arrays are damaged: {error}.") from error
