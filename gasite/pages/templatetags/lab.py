"""Tags and filters that every template has."""

import json
from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from evolution import Strategy, gene_pictures, problems
from evolution.problem import AnyProblem
from evolution.warm_up import random_strategy
from gasite import addresses, wording
from gasite.pages.groups import grouped_problems
from gasite.pages.problems import has_part, opens, problem_asset, problem_templates

register = template.Library()
register.filter("readable", wording.readable)
register.filter("digits_apart", wording.digits_apart)
register.filter("ranked", wording.ranked)
register.filter("rough_duration", wording.rough_duration)
register.filter("in_effect", wording.in_effect)
register.filter("part", problem_templates)
register.filter("has_part", has_part)
register.filter("opens", opens)
register.filter("shareable_link", addresses.shareable_link)
register.filter("others_can_reach", addresses.others_can_reach)
register.filter("random_strategy", random_strategy)
register.simple_tag(problems.all_problems, name="all_problems")
register.simple_tag(grouped_problems)


@register.filter
def as_json(value: Any) -> str:
    """For a data attribute, where it is escaped like any other text."""
    return json.dumps(value, separators=(",", ":"))


@register.filter
def is_code(value: str) -> bool:
    return isinstance(value, wording.ShownAsCode)


@register.filter
def title_tags(title: SafeString) -> str:
    """A page's title, for its tab and for the preview of a link to it."""
    return format_html('<title>{0} · Evolution Lab</title>\n  <meta property="og:title" content="{0}">', title)


@register.filter
def asset(problem: AnyProblem, file: str) -> str:
    return static(problem_asset(problem.name, file))


@register.filter
def problem_title(name: str) -> str:
    """Its name, if it is a plug-in that has gone."""
    try:
        return problems.get_problem(name).title
    except problems.MissingProblemError:
        return name


@register.filter
def has_a_card(process: Any) -> bool:
    """Whether its plan can be read, and its best strategy's genes are still its problem's."""
    return opens(process, "unit") and (not process.length or opens(process.best, "strategy"))


@register.simple_tag
@cache
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, route: str, label: str, *arguments: Any, css: str = "") -> str:
    """A link in the site's header, marked while the page is under it. The server's error page has no request."""
    address = _address(route, *arguments)
    return _link(css, address, label, inside="request" in context and context["request"].path.startswith(address))


@cache
def _address(route: str, *arguments: Any) -> str:
    return reverse(route, args=arguments)


@cache
def _link(css: str, address: str, label: str, *, inside: bool) -> str:
    return format_html('<a class="{}" href="{}" aria-current="{}">{}</a>', css, address, str(inside).lower(), label)


@register.simple_tag(takes_context=True)
def page_query(context: template.Context, parameter: str, number: int) -> str:
    """The request's query with another page number, and without the mark that a poll adds."""
    query = context["request"].GET.copy()
    query[parameter or "page"] = str(number)
    query.pop("shown", None)
    return f"?{query.urlencode()}"


@register.filter
def gene_bars(strategy: Strategy) -> dict[str, str]:
    return gene_pictures.thumbnail(strategy.problem.genome(strategy.settings), strategy.genes)


@register.filter
def gene_values(strategy: Strategy) -> list[tuple[str, Any]]:
    """What `describe` gives, if that is a value for each name, and else the genes. Only fractions are rounded."""
    described = strategy.describe()
    named = described if isinstance(described, dict) else strategy.named_genes
    return [(name, wording.readable(value, 4) if isinstance(value, float) else value) for name, value in named.items()]
