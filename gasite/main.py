"""The `gasite` command, which is also `manage.py` and `python -m gasite`."""

import gc
import io
import os
import sys

from gasite import __version__

SITE_COMMANDS = {
    "serve": "Run the site, at http://127.0.0.1:8000/",
    "worker": "Add a worker to a site that is running",
    "createsuperuser": "Make a staff account for /admin/",
    "classes": "List the classes, with their teachers' private links",
    "backup": "Copy the whole site to one file",
    "restore": "Bring a backup back, on this computer or another",
}
OFFLINE_COMMANDS = {
    "evolve": "Evolve strategies for a problem",
    "score": "Score a strategy on new trials",
    "replay": "Replay one trial of a strategy",
    "experiment": "Vary one setting over many seeds",
}
OVERVIEW = """\
Evolution Lab: learn genetic algorithms by running real ones.

usage: gasite COMMAND [options]

The site:
{site}

Without a server:
{offline}

Try `gasite serve`, or `gasite evolve bits`. `gasite COMMAND --help` lists a command's options.
Django's own commands work too: `gasite help --commands` lists them."""
DJANGO_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--force-color",
    "--no-color",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "gasite.settings"
    gc.set_threshold(50_000)  # at the default, a fifth of the start-up goes on looking for garbage among imports
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Into a file or a pipe, Windows would refuse a − or a λ, and put a blank line after each row of a CSV.
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    match sys.argv[1:]:
        case [] | ["help" | "-h" | "--help"]:
            print(OVERVIEW.format(site=_listing(SITE_COMMANDS), offline=_listing(OFFLINE_COMMANDS)))
        case ["version" | "--version"]:
            print(f"Evolution Lab {__version__}")
        case ["help", name] if name in SITE_COMMANDS | OFFLINE_COMMANDS:
            _run(name, ["--help"])
        case [name, *arguments] if name in SITE_COMMANDS | OFFLINE_COMMANDS:
            _run(name, arguments)
        case arguments:
            from django.core import management

            management.execute_from_command_line(["gasite", *arguments])


def _run(name: str, arguments: list[str]) -> None:
    import django
    from django.core import management

    if name in OFFLINE_COMMANDS:
        # They need none of the site's apps, which take a while to load, but they do share its compiled kernels.
        import gasite.settings  # noqa: F401

        app = "gasite.commands"
    else:
        django.setup()
        app = management.get_commands()[name]
    command = management.load_command_class(app, name)
    command.suppressed_base_arguments = DJANGO_OPTIONS
    try:
        command.run_from_argv(["gasite", name, "--traceback", *arguments])  # Django then leaves the error to us
    except management.CommandError as error:
        print(f"gasite {name}: error: {error}", file=sys.stderr)
        sys.exit(error.returncode)


def _listing(commands: dict[str, str]) -> str:
    return "\n".join(f"  {name:<17} {summary}" for name, summary in commands.items())
