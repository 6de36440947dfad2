"""Finding a problem's address and templates, so that shared pages name no problem."""

from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from evolution.problem import AnyProblem
from evolution.problems import NAMES, get_problem


class ProblemConverter:
    regex = "|".join(NAMES)

    def to_python(self, value: str) -> AnyProblem:
        return get_problem(value)

    def to_url(self, value: AnyProblem | str) -> str:
        return value if isinstance(value, str) else value.name


def problem_templates(problem: AnyProblem, part: str) -> list[str]:
    """The problem's own template for a part of a page, and then the one that serves any problem."""
    return [f"problems/{problem.name}/{part}.html", f"problems/{part}.html"]


def has_part(problem: AnyProblem, part: str) -> bool:
    """Whether the problem has a template of its own for this."""
    try:
        get_template(problem_templates(problem, part)[0])
    except TemplateDoesNotExist:
        return False
    return True
