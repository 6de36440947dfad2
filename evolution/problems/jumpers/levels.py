"""The shipped levels, easiest first. Platforms are (x, y, width, height), and y points down."""

from typing import NamedTuple

from evolution.problems.jumpers.layout import Layout


class Level(NamedTuple):
    title: str
    hint: str
    layout: Layout


def _layout(start: tuple[float, float], goal: tuple[float, float], platforms: list[tuple[float, ...]]) -> Layout:
    return Layout.model_validate({"platforms": platforms, "start": start, "goal": goal})


LEVELS = {
    "meadow": Level(
        "The meadow",
        "Choose whichever creature gets nearest to the blue square, and breed from it.",
        _layout(start=(5, 14), goal=(26, 11.5), platforms=[(0, 14, 32, 4), (22, 13, 10, 1)]),
    ),
    "gap": Level(
        "Mind the gap",
        "A creature that falls may still be the best parent, if it fell in the right direction.",
        _layout(start=(3, 12), goal=(28, 10), platforms=[(0, 12, 13, 6), (18, 12, 14, 6)]),
    ),
    "stairs": Level(
        "The stairs",
        "No first creature can jump this high. Mutation has to make them stronger.",
        _layout(
            start=(3, 16),
            goal=(28.5, 5),
            platforms=[(0, 16, 10, 2), (10, 13, 7, 5), (17, 10, 7, 8), (24, 7, 8, 11)],
        ),
    ),
    "islands": Level(
        "The islands",
        "Every landing counts. Mate a good starter with a good finisher.",
        _layout(
            start=(2.5, 14),
            goal=(29.5, 4.5),
            platforms=[(0, 14, 5, 4), (8, 13, 4, 1), (15, 11, 4, 1), (21.5, 8.5, 4, 1), (27.5, 6.5, 4.5, 1)],
        ),
    ),
    "detour": Level(
        "The long way round",
        "The nearest creature is in a dead end. To get closer, first go farther away.",
        _layout(
            start=(20, 16),
            goal=(25, 10.5),
            platforms=[(0, 16, 32, 2), (13, 12, 19, 1), (0, 14, 9, 2)],
        ),
    ),
    "tower": Level(
        "The tower",
        "Zigzag from ledge to ledge, and don't bump your head.",
        _layout(
            start=(5, 17),
            goal=(16, 2),
            platforms=[(0, 17, 14, 1), (17, 14, 7, 1), (7, 10.5, 7, 1), (19, 7, 6, 1), (13, 3.5, 5, 1)],
        ),
    ),
}
