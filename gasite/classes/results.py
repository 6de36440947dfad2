"""What a class has done in one assignment: for the projector, the teacher's list and the spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from evolution.experiments.runs import curve_generations
from gasite.classes import chart
from gasite.classes.models import Assignment, Classroom, Entry, Student
from gasite.lessons.lesson import Lesson
from gasite.lessons.models import LessonRun, Progress

COLUMNS = [
    *("number", "assignment", "student", "prediction", "finished", "right_first_time"),
    *("run", "seed", "settings", "measure", "score", "standard_error", "note"),
]


class Standing(NamedTuple):
    student: Student
    finished: bool = False
    note: str = ""


class Leader(NamedTuple):
    rank: int
    student: Student
    entry: Entry


class Results:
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

    @cached_property
    def standings(self) -> list[Standing]:
        return [self.standing(each) for each in self.students]

    @property
    def finished(self) -> int:
        return sum(each.finished for each in self.standings)

    def standing(self, student: Student) -> Standing:
        return Standing(student)

    def runs(self, student: Student) -> Iterator[dict[str, Any]]:
        """A spreadsheet's row for each figure that the student has."""
        return iter(())

    def about(self, student: Student) -> dict[str, Any]:
        """What all of the student's rows share."""
        choice = self.choices.get(student.visitor_id)
        return {
            "assignment": str(self.assignment or ""),
            "student": student.nickname,
            "prediction": "" if choice is None else self.options[choice],
            "finished": "yes" if self.standing(student).finished else "no",
        }


class LessonResults(Results):
    def __init__(self, classroom: Classroom, assignment: Assignment, lesson: Lesson) -> None:
        super().__init__(classroom, assignment)
        self.lesson, self.question, self.options = lesson, lesson.prediction.ask, lesson.prediction.options
        self.progress = Progress.objects.filter(visitor__in=self.visitors).by_visitor(lesson.slug)

    @cached_property
    def choices(self) -> dict[int, int]:
        made = {visitor: each.prediction for visitor, each in self.progress.items()}
        return {visitor: place for visitor, place in made.items() if place is not None and place < len(self.options)}

    @cached_property
    def counted(self) -> dict[int, LessonRun]:
        """Each student's latest run, if it has ended and the lesson's file still asks for the same."""
        design = self.lesson.run.model_dump_json()
        runs = {visitor: each.run for visitor, each in self.progress.items() if each.run}
        size = len(self.lesson.run.order)
        return {visitor: run for visitor, run in runs.items() if run.design_json == design and len(run.results) == size}

    @property
    def would_spoil(self) -> bool:
        """The chart answers the lesson's question, so it waits for those who are still predicting."""
        return not self.tally and len(self.choices) < len(self.students)

    @cached_property
    def charts(self) -> list[dict[str, Any]]:
        design, drawn = self.lesson.run, []
        pooled = [result for visitor in self.visitors if (run := self.counted.get(visitor)) for result in run.results]
        for each in design.charts if pooled and not self.would_spoil else ():
            rows = design.series(pooled, each)
            if each.curves:
                length = max(len(row.curves[0]) for row in rows)
                drawn.append(chart.curves(each.axis, {row.label: list(row.curves) for row in rows}, range(length)))
            else:
                drawn.append(chart.dots(each.axis, {row.label: row.values for row in rows}))
        return drawn

    def standing(self, student: Student) -> Standing:
        visitor, progress = student.visitor_id, self.progress.get(student.visitor_id)
        if not progress:
            return Standing(student, note="Not started")
        if progress.finished_at:
            return Standing(student, True, f"{self._right(student)} of {len(self.lesson.questions)} right first time")
        stage = "On the questions" if visitor in self.counted else "Predicted" if visitor in self.choices else "Started"
        return Standing(student, note=stage)

    def about(self, student: Student) -> dict[str, Any]:
        return super().about(student) | {"right_first_time": self._right(student)}

    def runs(self, student: Student) -> Iterator[dict[str, Any]]:
        if run := self.counted.get(student.visitor_id):
            for row in (row for each in self.lesson.run.charts for row in self.lesson.run.series(run.results, each)):
                for repeat, value in enumerate(row.values):
                    yield {"run": repeat + 1, "settings": row.label, "measure": row.axis, "score": value}

    def _right(self, student: Student) -> int:
        answers = progress.answers if (progress := self.progress.get(student.visitor_id)) else {}
        return sum(
            answers.get(str(place), [])[:1] == [question.options.index(question.answer)]
            for place, question in enumerate(self.lesson.questions)
        )


