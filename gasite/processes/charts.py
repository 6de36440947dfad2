"""A history as chart data of bounded size."""

from functools import cache
from typing import Any

from evolution.objective import REWARD
from evolution.settings import Settings
from gasite.prepared import ARGUMENT, SECOND_ARGUMENT, THIRD_ARGUMENT, Prepared
from gasite.processes.generations import CHARTED, Generation
from gasite.processes.models import Process
from gasite.processes.periods import LONGEST_VALUE, periods_until
from gasite.wording import in_words

MAX_POINTS = 600
MAX_MARKS = 20


def history_columns(process: Process, after: int = -1) -> list[list[Any]]:
    """A column for each figure in `CHARTED`, after a given generation. A long stretch is sampled evenly."""
    last = process.length - 1
    if (stride := (last - after) // MAX_POINTS + 1) > 1:
        sample = process.generations.filter(number__in=[*range(after + 1, last, stride), last])
        history = list(sample.order_by("number").values_list(*CHARTED))
    else:
        history = _stretch().rows(process.pk, after, last)
    return [[row[at] and float(f"{row[at]:.6g}") for row in history] for at in range(len(CHARTED))]


@cache
def _stretch() -> Prepared:
    rows = Generation.objects.filter(process=ARGUMENT, number__gt=SECOND_ARGUMENT, number__lte=THIRD_ARGUMENT)
    return Prepared.of(rows.order_by("number").values_list(*CHARTED))


def change_marks(process: Process) -> list[dict[str, Any]]:
    """The latest places where settings changed or strategies were added, with a few words for each."""
    plan, marks = process.plan, []
    numbers = sorted({each.generation for each in plan.changes if each.settings or each.supplied})
    for number in numbers[-MAX_MARKS:]:
        words = _changes_in_words(plan.stage(max(0, number - 1)).settings, plan.stage(number).settings)
        if len(supplied := plan.supplied(number)) == 1:
            words.append(f"Added: {supplied[0].name or 'a strategy'}"[:40])
        elif supplied and number:
            words.append(f"Added {len(supplied)} strategies")
        if words:
            marks.append({"x": number, "label": ", ".join(words)})
    return marks


def _changes_in_words(before: Settings, after: Settings) -> list[str]:
    old, new, words = dict(in_words(before)), dict(in_words(after)), []
    for name, field in type(after).model_fields.items():
        if getattr(before, name) != getattr(after, name):
            label = field.title or name
            tells = len(new[label]) < LONGEST_VALUE and new[label] != old[label]
            words.append(f"{label}: {new[label]}" if tells else f"New {label.lower()}")
    return words


def chart_periods(process: Process) -> list[dict[str, Any]]:
    """Where its line of scores breaks, and what each part is counted in. Two rewards never share an axis."""
    return [
        {
            **period._asdict(),
            "unit": f"{REWARD}: {period.reward}" if period.unit == REWARD else period.unit,
            "maximises": process.plan.stage(period.first).maximises,
        }
        for period in periods_until(process.plan, process.length - 1)
    ]
