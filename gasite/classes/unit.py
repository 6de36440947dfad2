"""The whole course as four weeks, of three classes each."""

from typing import NamedTuple

from gasite.lessons.catalogue import lessons
from gasite.lessons.lesson import Lesson


class Meeting(NamedTuple):
    numbers: tuple[int, ...]  # of its lessons
    advice: str

    @property
    def lessons(self) -> list[Lesson]:
        return [each for each in lessons() if each.number in self.numbers]


class Week(NamedTuple):
    title: str
    aim: str  # what students can do by its end
    meetings: tuple[Meeting, ...]
    homework: str


WEEKS = (
    Week(
        "How it works",
        "explain what selection, crossover and mutation each do",
        (
            Meeting((1, 2), "Make the class, and hand out the slips with personal codes."),
            Meeting((3, 4), "Collect scores from real life that reward the wrong thing."),
            Meeting((5, 6), "In the contest, students now know what both settings do. Have them predict first."),
        ),
        "Save a run of Bits, and use its Birth tab to explain how one child was made.",
    ),
    Week(
        "How to trust a result",
        "tell a real effect from luck",
        (
            Meeting((7, 8), "Compare the students' runs: the settings were the same, so every difference is luck."),
            Meeting((9, 10), "Each pair leaves with one question about one setting, and a written prediction."),
            Meeting((), "Pairs test their question on the Experiments page, and report it in two minutes each."),
        ),
        "Revise Python's lists, if, for and def.",
    ),
    Week(
        "Write it yourself",
        "write a score, choose genes and write the three operators",
        (
            Meeting((11, 12), "Pair anyone who is new to Python with someone who isn't."),
            Meeting((13,), "From the students' Python, read out penalties that look different but all pass."),
            Meeting((14,), "Those who finish early add an elite to the program at the end, in their own Python."),
        ),
        "Choose a problem of your own. Write down its genes, its score, and any rule that can't be broken.",
    ),
    Week(
        "Harder problems",
        "set up a problem of their own, and say what its result does and doesn't show",
        (
            Meeting((15, 16), "Ask how each student's own score could be met in a way that they didn't mean."),
            Meeting((17, 18), "Ask whose problem has more than one good answer, or more than one goal."),
            Meeting((), "Students write their problem in Your own problem, run it on several seeds, and show it."),
        ),
        "Write one page on it: the genes, the score, a prediction, the results on five seeds, and one surprise.",
    ),
)
