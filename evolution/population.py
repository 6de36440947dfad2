"""A generation's strategies, once they are scored."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from evolution.arrays import Floats, Ints
from evolution.births import Births, Origin
from evolution.errors import EvolutionError
from evolution.fronts import best_front, fitness_by_front, hypervolume
from evolution.plan import Plan
from evolution.results import Results
from evolution.rewards import UNDEFINED, RewardError
from evolution.stage import Stage
from evolution.strategy import Strategy
from evolution.trials import Trials, score_here, score_table
from evolution.variety import crowds, island_numbers, leads, niches, novelty, straight_gaps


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
    results: Results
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
            return np.lexsort(-self.points.T[::-1])
        return _best_first(self.signed_scores)

    @cached_property
    def fitness(self) -> Floats:
        variety = self.stage.settings.variety
        if variety == "sharing":
            return leads(self.merit) / self.crowds
        return self.novelty if variety == "novelty" else self.merit

    @cached_property
    def merit(self) -> Floats:
        """Fitness before anything is done to keep variety."""
        if self.plan.own_fitness:
            return self.plan.own_fitness(self.genes, self.points if self.has_two_goals else self.signed_scores)
        if self.has_two_goals:
            return fitness_by_front(self.points)
        return self.plan.problem.breeding_fitness(self.stage.settings, self.genes, self.signed_scores)

    @cached_property
    def crowds(self) -> Floats:
        return crowds(self._gaps, _best_first(self.merit), self.stage.settings.sharing_radius)

    @property
    def niches(self) -> Ints:
        return niches(self._gaps, self.ranking, self.stage.settings.sharing_radius)

    @cached_property
    def _gaps(self) -> Floats:
        return self.stage.genome.gaps(self.genes, self.genes)

    @cached_property
    def islands(self) -> Ints:
        """The island of each place, counted from 0."""
        return island_numbers(len(self.genes), self.stage.settings.islands)

    @property
    def behaviours(self) -> Floats:
        """What each strategy did. Where the problem has no tallies for that, its genes stand in."""
        return self.genes if self.results.behaviours is None else self.results.behaviours

    @cached_property
    def novelty(self) -> Floats:
        known = self.behaviours if self.archive is None else np.concatenate([self.behaviours, self.archive])
        gaps = (straight_gaps if self.stage.behaviour else self.stage.genome.gaps)(self.behaviours, known)
        return np.where(np.isfinite(self.scores), novelty(gaps, self.stage.settings.neighbours), -np.inf)

    @property
    def has_two_goals(self) -> bool:
        return self.results.second_scores is not None

    @cached_property
    def score_pairs(self) -> Floats:
        """With two goals: a row of both scores for each strategy."""
        assert self.results.second_scores is not None
        return np.column_stack([self.scores, self.results.second_scores])

    @cached_property
    def points(self) -> Floats:
        """Those pairs, turned so that higher is better."""
        return np.where(np.isfinite(self.signed_scores)[:, None], self.score_pairs * self.stage.signs, -np.inf)

    @cached_property
    def front(self) -> Ints:
        """With two goals: the places of the strategies that nobody dominates, in the order of their first scores."""
        places = best_front(self.points)
        return places if self.stage.maximises else places[::-1]

    @cached_property
    def candidates(self) -> Ints:
        """The places that selection chooses from, the fittest first."""
        places = self.ranking if self.fitness is self.signed_scores else _best_first(self.fitness)
        return (places[places != 0] if self.holds_kept_best else places).astype(np.int16)

    @property
    def holds_kept_best(self) -> bool:
        """Whether the first place holds the best from before a restart, which never breeds."""
        return self.births.origins.item(0) == Origin.KEPT

    @property
    def unwanted_copies(self) -> NDArray[np.bool]:
        """Which strategies are the same as an earlier one, if the settings keep survivors distinct."""
        if not self.stage.settings.culls_copies:
            return np.zeros(len(self.genes), bool)
        firsts: dict[bytes, int] = {}
        return np.array([firsts.setdefault(row.tobytes(), place) != place for place, row in enumerate(self.genes)])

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
            summary["hypervolume"] = hypervolume(self.points, self.reference * self.stage.signs)
        return summary


def _best_first(values: Floats) -> Ints:
    return (-values).argsort(kind="stable")
