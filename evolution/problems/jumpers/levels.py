"""The shipped levels, easiest first. Platforms are (x, y, width, height), and y points down."""

from typing import NamedTuple

from evolution.problems.jumpers.layout import Layout

OWN_TITLE = "Your own level"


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
        _layout(
            start=(3, 14),
            goal=(28.5, 9.5),
            platforms=[(0, 14, 32, 4), (11, 13.5, 5, 0.5), (21, 13, 11, 1), (25, 12, 7, 1)],
        ),
    ),
    "gap": Level(
        "Mind the gap",
        "A creature that falls may still be the best parent, if it fell in the right direction.",
        _layout(start=(3, 12), goal=(29, 7), platforms=[(0, 12, 11, 6), (19, 11, 13, 7), (26, 10, 6, 1)]),
    ),
    "stairs": Level(
        "The stairs",
        "None of the first creatures can jump this high. Mutation has to make them stronger.",
        _layout(
            start=(3, 16),
            goal=(28.5, 5),
            platforms=[(0, 16, 10, 2), (10, 13, 7, 5), (17, 10, 7, 8), (24, 7, 8, 11)],
        ),
    ),
    "window": Level(
        "The window",
        "Strength alone won't do: one jump has to be well aimed.",
        _layout(
            start=(3, 15),
            goal=(28.5, 6),
            platforms=[(0, 15, 32, 3), (9, 13, 7, 2), (16, 9.5, 2, 5.5), (16, 0, 2, 6.5), (24, 11, 8, 1)],
        ),
    ),
    "islands": Level(
        "The islands",
        "Every landing counts. Mate a good starter with a good finisher.",
        _layout(
            start=(2.5, 14),
            goal=(29.5, 4.5),
            platforms=[(0, 14, 5, 4), (8, 13, 3.5, 1), (15, 11, 3.5, 1), (21.5, 8.5, 3.5, 1), (27.5, 6.5, 4.5, 1)],
        ),
    ),
    "detour": Level(
        "The long way round",
        "The nearest creature is in a dead end. To get closer, first go farther away.",
        _layout(
            start=(19, 16),
            goal=(25, 8.5),
            platforms=[(0, 16, 32, 2), (14, 11, 18, 1), (0, 14, 10, 2), (0, 11, 4, 3)],
        ),
    ),
    "tower": Level(
        "The tower",
        "Climb to the right, then turn back. Favour the creatures that land highest.",
        _layout(
            start=(7, 17),
            goal=(15, 3.5),
            platforms=[
                (0, 0, 4, 18),
                (28, 0, 4, 18),
                (4, 17, 24, 1),
                (15, 14.5, 13, 2.5),
                (22, 11.5, 6, 3),
                (4, 8.5, 13, 1),
            ],
        ),
    ),
}
