"""The `gasite` command, which is also `manage.py` and `python -m gasite`."""

import gc
import os
import sys

OFFLINE_COMMANDS = ("evolve", "score", "replay", "experiment")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "gasite.settings"
    gc.set_threshold(50_000)  # at the default, a fifth of the start-up goes on looking for garbage among imports
    from django.core import management

    arguments = ["gasite", *sys.argv[1:]]
    if sys.argv[1:] and sys.argv[1] in OFFLINE_COMMANDS:
        # They need none of the site's apps, which take a while to load, but they do share its compiled kernels.
        import gasite.settings  # noqa: F401

        management.load_command_class("gasite.commands", sys.argv[1]).run_from_argv(arguments)
    else:
        management.execute_from_command_line(arguments)