class ProblemResults(Results):
    assignment: Assignment

    def __init__(self, classroom: Classroom, assignment: Assignment) -> None:
        super().__init__(classroom, assignment)
        self.question, self.options = assignment.question, assignment.options
        self.sign = 1 if assignment.plan.problem.higher_is_better else -1
        self.entries: defaultdict[int | None, list[Entry]] = defaultdict(list)
        entries = assignment.entries.filter(owner__in=self.visitors).select_related("run")
        for entry in entries.defer("run__plan_json").order_by("created_at"):
            self.entries[entry.owner_id].append(entry)

    @cached_property
    def choices(self) -> dict[int, int]:
        votes = self.assignment.votes.filter(visitor__in=self.visitors)
        return dict(votes.order_by("-pk").values_list("visitor", "choice"))

    @cached_property
    def leaders(self) -> list[Leader]:
        """Each student's best run. Equal scores share a rank."""
        best = [(student, entry) for student in self.students if (entry := self._best(student))]
        merits = [self._merit(entry) for _, entry in best]
        ranked = (Leader(1 + sum(each > self._merit(entry) for each in merits), who, entry) for who, entry in best)
        return sorted(ranked, key=lambda leader: leader.rank)

    @cached_property
    def charts(self) -> list[dict[str, Any]]:
        runs = [each.curve for entries in self.entries.values() for each in entries if each.counts and each.curve]
        axis, generations = f"Best of each generation: {self.assignment.unit}", self.assignment.generations
        return [chart.curves(axis, {"Class median": runs}, curve_generations(generations))] if runs else []

    def standing(self, student: Student) -> Standing:
        entries = self.entries[student.visitor_id]
        note = f"Run {len(entries)}: {entries[-1].state.lower()}" if entries else "Not started"
        return Standing(student, self._best(student) is not None, note)

    def runs(self, student: Student) -> Iterator[dict[str, Any]]:
        for number, entry in enumerate(self.entries[student.visitor_id], 1):
            yield {
                "run": number,
                "seed": entry.plan_json["seed"],
                "settings": " ".join(f"{name}={value}" for name, value in entry.chosen.items()),
                "measure": self.assignment.unit,
                "score": entry.score,
                "standard_error": entry.standard_error,
                "note": entry.state,
            }

    def _best(self, student: Student) -> Entry | None:
        scored = [each for each in self.entries[student.visitor_id] if each.score is not None]
        return max(scored, key=self._merit, default=None)

    def _merit(self, entry: Entry) -> float:
        return self.sign * (entry.score or 0)


def results_of(classroom: Classroom, assignment: Assignment | None) -> Results:
    if assignment and assignment.problem:
        return ProblemResults(classroom, assignment)
    if assignment and assignment.lesson:
        return LessonResults(classroom, assignment, assignment.lesson)
    return Results(classroom, assignment)


def spreadsheet(classroom: Classroom) -> Iterator[list[Any]]:
    yield COLUMNS
    for number, assignment in enumerate(classroom.assignments.order_by("pk"), 1):
        results = results_of(classroom, assignment)
        for student in results.students:
            about = results.about(student) | {"number": number}
            for run in list(results.runs(student)) or [{}]:
                yield [(about | run).get(column) for column in COLUMNS]
