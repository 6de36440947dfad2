"""Keep a small database and an export of each kind, as this version makes them, for later versions to open.

python -m tests.stored.keep
"""

import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from gasite import __version__
from tests.support.site import Site, gasite, wait_for
from tests.support.tour import SMALL, fill, made

NOT_BY_DEFAULT = [  # between them, they store every kind of note in a birth, and every optional array
    {"problem": "salesperson", "selection": "rank", "crossover": "pmx", "mutation": "scramble", "survival": "best"},
    {"problem": "salesperson", "preset": "memetic"},
    {"problem": "lines", "selection": "universal", "crossover": "sbx", "crossover_rate": 0.5, "reward": "-score"},
    {"problem": "bits", "reward": "score, -abs(score - 10)", "islands": 2, "migrate_every": 2, "elites": 1},
    {"problem": "jumpers", "variety": "novelty"},
    {"problem": "tetris", "variety": "sharing", "look_ahead": "preview", "piece_limit": 200},
]
CODE_LESSON = "/lessons/write-a-score/"


def downloads(visitor, addresses):
    """Each file's name, and the address that gives it."""
    yield "history.csv", f"{addresses[0]}history.csv"
    for number, address in enumerate(addresses):
        if address.startswith(("/processes/", "/jumpers/games/")):
            process = address.replace("/jumpers/games/", "/processes/")
            best = visitor.summary(process)["best"]
            strategy = made(visitor, "/strategies/save/", strategy=json.dumps(best), name=f"Best {number}")
            yield f"process-{number}-{best['problem']}.json", f"{process}export.json"
            yield f"strategy-{number}-{best['problem']}.json", f"{strategy}export.json"
        elif address.startswith("/experiments/"):
            yield "experiment.csv", f"{address}runs.csv"
        elif address.startswith("/classes/"):
            yield "class.csv", address.replace("teacher/", "results.csv")


def keep(folder):
    folder.mkdir()  # a released version's files are never replaced
    with tempfile.TemporaryDirectory() as scratch, Site(scratch) as site:
        teacher, student = site.serve().visitor(), site.visitor()
        taught, studied = fill(teacher, student)
        taught += [teacher.start(**SMALL, **settings) for settings in NOT_BY_DEFAULT]
        unfinished = "def score(genes):\n    return 0"
        assert not student.submit(f"{CODE_LESSON}exercise/", code=unfinished).is_error
        studied.append(CODE_LESSON)
        wait_for(lambda: not running(site))
        files = dict(downloads(teacher, taught))
        wait_for(lambda: not running(site))
        for name, address in files.items():
            (folder / name).write_bytes(teacher.get(address).raise_for_status().content)
        contents = {
            "teacher": {"key": key_of(teacher), "pages": taught},
            "student": {"key": key_of(student), "pages": studied},
            "files": files,
        }
        site.server.terminate()  # so that the workers sign off
        site.server.wait()
        gasite("backup", folder / "database.sqlite3", env=site.environment).check_returncode()
    (folder / "contents.json").write_text(json.dumps(contents, indent=2) + "\n")


def key_of(visitor):
    """What their recovery link ends in."""
    return re.search(r"/recovery/([0-9a-f]{40})/", visitor.get("/recovery/").text)[1]


def running(site):
    with closing(sqlite3.connect(site.folder / "data/database.sqlite3")) as database:
        return database.execute("SELECT 1 FROM work_job WHERE status = 'running'").fetchone()


if __name__ == "__main__":
    keep(Path(__file__).parent / __version__)
