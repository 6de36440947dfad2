import signal

import psutil
import pytest

from tests.support.site import Site, evolve_json, gasite, wait_for

SETTINGS = {"seed": 11, "generations": 9, "population": 60}


@pytest.fixture(scope="module")
def undisturbed():
    return evolve_json("tetris", **SETTINGS)


def gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_after_kill_9_a_process_resumes_unaided_with_the_same_history(own_site, undisturbed):
    visitor = own_site.serve().visitor()
    process = visitor.start(**SETTINGS)
    assert visitor.wait_until(process, lambda summary: summary["history"])["status"] == "running"
    own_site.kill()
    own_site.serve()
    summary = visitor.finished(process)
    assert (summary["history"], summary["best"]) == (undisturbed["history"], undisturbed["best"])
    assert "Traceback" not in own_site.log


def test_serve_replaces_a_worker_that_dies(tmp_path, undisturbed):
    with Site(tmp_path) as site:
        visitor = site.serve().visitor()
        process = visitor.start(**SETTINGS)
        visitor.wait_until(process, lambda summary: summary["history"])
        for worker in site.server.children():
            worker.kill()
        assert visitor.finished(process)["history"] == undisturbed["history"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_server_leaves_nothing_running(tmp_path, how):
    with Site(tmp_path) as site:
        site.serve().visitor().start(generations=1000)
        workers = site.server.children(recursive=True)
        assert workers
        site.server.send_signal(how)
        assert site.server.wait(30) == (-how if how == signal.SIGKILL else 0)
        wait_for(lambda: all(map(gone, workers)), 30)
        assert "Traceback" not in site.log


def test_a_port_in_use_is_reported_plainly(site):
    result = gasite("serve", "--port", site.port)
    assert result.returncode == 1
    assert f"Can't listen on 127.0.0.1 port {site.port}" in result.stderr
    assert "Traceback" not in result.stderr
