"""What a generation keeps of its trials."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Floats, Ints
from evolution.errors import EvolutionError
from evolution.goals import ONE_OR_TWO, SECOND_SCORE
from evolution.stage import Stage
from evolution.trials import Scorer, Trials


class TrialResults(NamedTuple):
    """Each has a row for each strategy."""

    trial_scores: Floats  # with a column for each seed
    second_scores: Floats | None = None  # with two goals: the mean of its trials
    behaviours: Floats | None = None  # with novelty search: the mean of each tally that says what it did

    @classmethod
    def of(cls, scorer: Scorer, stage: Stage, genes: Floats, seeds: Ints) -> Self:
        """Run every strategy on every seed."""
        if not len(genes):
            return cls(np.empty((0, len(seeds))))
        results = scorer(Trials(stage.problem, stage.settings, genes, seeds))

        def table(name: str) -> Floats:
            return np.asarray(results[name], float).reshape(len(genes), len(seeds))

        second = table(SECOND_SCORE).mean(axis=1) if SECOND_SCORE in results else None
        behaviours = [np.nan_to_num(table(name).mean(axis=1), posinf=0, neginf=0) for name in stage.behaviour]
        return cls(table("score"), second, np.column_stack(behaviours) if behaviours else None).checked()

    def take(self, places: Ints) -> Self:
        return type(self)._make(None if rows is None else rows[places] for rows in self)

    def merged_with(self, others: Self, is_own: NDArray[np.bool]) -> Self:
        """These in the places that are marked, and the others in the rest."""
        merged = [_merged(own, other, is_own) for own, other in zip(self, others, strict=True)]
        return type(self)._make(merged).checked()

    def checked(self) -> Self:
        if self.second_scores is not None:
            has_score = np.isfinite(self.trial_scores).all(axis=1)
            if not np.isfinite(self.second_scores[has_score]).all():
                raise EvolutionError(ONE_OR_TWO)
        return self


def _merged(own: Floats | None, others: Floats | None, is_own: NDArray[np.bool]) -> Floats | None:
    """Strategies of which none has a score can't have shown that they lack a second."""
    if (either := others if own is None else own) is None:
        return None
    merged = np.empty((len(is_own), *either.shape[1:]))
    merged[is_own], merged[~is_own] = (np.nan if rows is None else rows for rows in (own, others))
    return merged
