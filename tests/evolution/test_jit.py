import inspect
import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.cpu import CPUTargetOptions
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from evolution.jit import OPTIONS
from tests.support.site import ROOT

SHIFTED = (
    f"numba {numba.__version__} has changed a private part that evolution/jit.py or evolution/problems/tetris/lanes.py "
    "uses. Adapt them before raising numba's upper bound in pyproject.toml."
)
HELPER = "from evolution.jit import inline\n@inline\ndef helper():\n    return {}\n"
MAIN = """
from evolution.jit import kernel
from helper import helper
@kernel
def main():
    return helper()
print(main(), len(main.stats.cache_hits))
"""
EVERY_KERNEL = """
import sys
from evolution.problems import shipped_problems
from evolution.warm_up import warm_up
for problem in shipped_problems():
    warm_up(problem, replays=True)
print("numba.np.linalg" in sys.modules)
"""


def test_a_kernel_says_when_it_compiles_and_is_kept_until_a_module_beside_it_changes(tmp_path):
    def run(number):
        (tmp_path / "helper.py").write_text(HELPER.format(number))
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-B", tmp_path / "main.py"]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        return result.stdout.strip(), result.stderr.count("Compiling")

    (tmp_path / "main.py").write_text(MAIN)
    assert [run(1), run(1), run(2)] == [("1 0", 1), ("1 1", 0), ("2 0", 1)]


@pytest.mark.slow
def test_kernels_that_are_kept_run_without_numbas_compiler():
    command = [sys.executable, "-c", EVERY_KERNEL]
    for _ in range(2):  # the first may have to compile some
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "False"


@pytest.mark.parametrize(
    ("owner", "name", "parameters"),
    [
        (FunctionCache, "__init__", ["self", "py_func"]),
        (FunctionCache, "load_overload", ["self", "sig", "target_context"]),
        (FunctionCache, "_load_overload", ["self", "sig", "target_context"]),
        (FunctionCache, "_guard_against_spurious_io_errors", ["self"]),
        (rtsys, "initialize", ["ctx"]),
        (FunctionCache, "_index_key", ["self", "sig", "codegen"]),
        (cgutils, "get_or_insert_function", ["module", "fnty", "name"]),
        (cgutils, "alloca_once", ["builder", "ty", "size", "name", "zfill"]),
    ],
)
def test_numbas_private_functions_are_as_the_kernels_expect(owner, name, parameters):
    assert hasattr(owner, name), f"{name} is gone. {SHIFTED}"
    assert list(inspect.signature(getattr(owner, name)).parameters) == parameters, f"{name} has changed. {SHIFTED}"


def test_numba_keeps_its_cache_and_its_options_where_the_kernels_expect():
    def plain():
        return 1

    assert isinstance(getattr(numba.njit(cache=True)(plain), "_cache", None), FunctionCache), SHIFTED
    assert getattr(FunctionCache(plain), "_py_func", None) is plain, SHIFTED
    for option in ("forceinline", "no_cpython_wrapper", *OPTIONS):
        assert hasattr(CPUTargetOptions, option), f"The option {option} is gone. {SHIFTED}"


def test_numba_hands_an_intrinsic_a_record_as_a_pointer_to_its_bytes():
    """Tetris reads its player's fields at NumPy's offsets from that pointer."""
    record = numba.from_dtype(np.dtype([("first", "u1"), ("second", "i8")], align=True))
    argument = cpu_target.target_context.get_value_type(record)
    assert (argument.is_pointer, record.offset("second")) == (True, 8), SHIFTED
