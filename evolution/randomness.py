"""All randomness, derived from a process's seed, so that any generation can be made again on its own."""

import secrets
from enum import IntEnum

import numpy as np

from evolution.arrays import Ints
from evolution.errors import InputError
from evolution.settings import MAX_SEED


class Purpose(IntEnum):
    BREEDING = 0
    TRAINING = 1
    PLAY_OFF = 2
    UNSEEN = 3
    SCORING = 4


def generator(seed: int, generation: int, purpose: Purpose) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(_sequence(seed, generation, purpose)))


def trial_seeds(seed: int, generation: int, purpose: Purpose, count: int) -> Ints:
    """Seeds of 53 bits: too many ever to repeat, and few enough to be exact in any reader of JSON."""
    words = _sequence(seed, generation, purpose).generate_state(count, np.uint64)
    return (words >> np.uint64(11)).astype(np.int64)


def _sequence(seed: int, generation: int, purpose: Purpose) -> np.random.SeedSequence:
    """Equal to `SeedSequence(seed, spawn_key=(generation, purpose))`, which is slow to lay out these same words."""
    high, low = divmod(seed, 2**32)
    return np.random.SeedSequence(np.array([low, high, 0, 0, generation, purpose.value], np.uint32))


def scoring_seeds(seed: int, count: int) -> Ints:
    """The first is `seed` itself, so that any recorded trial can be scored or replayed by its seed."""
    return np.append(check_seed(seed), trial_seeds(seed, 0, Purpose.SCORING, count - 1))


def new_seed() -> int:
    """Short enough to write on a whiteboard."""
    return secrets.randbelow(1_000_000)


def check_seed(seed: int) -> int:
    if not isinstance(seed, int | np.integer):
        raise InputError(seed="This must be a whole number.")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(seed=f"This must be between 0 and {MAX_SEED:,}.")
    return int(seed)
