"""A generation's strategies, once they are scored."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.births import Births, Origin
from evolution.errors import EvolutionError
from evolution.fitness import Fitness, best_first
from evolution.fronts import best_front, hypervolume
from evolution.plan import Plan
from evolution.results import TrialResults
from evolution.rewards import UNDEFINED, RewardError
from evolution.stage import Stage
from evolution.strategy import Strategy
from evolution.trials import Trials, score_here, score_table
from evolution.variety import island_numbers


@dataclass(frozen=True, eq=False)
class Population:
    """Their genes, their births and the score of every trial.

    Scores, and the ranking by them, are what is reported. Fitness is what breeding goes by.
    """

    plan: Plan
    number: int
    genes: Floats  # a row for each strategy
    births: Births
    seeds: Ints  # of the trials that all of them ran
    results: TrialResults
    # memory.py passes these two from each generation to the next.
    archive: Floats | None = None  # with novelty search: what some strategies of earlier generations did
    reference: Floats | None = None  # with two goals: the pair of scores from which hypervolume is measured
    is_island: bool = False  # only part of a generation, which may be a part where nobody has a score

    def __repr__(self) -> str:
        return f"<Population: generation {self.number}, {len(self.genes):,} strategies>"

    @cached_property
    def stage(self) -> Stage:
        return self.plan.stage(self.number)

    @property
    def trial_scores(self) -> Floats:
        return self.results.trial_scores

    @cached_property
    def scores(self) -> Floats:
        return self.trial_scores.sum(axis=1) / len(self.seeds) if len(self.seeds) > 1 else self.trial_scores[:, 0]

    @cached_property
    def scores_for_steps(self) -> Floats:
        """What a problem that scales its mutations goes by: the plain scores."""
        if self.stage.settings.reward and self.plan.problem.scales_steps:
            return self.plain_scores(np.arange(len(self.genes)))
        return self.scores

    def plain_scores(self, places: Ints) -> Floats:
        """A generation records only its rewards, so this runs those strategies' trials again."""
        trials = Trials(self.plan.problem, self.stage.settings.without_reward, self.genes[places], self.seeds)
        return score_table(score_here, trials).mean(axis=1)

    @cached_property
    def signed_scores(self) -> Floats:
        """The scores, turned so that higher is better. A strategy without a finite score is the worst."""
        scored = np.isfinite(self.scores)
        if not np.count_nonzero(scored) and not self.is_island:
            if self.stage.settings.reward:
                raise RewardError(f"No strategy in generation {self.number} has a reward: {UNDEFINED}")
            raise EvolutionError(f"No strategy in generation {self.number} got a score that is a finite number.")
        return np.where(scored, self.scores if self.stage.maximises else -self.scores, -np.inf)

    @cached_property
    def ranking(self) -> Ints:
        """Places, with the best score first. A tie goes to the better second score, or else to the earlier place."""
        if self.has_two_goals:
            first, second = self.signed_pairs.T
            return np.lexsort([-second, -first])
        return best_first(self.signed_scores)

    @cached_property
    def fitness(self) -> Fitness:
        signed_pairs = self.signed_pairs if self.has_two_goals else None
        return Fitness(
            self.stage,
            self.genes,
            self.signed_scores,
            signed_pairs,
            self.behaviours,
            self.archive,
            self.plan.own_fitness,
        )

    @cached_property
    def islands(self) -> Ints:
        """The island of each place, counted from 0."""
        return island_numbers(len(self.genes), self.stage.settings.islands)

    @property
    def behaviours(self) -> Floats:
        """What each strategy did. Where the problem has no tallies for that, its genes stand in."""
        return self.genes if self.results.behaviours is None else self.results.behaviours

    @property
    def has_two_goals(self) -> bool:
        return self.results.second_scores is not None

    @cached_property
    def score_pairs(self) -> Floats:
        """With two goals: a row of both scores for each strategy."""
        assert self.results.second_scores is not None
        return np.column_stack([self.scores, self.results.second_scores])

    @cached_property
    def signed_pairs(self) -> Floats:
        """Those pairs, turned so that higher is better."""
        return np.where(np.isfinite(self.signed_scores)[:, None], self.score_pairs * self.stage.signs, -np.inf)

    @cached_property
    def front(self) -> Ints:
        """With two goals: the places of the strategies that nobody dominates, in the order of their first scores."""
        places = best_front(self.signed_pairs)
        return places if self.stage.maximises else places[::-1]

    @cached_property
    def candidates(self) -> Ints:
        """The places that selection chooses from, the fittest first."""
        fitness = self.fitness.values
        places = self.ranking if fitness is self.signed_scores else best_first(fitness)
        return (places[places != 0] if self.holds_kept_best else places).astype(np.int16)

    @property
    def holds_kept_best(self) -> bool:
        """Whether the first place holds the best from before a restart, which never breeds."""
        return self.births.origins.item(0) == Origin.KEPT

    def competes_in(self, stage: Stage) -> bool:
        """Whether these compete with their children for the places of the next generation. With two goals they must."""
        return stage.settings.parents_compete or (self.has_two_goals and self.number >= stage.rules_since)

    def results_stand_in(self, stage: Stage) -> bool:
        """Whether those that do needn't run again. Luck or new settings leave no result standing."""
        return self.competes_in(stage) and not stage.settings.draws_new_trials and stage.first <= self.number

    def take(self, places: Ints) -> Self:
        return replace(
            self, genes=self.genes[places], births=self.births.take(places), results=self.results.take(places)
        )

    def island(self, places: Ints) -> Self:
        """Those strategies as a population of their own. Their fitness is worked out among them alone."""
        return replace(self.take(places), is_island=True)

    def strategy(self, place: int) -> Strategy:
        return self.plan.strategy(self.number, self.genes[place])

    def front_as_json(self) -> list[dict[str, Any]]:
        """Empty with one goal."""
        places = self.front.tolist() if self.has_two_goals else []
        return [{"scores": self.score_pairs[at].tolist(), "genes": self.strategy(at).named_genes} for at in places]

    def summary(self) -> dict[str, Any]:
        """This generation's entry in the history."""
        scores = self.scores[np.isfinite(self.scores)]
        summary = {
            "generation": self.number,
            "best": float(self.scores[self.ranking[0]]),
            "mean": float(scores.sum()) / len(scores),
            "diversity": self.stage.genome.diversity(self.genes),
        }
        if self.reference is not None:
            summary["hypervolume"] = hypervolume(self.signed_pairs, self.reference * self.stage.signs)
        return summary
