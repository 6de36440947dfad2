"""A history as chart data of bounded size."""

from typing import Any

from gasite.processes.models import Process
from gasite.wording import in_words

MAX_POINTS = 600
MAX_MARKS = 20


def history_columns(process: Process, after: int = -1) -> list[list[Any]]:
    """Generation, best, mean and diversity after a given generation. A long stretch is sampled evenly."""
    last = process.length - 1
    rows = process.generations.filter(number__gt=after, number__lte=last)
    if (stride := (last - after) // MAX_POINTS + 1) > 1:
        rows = rows.filter(number__in=[*range(after + 1, last, stride), last])
    history = rows.history()
    return [[float(f"{row[name]:.6g}") for row in history] for name in ("generation", "best", "mean", "diversity")]


def change_marks(process: Process, *, is_owner: bool = False) -> list[dict[str, Any]]:
    """The latest places where settings changed or strategies were added, with a few words for each."""
    plan, marks = process.plan, []
    numbers = sorted({each.generation for each in plan.changes if each.settings or each.supplied})
    for number in numbers[-MAX_MARKS:]:
        before, after = (dict(in_words(plan.stage(each).settings)) for each in (max(0, number - 1), number))
        words = [
            f"{label}: {value}" if len(value) < 30 else f"New {label.lower()}"
            for label, value in after.items()
            if value != before[label]
        ]
        if len(supplied := plan.supplied(number)) == 1:
            words.append(f"{'Yours' if is_owner else 'Added'}: {supplied[0].name or 'a strategy'}"[:40])
        elif supplied and number:
            words.append(f"Added {len(supplied)} strategies")
        if words:
            marks.append({"x": number, "label": ", ".join(words)})
    return marks


def score_axis(process: Process) -> str:
    """A change of rules can change what scores are counted in."""
    plan = process.plan
    return ", then ".join(dict.fromkeys(plan.problem.unit(stage.settings) for stage in plan.stages))
