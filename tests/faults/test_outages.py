"""Whatever fails, every process goes on by itself and has the history of an undisturbed run."""

import os
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.faults.outages import FAULTS, assert_goes_on_as_if_undisturbed
from tests.support.services import Postgres, Redis
from tests.support.site import ROOT, Site, wait_for


@pytest.fixture(scope="module")
def cluster(require, tmp_path_factory):
    with (
        Postgres(require("postgresql", "postgres")) as database,
        Redis(require("redis-server", "redis-server")) as broker,
        Site(
            tmp_path_factory.mktemp("cluster"), GASITE_DATABASE_URL=database.url(), GASITE_BROKER_URL=broker.url
        ) as site,
    ):
        site.serve("--workers", 0)
        site.workers = [site.add_worker("--workers", 1) for _ in range(2)]
        site.database, site.broker = database, broker
        yield site


@pytest.mark.parametrize("fault", FAULTS)
def test_a_cluster_loses_nothing(cluster, fault):
    assert_goes_on_as_if_undisturbed(cluster, lambda: fault(cluster))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's per-process file size limit")
def test_a_full_disk_corrupts_nothing(tmp_path):
    def fill_the_disk_for_a_while():
        programs = [site.server, *site.server.children()]
        for program in programs:
            program.rlimit(psutil.RLIMIT_FSIZE, (20_000, psutil.RLIM_INFINITY))
        response = site.visitor().submit("/processes/", problem="tetris")
        assert (response.status_code, "or is full" in response.text) == (503, True)
        wait_for(lambda: "will try again" in site.log)
        for program in programs:
            program.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))

    with Site(tmp_path) as site:
        assert_goes_on_as_if_undisturbed(site.serve(), fill_the_disk_for_a_while)
    with closing(sqlite3.connect(tmp_path / "data" / "database.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


CRASH_ON_13_BITS = """
import os
from evolution.problems.bits import Bits

score = Bits.score
Bits.score = lambda self, settings, *trials: os._exit(9) if settings.length == 13 else score(self, settings, *trials)
"""


def test_a_process_that_always_kills_its_worker_fails_visibly_and_harms_no_other(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CRASH_ON_13_BITS)
    with Site(tmp_path, PYTHONPATH=os.pathsep.join([str(tmp_path), str(ROOT)])) as site:

        def start_the_killer():
            visitor = site.visitor()
            killer = visitor.start("bits", length=13)
            summary = visitor.wait_until(killer, lambda summary: summary["status"] != "running")
            assert (summary["status"], "tried 3 times" in visitor.get(killer).text) == ("failed", True)

        assert_goes_on_as_if_undisturbed(site.serve(), start_the_killer)
