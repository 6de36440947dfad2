import subprocess
import sys

import pytest

from tests.support.site import ROOT

BENCHMARKS = sorted(path.stem for path in (ROOT / "benchmarks").glob("*.py"))
NEED_THE_BENCH_GROUP = {"drivers", "functions", "peers", "two_goals"}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in BENCHMARKS if name not in NEED_THE_BENCH_GROUP])
def test_a_benchmark_loads_on_its_own(name, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    command = [sys.executable, "-c", f"import benchmarks.{name}"]
    loaded = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert loaded.returncode == 0, loaded.stderr
