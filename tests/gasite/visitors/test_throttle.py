from dataclasses import replace

import pytest
from django.db.models import F

from gasite.visitors.meters import LimitError
from gasite.visitors.middleware import Identity
from gasite.visitors.models import Meter
from gasite.visitors.throttle import Throttle

pytestmark = pytest.mark.django_db

THROTTLE = Throttle("guesses", per_key=3, per_address=5, refill_seconds=3000)


def guess_wrong(identity, times=1):
    for _ in range(times):
        THROTTLE.check(identity)
        THROTTLE.note_wrong(identity)


def test_a_browser_that_keeps_guessing_waits_and_its_neighbour_does_not():
    guesser = Identity("", "192.0.2.1")
    guess_wrong(guesser, 3)
    with pytest.raises(LimitError, match=r"too many wrong guesses\. Try again in 1[67] minutes"):
        THROTTLE.check(guesser)
    THROTTLE.check(Identity("", "192.0.2.1"))
    replace(THROTTLE, what="passwords").check(guesser)

    Meter.objects.update(full_at=F("full_at") - 1000)
    guess_wrong(guesser)
    with pytest.raises(LimitError):
        THROTTLE.check(guesser)


def test_new_keys_do_not_get_round_the_limit_of_their_address():
    for _ in range(5):
        guess_wrong(Identity("", "192.0.2.1"))
    with pytest.raises(LimitError):
        THROTTLE.check(Identity("", "192.0.2.1"))
    THROTTLE.check(Identity("", "192.0.2.2"))
