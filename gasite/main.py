"""The `gasite` command, which is also `manage.py` and `python -m gasite`."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "gasite.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(["gasite", *sys.argv[1:]])
