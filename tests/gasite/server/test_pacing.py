import pytest

from gasite.server.pacing import LONGEST_REST_SECONDS, Pacer


def rest_after_a_minute(pacer, pages, cpu_seconds):
    return [pacer.rest_after(page, cpu_seconds, now / 5) for now in range(300) for page in range(pages)][-1]


def test_one_page_may_poll_as_fast_as_any_does():
    assert rest_after_a_minute(Pacer(), 1, 0.008) < 0.15


@pytest.mark.parametrize("pages", [30, 300])
def test_polling_takes_a_tenth_of_a_core(pages):
    assert pages * 0.001 / rest_after_a_minute(Pacer(), pages, 0.001) == pytest.approx(0.1, rel=0.01)


def test_a_crowd_rests_long_but_a_newcomer_briefly_and_nobody_once_the_crowd_has_left():
    pacer = Pacer()
    assert rest_after_a_minute(pacer, 100, 0.01) == LONGEST_REST_SECONDS
    assert 0.2 < pacer.rest_after(100, 0.01, now=60) < 0.5
    assert pacer.rest_after(0, 0.01, now=80) < 0.15


def test_a_newcomer_who_has_a_result_rests_as_long_as_the_crowd():
    pacer = Pacer()
    rest_after_a_minute(pacer, 100, 0.01)
    assert pacer.rest_after(100, 0.01, now=60, hurried=False) == LONGEST_REST_SECONDS
