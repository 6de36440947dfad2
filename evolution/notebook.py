"""A process as a notebook shows it: one piece of HTML, with no script or style sheet.

Text takes the notebook's own colour, and the two other colours show on light and on dark.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from evolution import gene_pictures, svg
from evolution.engine import Generation
from evolution.number_text import readable
from evolution.plan import Plan
from evolution.population import Population

COLOURS = {"best": "#17a078", "mean": "#5585e0"}
LEFT, RIGHT, TOP, BOTTOM = 72, 450, 24, 176  # of the plot, in a chart of 460 × 200
MOST_POINTS = 600
MOST_GENES = 24
MOST_LETTERS = 60
FAINT = 'style="opacity:0.75"'


def as_html(name: str, plan: Plan, history: Sequence[dict[str, Any]], latest: Generation | None) -> str:
    title = escape(name or plan.problem.subject(plan.settings))
    count = f"{len(history):,} generation{'' if len(history) == 1 else 's'}"
    heading = f"<div><b>{title}</b> <span {FAINT}>· seed {plan.seed} · {count}</span></div>"
    if latest is None:
        return f"{heading}<div>Call its <code>evolve()</code> to begin.</div>"
    comparable = history[latest.population.stage.rules_since :]
    layout = "display:flex;flex-wrap:wrap;gap:12px 32px;align-items:flex-start;margin-top:8px"
    return f'{heading}<div style="{layout}">{_chart(comparable)}{_front(latest.population)}{_best(latest)}</div>'


def _chart(history: Sequence[dict[str, Any]]) -> str:
    places = np.linspace(0, len(history) - 1, min(len(history), MOST_POINTS)).round().astype(int)
    numbers = np.array([history[place]["generation"] for place in places])
    lines = {name: np.array([history[place][name] for place in places]) for name in COLOURS}
    low, high = np.min([*lines.values()]), np.max([*lines.values()])
    x = LEFT + (RIGHT - LEFT) * (numbers - numbers[0]) / max(1, numbers[-1] - numbers[0])

    generations = f"{numbers[0]:,}", f"{numbers[-1]:,}" if len(numbers) > 1 else ""
    parts = [_axes("Generation", generations, (readable(low), readable(high) if high > low else ""))]
    for place, name in [(1, "mean"), (0, "best")]:
        y = BOTTOM - (BOTTOM - TOP) * (lines[name] - low) / (high - low or 1)
        key = LEFT + 110 * place
        path = svg.polyline(x, y) + svg.dots(x[-1], y[-1]) + svg.polyline([key, key + 14], 8)
        parts.append(f'<path d="{path}" fill="none" stroke="{COLOURS[name]}" stroke-width="2" stroke-linecap="round"/>')
        parts.append(_text(key + 20, 12, f"{name.capitalize()} score", "start"))
    return _picture(460, 200, "The best and the mean score of each generation", "".join(parts))


def _front(population: Population) -> str:
    if not population.has_two_goals:
        return ""
    pairs, (first, second) = population.score_pairs[population.front], population.stage.goals
    low, high = pairs.min(axis=0), pairs.max(axis=0)
    across, up = ((pairs - low) / np.where(high > low, high - low, 1)).T
    dots = svg.dots(LEFT + (RIGHT - LEFT) * across, BOTTOM - (BOTTOM - TOP) * up)
    parts = [
        _axes(escape(first.name), (readable(low[0]), readable(high[0])), (readable(low[1]), readable(high[1]))),
        _text(LEFT, 12, f"The front: {escape(second.name)}, against {escape(first.name)}", "start"),
        f'<path d="{dots}" stroke="{COLOURS["best"]}" stroke-width="5" stroke-linecap="round"/>',
    ]
    return _picture(460, 200, "The strategies that nothing beats at both goals", "".join(parts))


def _axes(title: str, across: tuple[str, str], up: tuple[str, str]) -> str:
    """`across` and `up` are the labels at each axis's ends."""
    parts = [
        f'<path d="{svg.polyline([LEFT, LEFT, RIGHT], [TOP, BOTTOM, BOTTOM])}" fill="none" stroke="#888"/>',
        _text(LEFT - 6, BOTTOM, up[0], "end"),
        _text(LEFT - 6, TOP + 8, up[1], "end"),
        _text(LEFT, BOTTOM + 17, across[0], "start"),
        _text((LEFT + RIGHT) / 2, BOTTOM + 17, title, "middle"),
        _text(RIGHT, BOTTOM + 17, across[1], "end"),
    ]
    return "".join(parts)


def _best(latest: Generation) -> str:
    strategy, contender = latest.best, latest.contenders[0]
    problem, settings = strategy.problem, strategy.settings
    trials = f" on unseen {problem.trial_noun}s" if settings.noisy else ""
    score = f"{readable(contender.score, 6)} {strategy.unit}{trials}"
    about = f"From generation {contender.generation:,}; {'higher' if strategy.maximises else 'lower'} is better"

    paths = gene_pictures.thumbnail(latest.population.stage.genome, strategy.genes)
    bars = f'<path d="{paths["cells"]}" fill="#888" opacity="0.2"/><path d="{paths["bars"]}" fill="{COLOURS["best"]}"/>'
    figures = list(problem.figures(settings, strategy.genes).items())
    genes = [
        f"<span><span {FAINT}>{escape(name[:MOST_LETTERS])}:</span> {escape(value[:MOST_LETTERS])}</span>"
        for name, value in figures[:MOST_GENES]
    ]
    if len(figures) > MOST_GENES:
        genes.append(f"<span {FAINT}>and {len(figures) - MOST_GENES:,} more</span>")
    return (
        f'<div style="flex:1 1 260px;max-width:460px"><div><b>Best strategy: {escape(score)}</b></div>'
        f"<div {FAINT}>{about}</div>{_picture(160, 100, 'Its genes, as bars', bars)}"
        f'<div style="display:flex;flex-wrap:wrap;gap:0 16px">{" ".join(genes)}</div></div>'
    )


def _picture(width: int, height: int, label: str, contents: str) -> str:
    size = f'viewBox="0 0 {width} {height}" width="{width}" style="max-width:100%;height:auto"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" aria-label="{label}">{contents}</svg>'


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="12" fill="currentColor">{words}</text>'
