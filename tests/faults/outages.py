"""Things that go wrong in a cluster. Each takes a site with `workers`, a `broker` and a `database`."""

import time

import redis

from tests.support.site import evolve_json, wait_for

SETTINGS = {"seed": 11, "population": 60, "rows": 14}
LEASE_SECONDS = 5
GENERATIONS = 100_000  # so that it is still running whenever the fault strikes


def assert_goes_on_as_if_undisturbed(site, disturb):
    visitor = site.visitor()
    process = visitor.start(generations=GENERATIONS, **SETTINGS)
    visitor.wait_until(process, lambda summary: len(summary["history"]) >= 2)
    disturb()
    before = len(visitor.summary(process)["history"])
    summary = visitor.wait_until(process, lambda now: len(now["history"]) > before + 2 or now["status"] != "running")
    visitor.submit(f"{process}pause/")
    assert summary["status"] == "running", summary["error"]
    expected = evolve_json("tetris", len(summary["history"]), **SETTINGS)
    assert (summary["history"], summary["best"]) == (expected["history"], expected["best"])


def kill_a_worker(site):
    site.workers.pop().kill()
    site.workers.append(site.add_worker("--workers", 1))


def freeze_a_worker_past_its_lease(site):
    site.workers[0].suspend()
    time.sleep(LEASE_SECONDS + 2)  # the fault itself
    site.workers[0].resume()


def duplicate_messages(site):
    client, copies = redis.from_url(site.broker.url), 0
    with client.monitor() as monitor:
        for entry in monitor.listen():
            if entry["command"].startswith("LPUSH ") and (copies := copies + 1) % 2:
                _, queue, message = entry["command"].split(" ", 2)
                client.lpush(queue, message)
            if copies == 10:
                return


def flush_redis(site):
    for _ in range(20):
        redis.from_url(site.broker.url).flushall()
        time.sleep(0.05)  # the fault lasts a second


def restart_redis(site):
    complaints = site.log.count("will try again")
    site.broker.stop()
    wait_for(lambda: site.log.count("will try again") > complaints)
    site.broker.start()


def restart_postgres(site):
    site.database.stop()
    assert site.visitor().get("/healthz").status_code == 503
    assert "database is not answering" in site.visitor().get("/processes/").text
    site.database.start()
    wait_for(lambda: site.visitor().get("/healthz").status_code == 200)


FAULTS = [
    kill_a_worker,
    freeze_a_worker_past_its_lease,
    duplicate_messages,
    flush_redis,
    restart_redis,
    restart_postgres,
]
