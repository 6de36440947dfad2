"""The clock of a trial, and the ways in which a jump can end."""

from enum import IntEnum

TICKS_PER_SECOND = 60
MAX_JUMP_TICKS = 600
REST_TICKS = 6  # in a row, because the top of a jump also looks like rest


class Ending(IntEnum):
    """Only a creature that has rested jumps again."""

    RESTED = 0
    TOUCHED = 1
    FELL = 2
    RESTLESS = 3
