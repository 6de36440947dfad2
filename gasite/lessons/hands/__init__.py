"""The steps that a learner does by hand. A `hand` block names one as its `kind`."""

from gasite.lessons.hands.base import Hand
from gasite.lessons.hands.bits import Cross, Pool, Roll, Trace
from gasite.lessons.hands.strategies import Breed, Swap, Tune
from gasite.lessons.hands.sums import AddUp, Grade

HANDS: dict[str, type[Hand]] = {
    kind.__name__.lower(): kind for kind in (Breed, Tune, AddUp, Pool, Cross, Roll, Trace, Grade, Swap)
}

__all__ = ["HANDS", "Hand"]
