"""Markdown as HTML, with formulas between dollar signs as MathML."""

import re
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.dollarmath import dollarmath_plugin

from evolution import InputError

BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(m|kg|J)\b)")


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # its errors share no other base class
        raise InputError(f"The formula {latex!r} can't be read as LaTeX.") from None


def _keep_units_with_numbers(state: StateCore) -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "text":
                token.content = BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", token.content)


MARKDOWN = MarkdownIt("js-default", {"typographer": True}).use(
    dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, renderer=_mathml
)
MARKDOWN.core.ruler.push("units", _keep_units_with_numbers)


@lru_cache(maxsize=1024)
def as_html(text: str) -> SafeString:
    """Wide code scrolls, so a keyboard must be able to reach it."""
    return mark_safe(MARKDOWN.render(text).replace("<pre>", '<pre tabindex="0">'))


@lru_cache(maxsize=1024)
def as_inline_html(text: str) -> SafeString:
    return mark_safe(MARKDOWN.renderInline(text))
