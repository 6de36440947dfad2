"""What a class has done in one assignment: for the projector, the teacher's list and the spreadsheet.

The projector asks every second, so each figure is worked out only when a page wants it, from the columns it needs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from evolution.experiments.runs import curve_generations
from evolution.trials import Record
from gasite.charts.runs import Plot, curves
from gasite.classes.models import Assignment, Classroom, ContestRun, Student
from gasite.classes.standings import NOT_STARTED, lesson_work
from gasite.lessons.lesson import Lesson
from gasite.lessons.models import LessonRun, as_written_today
from gasite.lessons.runs import plot
from gasite.wording import ranked
from gasite.work.models import Status

MAX_LEADERS = 40  # on the board


class RunColumns(NamedTuple):
    """The part of a spreadsheet's row that is about one run."""

    run: int | None = None
    seed: int | None = None
    settings: str = ""
    measure: str = ""
    score: float | None = None
    standard_error: float | None = None
    note: str = ""


COLUMNS = ["number", "assignment", "student", "prediction", "finished", "right_first_time", *RunColumns._fields, "name"]


class Leader(NamedTuple):
    rank: int
    student: Student
    score: str  # with as many digits as its rank needs
    run: ContestRun


class ClassResults:
    """As it stands, those of a class with nothing to do."""

    question = ""
    options: Sequence[str] = ()

    def __init__(self, classroom: Classroom, assignment: Assignment | None) -> None:
        self.assignment, self.students = assignment, classroom.roster
        self.visitors = [each.visitor_id for each in self.students]

    @cached_property
    def choices(self) -> dict[int, int]:
        """Each visitor's prediction."""
        return {}

    @property
    def tally(self) -> list[tuple[str, int]]:
        """Empty until the teacher reveals it, so that no page can hold it before then."""
        counts, revealed = Counter(self.choices.values()), self.assignment and self.assignment.revealed
        return [(option, counts[place]) for place, option in enumerate(self.options)] if revealed else []

    @property
    def would_spoil(self) -> bool:
        """Whatever answers the question waits for those who are still predicting."""
        return bool(self.question) and not self.tally and len(self.choices) < len(self.students)

    @cached_property
    def finishers(self) -> Set[int]:
        """The visitors who have finished."""
        return set()

    @property
    def notes(self) -> list[tuple[Student, str]]:
        return [(each, self.note(each)) for each in self.students]

    def note(self, student: Student) -> str:
        """How far they have got."""
        return ""

    def figures(self) -> dict[int, list[RunColumns]]:
        """Each visitor's."""
        return {}

    def right_first_time(self, student: Student) -> int | None:
        return None

    def rows(self, number: int) -> Iterator[list[Any]]:
        """For a spreadsheet: a row for each figure, or one for a student who has none."""
        figures = self.figures()
        for student in self.students:
            choice = self.choices.get(student.visitor_id)
            prediction = "" if choice is None else self.options[choice]
            finished = "yes" if student.visitor_id in self.finishers else "no"
            start = [
                number,
                str(self.assignment),
                student.nickname,
                prediction,
                finished,
                self.right_first_time(student),
            ]
            for figure in figures.get(student.visitor_id) or [RunColumns()]:
                yield [*start, *figure, student.private_name]


class LessonResults(ClassResults):
    def __init__(self, classroom: Classroom, assignment: Assignment, lesson: Lesson) -> None:
        super().__init__(classroom, assignment)
        self.lesson, self.question, self.options = lesson, lesson.prediction.ask, lesson.prediction.options
        self.progress = lesson_work(self.visitors, [lesson])[lesson.slug]

    @cached_property
    def choices(self) -> dict[int, int]:
        made = {visitor: each.prediction for visitor, each in self.progress.items()}
        return {visitor: place for visitor, place in made.items() if place is not None and place < len(self.options)}

    @cached_property
    def finishers(self) -> Set[int]:
        return {visitor for visitor, each in self.progress.items() if each.standing.finished}

    @cached_property
    def counted(self) -> dict[int, str]:
        """The id of each visitor's latest run, if it has ended and the lesson's file still asks for the same."""
        latest = LessonRun.objects.filter(pk__in=[each.run_id for each in self.progress.values()])
        ended = latest.filter(status=Status.FINISHED).values_list("owner", "pk", "design_json")
        design = self.lesson.run.model_dump_json()
        return {owner: pk for owner, pk, stored in ended if as_written_today(stored) == design}

    @property
    def charts(self) -> list[Plot]:
        return _pooled(frozenset(self.counted.values())) if self.counted and not self.would_spoil else []

    def note(self, student: Student) -> str:
        work = self.progress.get(student.visitor_id)
        return (work.standing if work else NOT_STARTED).words

    def right_first_time(self, student: Student) -> int:
        work = self.progress.get(student.visitor_id)
        return work.right_first_time if work else 0

    def figures(self) -> dict[int, list[RunColumns]]:
        as_text = Cast("results", TextField())  # most of it is curves, which Django's own reader is slow over
        runs = LessonRun.objects.filter(pk__in=self.counted.values()).values_list("owner", as_text)
        return {
            visitor: [
                RunColumns(repeat, None, row.label, chart.axis, value)
                for chart, rows in self.lesson.run.series(from_json(results))
                for row in rows
                for repeat, value in enumerate(row.values, 1)
            ]
            for visitor, results in runs
        }


