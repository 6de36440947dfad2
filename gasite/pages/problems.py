"""Finding a problem's address and templates, so that shared pages name no problem."""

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
