import numpy as np
from django import template

from evolution import Strategy
from gasite.problems.tetris import links, plots

register = template.Library()
register.filter("plot", plots.plot)
register.filter("as_link", links.write_link)


@register.filter
def as_typed(gene: float) -> str:
    """Exact, but with no power of ten at its end, where a narrow field would hide it."""
    return np.format_float_positional(gene, trim="-")


@register.filter
def on_shorter_board(strategy: Strategy) -> Strategy | None:
    rows = links.shorter_board(strategy.settings.rules["rows"])
    return links.under_rules(strategy, rows=rows) if rows else None
