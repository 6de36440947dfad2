import os
import subprocess
import sys
from pathlib import Path

HELPER = "from evolution.jit import inline\n@inline\ndef helper():\n    return {}\n"
MAIN = """
from evolution.jit import kernel
from helper import helper
@kernel
def main():
    return helper()
print(main(), len(main.stats.cache_hits))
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
