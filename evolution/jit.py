"""The project's numba decorators. Import this module only from kernels: importing numba takes a while."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath, so that results are the same on every processor.
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        dispatcher._cache = FolderCache(function)
    return cast(Function, dispatcher)


def inline(function: Function) -> Function:
    """Compile a helper into the kernels that call it. Python can't call it, which shortens the compile."""
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function))


class FolderCache(FunctionCache):
    """numba's cache watches only a kernel's own file. This one watches every module beside it too."""

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(self._py_func)).parent

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        """numba would first load its whole compiler, which takes longer than many commands' work."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            if (compiled := self._load_overload(signature, target_context)) is not None:
                return compiled
        _explain_the_wait(self.folder.name)
        return None

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        modules = [Path(__file__), *sorted(self.folder.glob("*.py"))]
        fingerprint = hashlib.sha256(b"".join(module.read_bytes() for module in modules)).hexdigest()
        return (*super()._index_key(signature, codegen), fingerprint)


@cache
def _explain_the_wait(name: str) -> None:
    print(f"Compiling {name}. This takes some seconds, and only the first time.", file=sys.stderr, flush=True)
