import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from gasite.pages.polls import UNHURRIED
from gasite.processes.models import Process
from gasite.processes.stored_strategies import Strategy
from gasite.work import turns
from tests.support.turns import claim_next

pytestmark = pytest.mark.django_db


def poll_in(response):
    return html.unescape(re.search(r'hx-get="([^"]*/update/[^"]*)"', response.text)[1])


@pytest.fixture
def process(client):
    """It has one generation of many."""
    address = client.post("/processes/", {"problem": "bits", "generations": 100_000, "length": 1000, "seed": 1}).url
    turns.take_turn(claim_next())
    return address


def test_an_update_without_news_takes_one_query_and_is_empty(client, process, django_assert_num_queries):
    poll = poll_in(client.get(process))
    with django_assert_num_queries(1):
        assert client.get(poll, headers={"Poll": "true"}).status_code == 204


def test_only_a_page_that_has_a_generation_is_told_not_to_hurry(client):
    poll = poll_in(client.get(client.post("/processes/", {"problem": "bits", "seed": 1}).url))
    assert UNHURRIED not in client.get(poll).items()
    turns.take_turn(claim_next())
    update = client.get(poll)
    assert UNHURRIED in update.items()
    assert UNHURRIED in client.get(poll_in(update)).items()


def leave_waiting():
    long_ago = timezone.now() - timedelta(minutes=1)
    Process.objects.exclude(owner=None).update(served_at=long_ago, started_at=long_ago)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda client, process: turns.take_turn(claim_next()), "Best strategy"),
        (lambda client, process: client.post(f"{process}pause/"), "Paused"),
        (lambda client, process: leave_waiting(), "Waiting"),
    ],
)
def test_whatever_the_page_would_show_differently_is_news_once(client, process, change, words):
    poll = poll_in(client.get(process))
    change(client, process)
    update = client.get(poll)
    assert words in update.text
    assert client.get(poll_in(update)).status_code == 204


def test_a_process_that_was_deleted_is_not_found(client, process):
    poll = poll_in(client.get(process))
    client.post(f"{process}delete/")
    assert client.get(poll).status_code == 404


def test_saved_strategies_come_in_pages_that_leave_the_processes_page_alone(client, process):
    best = Process.objects.exclude(owner=None).get().best
    for number in range(30):
        Strategy.objects.create(owner=best.process.owner, name=f"Kept {number}", problem="bits", data=best.data)
    first = client.get("/processes/?page=1").text
    assert first.count("Kept ") == 24
    assert 'href="?page=1&amp;strategies=2#strategies"' in first
    assert client.get("/processes/?page=1&strategies=2").text.count("Kept ") == 6