@lru_cache(maxsize=16)
def _pooled(run_ids: frozenset[str]) -> list[Plot]:
    """The charts of some runs of one design. A run that has ended never changes."""
    runs = LessonRun.objects.filter(pk__in=run_ids).order_by("created_at")
    results = [result for run in runs for result in run.results]
    return [plot(chart, rows) for chart, rows in runs[0].design.series(results)] if runs else []


class ProblemResults(ClassResults):
    assignment: Assignment

    def __init__(self, classroom: Classroom, assignment: Assignment) -> None:
        super().__init__(classroom, assignment)
        self.question, self.options = assignment.question, assignment.options
        self.entered = assignment.runs.filter(owner__in=self.visitors).order_by("created_at")

    @cached_property
    def choices(self) -> dict[int, int]:
        votes = self.assignment.votes.filter(visitor__in=self.visitors)
        return dict(votes.order_by("-pk").values_list("visitor", "choice"))

    @cached_property
    def finishers(self) -> Set[int]:
        return set(self.entered.scored().values_list("owner", flat=True))

    @cached_property
    def leaders(self) -> list[Leader]:
        """Each student's best run."""
        if self.assignment.is_away:
            return []
        students = {each.visitor_id: each for each in self.students}
        best = list(self._best.values())[:MAX_LEADERS]
        by_id = self.entered.with_state().in_bulk(best)
        runs = [by_id[pk] for pk in best if pk in by_id]
        places = ranked([run.record.mean for run in runs if run.record], self.assignment.higher_is_better)
        return [Leader(rank, students[run.owner_id], text, run) for run, (rank, text) in zip(runs, places, strict=True)]

    @property
    def charts(self) -> list[Plot]:
        runs = [curve for curve in self.entered.counting().values_list("curve", flat=True) if curve]
        axis, generations = f"Best of each generation: {self.assignment.unit}", self.assignment.generations
        return [curves(axis, {"Class median": runs}, curve_generations(generations))] if runs else []

    def note(self, student: Student) -> str:
        return self._notes.get(student.visitor_id, "Not started")

    def figures(self) -> dict[int, list[RunColumns]]:
        figures: dict[int, list[RunColumns]] = defaultdict(list)
        unit, generations = self.assignment.unit, self.assignment.generations
        for stand, visitor, plan, stored in self.entered.stands("owner", "plan_json", "scoring__record_json"):
            record = Record.model_validate(stored) if stand.is_scored else None
            score, error = (record.mean, record.standard_error) if record else (None, None)
            chosen = " ".join(f"{name}={plan['settings'][name]}" for name in self.assignment.free)
            number = len(figures[visitor]) + 1
            figures[visitor].append(
                RunColumns(number, plan["seed"], chosen, unit, score, error, stand.in_words(generations))
            )
        return figures

    @cached_property
    def _best(self) -> dict[int, str]:
        """The id of each visitor's best run, the best first."""
        scored = self.entered.scored().values_list("owner", "pk", "scoring__record_json")
        best: dict[int, str] = {}
        for visitor, pk, _ in sorted(scored, key=lambda row: row[2]["mean"], reverse=self.assignment.higher_is_better):
            best.setdefault(visitor, pk)
        return best

    @cached_property
    def _notes(self) -> dict[int, str]:
        """On each visitor's latest run."""
        counts: Counter[int] = Counter()
        notes = {}
        for stand, visitor in self.entered.stands("owner"):
            counts[visitor] += 1
            notes[visitor] = f"Run {counts[visitor]}: {stand.in_words(self.assignment.generations).lower()}"
        return notes


def results_of(classroom: Classroom, assignment: Assignment | None) -> ClassResults:
    if assignment and assignment.problem:
        return ProblemResults(classroom, assignment)
    if assignment and assignment.lesson:
        return LessonResults(classroom, assignment, assignment.lesson)
    return ClassResults(classroom, assignment)


def spreadsheet(classroom: Classroom) -> Iterator[list[Any]]:
    yield COLUMNS
    for number, assignment in enumerate(classroom.assignments.order_by("pk"), 1):
        yield from results_of(classroom, assignment).rows(number)
