"""Names for students. Nobody types one, so none is personal, and none is a name to be teased with."""

import secrets
from collections.abc import Set
from itertools import product

QUALITIES = (
    "Agile Alpine Amber Arctic Bold Brave Bright Calm Clever Cosmic Curious Daring "
    "Eager Gentle Jolly Keen Lucky Lunar Merry Nimble Noble Solar Sunny Swift"
)
ANIMALS = (
    "Badger Condor Dolphin Eagle Falcon Finch Gazelle Gecko Heron Ibex Jaguar Kestrel "
    "Koala Lynx Marten Ocelot Orca Osprey Otter Owl Penguin Puffin Robin Tiger"
)
NICKNAMES = frozenset(map(" ".join, product(QUALITIES.split(), ANIMALS.split())))


def new_nickname(taken: Set[str]) -> str:
    return secrets.choice(list(NICKNAMES - taken))
