"""The site's own settings, pointed away from the developer's data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

for name in [name for name in os.environ if name.startswith("GASITE_")]:
    del os.environ[name]
os.environ["GASITE_DATA_DIR"] = tempfile.mkdtemp(prefix="evolution-lab-tests-")
atexit.register(shutil.rmtree, os.environ["GASITE_DATA_DIR"], ignore_errors=True)
# Every server and command that the tests start shares this, so kernels compile once.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".pytest_cache" / "compiled"))

from gasite.settings import *  # noqa: E402, F403
