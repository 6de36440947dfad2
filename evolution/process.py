"""A whole process in memory, for notebooks and scripts."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from evolution import notebook
from evolution.engine import Generation
from evolution.errors import EvolutionError
from evolution.files import open_process, write_process
from evolution.plan import Plan
from evolution.problem import AnyProblem
from evolution.progress import with_progress
from evolution.settings import check_room
from evolution.stopping import evolve_until_solved
from evolution.storage.saved import SavedGeneration
from evolution.storage.writing import replace_file
from evolution.strategy import Strategy
from evolution.trials import score_on_every_core


@dataclass(eq=False)
class Process:
    """A plan and its generations so far. `process[3]` is generation 3; they are kept packed, as in a file."""

    plan: Plan
    saved: list[SavedGeneration] = field(default_factory=list)
    name: str = ""

    @classmethod
    def create(
        cls,
        problem: str | AnyProblem,
        preset: str | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> Self:
        return cls(Plan.create(problem, preset, settings, seed))

    @classmethod
    def load(
        cls, path: str | Path, problem: AnyProblem | None = None, operators: Iterable[Callable[..., Any]] = ()
    ) -> Self:
        """A file holds no code, so a problem or operators of your own must be given again."""
        with Path(path).open("rb") as file:
            reader = open_process(file, problem)
            return cls(reader.head.plan.with_functions(operators), list(reader.generations()), reader.head.name)

    def evolve(self, generations: int | None = None) -> Self:
        """Add that many generations, or the preset's number, unless a target is reached first.

        If it is interrupted, the whole ones are kept.
        """
        count = self.plan.default_generations if generations is None else generations
        check_room(len(self), count)
        new = evolve_until_solved(self.plan, count, self[-1] if self.saved else None, score_on_every_core)
        with closing(with_progress(new, count, "Generations")) as shown:
            for generation in shown:
                self.saved.append(SavedGeneration.of(generation))
        return self

    def save(self, path: str | Path) -> None:
        replace_file(Path(path), write_process(self.plan, self.saved, self.name))

    @property
    def history(self) -> list[dict[str, Any]]:
        return [dict(each.summary) for each in self.saved]

    @property
    def best(self) -> Strategy:
        return self._latest().best

    @property
    def best_score(self) -> float | None:
        return self._latest().contenders[0].score

    @property
    def front(self) -> list[dict[str, Any]]:
        """With two goals: the `scores` and `genes` of each strategy in the last generation that no other dominates."""
        return self._latest().population.front_as_json()

    def __len__(self) -> int:
        return len(self.saved)

    def __getitem__(self, number: int) -> Generation:
        return self.saved[number].load(self.plan)

    def __repr__(self) -> str:
        return f"<Process: {self.plan.problem.title}, seed {self.plan.seed}, {len(self):,} generations>"

    def _repr_html_(self) -> str:
        return notebook.as_html(self.name, self.plan, self.history, self[-1] if self.saved else None)

    def _latest(self) -> Generation:
        if not self.saved:
            raise EvolutionError("This process has no generations yet. Call its evolve() first.")
        return self[-1]
