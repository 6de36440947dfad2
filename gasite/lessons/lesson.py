"""One lesson, read from its Markdown file."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self, TypeVar, cast

from django.urls import reverse
from markdown_it import MarkdownIt
from pydantic import ValidationError

from evolution import InputError
from evolution.errors import explain, suggest
from gasite.lessons.blocks import (
    Block,
    Figure,
    Founders,
    FrontMatter,
    OutcomeText,
    Prediction,
    Prose,
    Question,
    QuotedCode,
)
from gasite.lessons.exercises import EXERCISES, Exercise
from gasite.lessons.exercises.code import Code
from gasite.lessons.expressions import Figures, evaluate, fill
from gasite.lessons.prose import as_html
from gasite.lessons.runs import RunDesign

B = TypeVar("B", bound=Block)
FRONT_MATTER = re.compile(r"\s*\+\+\+ *\n(.*?)\n\+\+\+ *\n", re.DOTALL)
BLOCKS: dict[str, type[Block]] = {
    "figure": Figure,
    "founders": Founders,
    "exercise": Exercise,
    "hand": Exercise,
    "predict": Prediction,
    "run": RunDesign,
    "outcome": OutcomeText,
    "question": Question,
    "code": QuotedCode,
}
PLAIN_FENCES = ("", "text", "python", "json")


@dataclass(frozen=True)
class Lesson:
    slug: str
    number: int
    about: FrontMatter
    blocks: tuple[Block, ...]

    @classmethod
    def read(cls, slug: str, number: int, text: str) -> Self:
        if not (front := FRONT_MATTER.match(text)):
            raise InputError("It must begin with front matter between two lines of +++.")
        about = _read_block(FrontMatter, "\n" + front[1], "The front matter")
        lesson = cls(slug, number, about, tuple(_split("\n" * front[0].count("\n") + text[front.end() :])))
        lesson._check()
        return lesson

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.slug])

    def all(self, kind: type[B]) -> list[B]:
        return [block for block in self.blocks if isinstance(block, kind)]

    @property
    def title(self) -> str:
        return self.about.title

    @property
    def exercise(self) -> Exercise | None:
        return next(iter(self.all(Exercise)), None)

    @property
    def prediction(self) -> Prediction:
        return self.all(Prediction)[0]

    @property
    def run(self) -> RunDesign:
        return self.all(RunDesign)[0]

    @property
    def questions(self) -> list[Question]:
        return self.all(Question)

    @property
    def outcomes(self) -> list[OutcomeText]:
        return self.all(OutcomeText)

    @property
    def expected(self) -> str:
        """The prediction's option that usually comes true."""
        confirms = self.outcomes[0].confirms
        return self.prediction.options[confirms - 1] if confirms else ""

    @property
    def asks_for_code(self) -> bool:
        return isinstance(self.exercise, Code)

    @property
    def runs_code(self) -> bool:
        """Whether it needs the sandbox."""
        return self.asks_for_code or any(group.runs_code for group in self.run.groups.values())

    @property
    def before_result(self) -> tuple[Block, ...]:
        return self.blocks[: self.blocks.index(self.run)]

    @property
    def after_result(self) -> tuple[Block, ...]:
        """What stays hidden until the learner's run has ended."""
        return self.blocks[self.blocks.index(self.run) + 1 :]

    def outcome(self, figures: Figures) -> OutcomeText:
        return next(each for each in self.outcomes if not each.when or evaluate(each.when, figures))

    def _check(self) -> None:
        if len(self.all(Prediction)) != 1 or len(self.all(RunDesign)) != 1 or self.prediction not in self.before_result:
            raise InputError("It needs one predict block and, after that, one run block.")
        outcomes = self.outcomes
        if not outcomes or outcomes[-1].when:
            raise InputError("Its last outcome block must have no `when`, so that every run gets an explanation.")
        if not self.questions or any(isinstance(each, OutcomeText | Question) for each in self.before_result):
            raise InputError("It needs at least one question block. Outcomes and questions go after the run.")
        if max(each.confirms or 0 for each in outcomes) > len(self.prediction.options):
            raise InputError("An outcome confirms an option that the prediction doesn't have.")
        if len(self.all(Exercise)) > 1 or self.exercise in self.after_result:
            raise InputError("It can have one exercise block, before the run.")
        for name, group in self.run.groups.items():
            if group.needs not in ("", self.exercise and self.exercise.makes):
                raise InputError(f"The group {name!r} uses the learner's {group.needs}, which no exercise block makes.")
            uses_functions = group.use_yours and isinstance(self.exercise, Code) and self.exercise.functions
            if uses_functions and not (group.script or group.fitness):
                raise InputError(f"The group {name!r} needs a `script` or `fitness` that uses the learner's functions.")
        if unknown := {each.group for each in self.all(Founders)} - self.run.groups.keys():
            raise InputError(f"A founders block asks for the group {min(unknown)!r}, which the run doesn't have.")
        self._check_text()

    def _check_text(self) -> None:
        outcomes = self.outcomes
        stand_ins = {name: [1.0] for name in self.run.names}
        for formula in [*self.run.claims, *(each.when for each in outcomes if each.when)]:
            evaluate(formula, stand_ins)
        for block in self.blocks:
            if isinstance(block, Prose | OutcomeText):
                as_html(fill(block.text, stand_ins if block in self.after_result else {}))
        for text in _texts([self.about.model_dump(), *(each.model_dump() for each in self.blocks)]):
            as_html(text)


def _texts(value: Any) -> Iterator[str]:
    """Every text that may hold a formula."""
    if isinstance(value, dict | list | tuple):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(each)
    elif isinstance(value, str) and "$" in value and "{{" not in value:
        yield value


def _split(text: str) -> Iterator[Block]:
    lines, done = text.split("\n"), 0
    for token in MarkdownIt().parse(text):
        kind = token.info.strip().lower()
        if token.type == "fence" and token.map and not token.level and kind not in PLAIN_FENCES:
            first, last = token.map
            if kind not in BLOCKS:
                raise InputError(f"Line {first + 1}: there is no block called {kind!r}. {suggest(kind, BLOCKS)}")
            yield from _prose(lines[done:first])
            toml = "\n" * (first + 1) + token.content  # so that a fault's line is counted from the top of the file
            yield _read_block(BLOCKS[kind], toml, f"The {kind} block at line {first + 1}")
            done = last
    yield from _prose(lines[done:])


def _prose(lines: list[str]) -> Iterator[Prose]:
    if text := "\n".join(lines).strip():
        yield Prose(text=text)


def _read_block(kind: type[B], text: str, where: str) -> B:
    try:
        data: dict[str, Any] = tomllib.loads(text)
        if kind is Exercise:
            if (name := str(data.get("kind"))) not in EXERCISES:
                raise InputError(f"{where}: there is no kind called {name!r}. {suggest(name, EXERCISES)}")
            return cast(B, EXERCISES[name].model_validate(data))
        return kind.model_validate(data)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{where} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise InputError(f"{where}: {explain(error)}") from None
