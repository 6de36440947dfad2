"""A history as chart data of bounded size."""

from typing import Any

from gasite.processes.models import Process

MAX_POINTS = 600


def history_columns(process: Process, after: int = -1) -> list[list[Any]]:
    """Generation, best, mean and diversity after a given generation. A long stretch is sampled evenly."""
    last = process.length - 1
    rows = process.generations.filter(number__gt=after, number__lte=last)
    if (stride := (last - after) // MAX_POINTS + 1) > 1:
        rows = rows.filter(number__in=[*range(after + 1, last, stride), last])
    history = rows.history()
    return [[float(f"{row[name]:.6g}") for row in history] for name in ("generation", "best", "mean", "diversity")]


def change_marks(process: Process) -> list[dict[str, Any]]:
    """Where settings changed or strategies were added, with a few words for each."""
    fields = process.plan.problem.settings_type.model_fields
    marks = []
    for change in process.plan.changes:
        words = [f"{fields[name].title}: {value}"[:40] for name, value in change.settings.items()]
        if len(change.supplied) == 1:
            marks.append({"x": change.generation, "label": f"Yours: {change.supplied[0].name or 'a strategy'}"[:40]})
        elif change.supplied:
            words.append(f"Added {len(change.supplied)} strategies")
        if words and change.generation:
            marks.append({"x": change.generation, "label": ", ".join(words)})
    return marks
