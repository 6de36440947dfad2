"""Django's settings. They are safe as they stand; docs/settings.md lists the variables that change them."""

import os
from pathlib import Path

import environ
import platformdirs

from gasite import data_folder

env = environ.Env()
env.prefix = "GASITE_"

DATA_DIR = data_folder.prepare(Path(env.str("DATA_DIR", "") or platformdirs.user_data_dir("evolution-lab", False)))
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))

SECRET_KEY = env.str("SECRET_KEY", "") or data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("DEBUG", False)

INSTALLED_APPS = ["gasite.commands"]
