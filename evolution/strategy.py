"""One strategy with the rules it plays by, and the JSON that holds it."""

import difflib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ValidationError

from evolution import problems
from evolution.arrays import Floats
from evolution.errors import EvolutionError, InputError, explain
from evolution.goals import SECOND_SCORE
from evolution.objective import HasObjective
from evolution.problem import AnyProblem
from evolution.randomness import check_seed, scoring_seeds
from evolution.rewards import PLAIN_SCORE, UNDEFINED, check_reward, tallies_in
from evolution.settings import MAX_TRIALS, Settings
from evolution.trials import Record, Trials, score_here, score_on_every_core

USUAL_TRIALS = 100
SCORES = ("score", SECOND_SCORE, PLAIN_SCORE)


class _StrategyFile(BaseModel):
    problem: str
    settings: dict[str, Any] = {}
    genes: dict[str, Any]
    title: str = ""
    credit: str = ""


@dataclass(frozen=True, eq=False)
class Strategy(HasObjective):
    problem: AnyProblem
    settings: Settings
    genes: Floats
    title: str = ""
    credit: str = ""

    def __repr__(self) -> str:
        return f"<Strategy for {self.problem.title}: {self.named_genes}>"

    @classmethod
    def from_json(cls, data: Any, overrides: Mapping[str, Any] | None = None) -> Self:
        if not isinstance(data, dict) or "genes" not in data:
            raise InputError('This is not a strategy: it should be a JSON object with "problem" and "genes".')
        for key in data.keys() - {"settings"}:
            # Other keys are the author's own notes, but mistyped settings must not be left out in silence.
            if difflib.get_close_matches(key.lower(), ["settings"], cutoff=0.8):
                raise InputError(f"A strategy has no key called {key!r}. Did you mean 'settings'?")
        try:
            file = _StrategyFile.model_validate(data)
        except ValidationError as error:
            raise explain(error) from None
        problem = problems.get_problem(file.problem)
        settings = problem.settings_type.parse(
            {**problem.implied_settings(file.genes), **file.settings, **(overrides or {})}
        )
        check_reward(problem, settings)
        return cls(problem, settings, problem.read_genes(settings, file.genes), file.title, file.credit)

    def to_json(self) -> dict[str, Any]:
        labels = {name: text for name, text in [("title", self.title), ("credit", self.credit)] if text}
        return {"problem": self.problem.name, **labels, "settings": self.settings.rules, "genes": self.named_genes}

    @property
    def named_genes(self) -> dict[str, Any]:
        return self.problem.write_genes(self.settings, self.genes)

    @property
    def plain_unit(self) -> str:
        return self.problem.unit(self.settings)

    @property
    def why_unscored(self) -> str:
        """What to say when one of its trials has no score."""
        if self.settings.reward:
            return f"In a {self.problem.trial_noun}, this strategy has no reward: {UNDEFINED}"
        return "This strategy's score is not a finite number."

    def describe(self) -> Any:
        return self.problem.describe(self.settings, self.genes)

    def thumbnail(self) -> dict[str, Any]:
        return self.problem.thumbnail(self.settings, self.genes)

    def trials(self, count: int, seed: int, *, every_tally: bool = False) -> Trials:
        if not 1 <= count <= MAX_TRIALS:
            raise InputError(trials=f"This must be between 1 and {MAX_TRIALS:,}.")
        return Trials(self.problem, self.settings, self.genes[None], scoring_seeds(seed, count), every_tally)

    def score(self, trials: int = USUAL_TRIALS, seed: int = 0) -> Record:
        """Its record on trials that it never trained on. One is enough where luck plays no part."""
        unseen = self.trials(trials if self.settings.noisy else 1, seed, every_tally=True)
        record = Record().plus_results(score_on_every_core(unseen))
        if not record.trials:
            raise EvolutionError(self.why_unscored)
        return record

    def replay(self, seed: int = 0) -> dict[str, Any]:
        return self.problem.replay(self.settings.without_reward, self.genes, check_seed(seed)) | self._reward_in(seed)

    def frames(self, seed: int, start: int, count: int) -> dict[str, Any]:
        plain = self.problem.frames(self.settings.without_reward, self.genes, check_seed(seed), start, count)
        reward = self._reward_in(seed)
        return plain | reward | {name: None for name in SCORES if math.isnan(reward.get(name, 0))}

    def behind_reward(self, record: Record) -> dict[str, float]:
        """Its plain score, and the tallies that its reward uses, in an average trial of its record.

        Where luck plays no part the record may be empty, and one trial tells all.
        """
        if not self.settings.reward or (self.settings.noisy and not record.trials):
            return {}
        if record.trials:
            means = {name: total / record.trials for name, total in record.tallies.items()}
        else:
            means = replace(self, settings=self.settings.without_reward)._results(0)
            means[PLAIN_SCORE] = means["score"]
        return {name: means[name] for name in (PLAIN_SCORE, *tallies_in(self.settings.reward)) if name in means}

    def _reward_in(self, seed: int) -> dict[str, Any]:
        """What a reward changes in the account of one trial."""
        if not self.settings.reward:
            return {}
        tallies = self._results(seed)
        return {name: tallies.pop(name) for name in SCORES if name in tallies} | {"tallies": tallies}

    def _results(self, seed: int) -> dict[str, Any]:
        trial = Trials(self.problem, self.settings, self.genes[None], np.array([seed]), every_tally=True)
        return {name: values.item() for name, values in score_here(trial).items()}


@cache
def shipped_strategies() -> dict[str, Strategy]:
    """The files in each problem's `strategies` folder, by name."""
    paths = sorted(problems.FOLDER.glob("*/strategies/*.json"))
    return {path.stem: Strategy.from_json(json.loads(path.read_bytes())) for path in paths}
