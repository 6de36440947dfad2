"""The manual's worked example, put into a copy of the project as the manual says."""

import json
import re
import shutil
import subprocess
import sys

from tests.support.site import ROOT


def test_the_manuals_knapsack_needs_only_its_own_folder(tmp_path):
    for package in ("evolution", "gasite"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/add-a-problem.md").read_text(), re.DOTALL)
    (tmp_path / "evolution/problems/knapsack").mkdir()
    (tmp_path / "evolution/problems/knapsack/__init__.py").write_text(code)

    command = [sys.executable, "-m", "gasite", "evolve", "knapsack", "--seed", "1", "--json"]
    best = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)["best"]

    assert {item for item, packed in best["genes"].items() if packed} == {"stove", "water", "map", "food"}
