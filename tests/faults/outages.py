"""Things that go wrong in a cluster. Each takes a site with `workers`, a `broker` and a `database`."""

import time

import redis

from tests.support.site import wait_for


def kill_a_worker(site):
    site.workers.pop().kill()
    site.workers.append(site.add_worker("--workers", 1))


def freeze_a_worker_past_its_lease(site):
    site.workers[0].suspend()
    time.sleep(7)
    site.workers[0].resume()


def duplicate_messages(site):
    client, copies = redis.from_url(site.broker.url), 0
    with client.monitor() as monitor:
        for entry in monitor.listen():
            if entry["command"].startswith("LPUSH celery ") and (copies := copies + 1) % 2:
                client.lpush("celery", entry["command"].removeprefix("LPUSH celery "))
            if copies == 10:
                return


def flush_redis(site):
    for _ in range(20):
        redis.from_url(site.broker.url).flushall()
        time.sleep(0.05)


def restart_redis(site):
    site.broker.stop()
    time.sleep(2)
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
