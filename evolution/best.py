"""Finding a process's best strategy. Nothing here affects breeding.

Where scores are exact, it is the best ever seen. Where they are noisy, the top training score is partly luck, so
recent leaders meet in a running play-off on further trials, and the winner's reported score comes from yet others.
Where every generation trains on the same trials, it is the best ever seen on those, and is reported on unseen ones.
"""

import math

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from evolution.genome import RealGenome
from evolution.population import Population
from evolution.randomness import Purpose, trial_seeds
from evolution.settings import NoisySettings
from evolution.trials import Record, Scorer, Trials, score_table

MAX_CONTENDERS = 3  # that stay in the play-off for the next generation
NEWCOMERS = 2  # leaders that join it from each generation
EXTRA_WORK = 0.2  # play-off and unseen trials, as a share of the training trials
UNSEEN_SHARE = 0.3  # of those
UNSEEN_AFTER_FIXED = 100  # trials for each new best, where the training trials are fixed

NO_TRIALS = Record()


class Contender(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    genes: tuple[float, ...]
    generation: NonNegativeInt
    place: NonNegativeInt | None  # None for the mean of that generation's leaders
    training_score: float | None
    second_score: float | None = None  # in training, with two goals
    play_off: Record = Field(default_factory=lambda: NO_TRIALS)  # a plain default would be copied each time
    unseen: Record = Field(default_factory=lambda: NO_TRIALS)

    @property
    def score(self) -> float | None:
        """The fairest figure there is for this strategy."""
        return self.unseen.mean if self.unseen.trials else self.training_score


Contenders = tuple[Contender, ...]  # the best first


def find_best(population: Population, earlier: Contenders, scorer: Scorer) -> Contenders:
    stage = population.stage
    earlier = tuple(each for each in earlier if each.generation >= stage.rules_since)
    if isinstance(stage.settings, NoisySettings):
        return _play_off(population, stage.settings, earlier, scorer)
    top = int(population.ranking[0])
    if earlier and _holds_its_own(earlier[0], population, top):
        return earlier
    leader = _leader(population, top)
    return (_tried_on_unseen(population, leader, scorer) if stage.settings.noisy else leader,)


def _holds_its_own(best: Contender, population: Population, place: int) -> bool:
    """With two goals, the first decides unless it is a tie."""
    if population.has_two_goals and best.second_score is not None:
        signed = population.stage.signs * [best.training_score, best.second_score]
        return tuple(signed) >= tuple(population.signed_pairs[place])
    return _sign(population) * (best.training_score or 0) >= population.signed_scores[place]


def _tried_on_unseen(population: Population, leader: Contender, scorer: Scorer) -> Contender:
    """A process's unseen trials are the same in every generation, so that its bests can be compared."""
    plan = population.plan
    seeds = trial_seeds(plan.seed, 0, Purpose.UNSEEN, UNSEEN_AFTER_FIXED)
    trials = Trials(plan.problem, population.stage.settings, np.array([leader.genes]), seeds)
    return leader.model_copy(update={"unseen": NO_TRIALS.plus_results(scorer(trials))})


def _play_off(population: Population, settings: NoisySettings, earlier: Contenders, scorer: Scorer) -> Contenders:
    plan, budget = population.plan, EXTRA_WORK * population.trial_scores.size

    def trials(players: list[Contender], purpose: Purpose, count: float) -> Trials:
        seeds = trial_seeds(plan.seed, population.number, purpose, max(2, round(count)))
        return Trials(plan.problem, settings, np.array([each.genes for each in players]), seeds)

    field = [*earlier, *_newcomers(population, settings, earlier)]
    each_plays = budget * (1 - UNSEEN_SHARE) / max(len(field), MAX_CONTENDERS + NEWCOMERS)
    table = score_table(scorer, trials(field, Purpose.PLAY_OFF, each_plays))
    field = [
        each.model_copy(update={"play_off": each.play_off.plus(row)}) for each, row in zip(field, table, strict=True)
    ]
    pooled = NO_TRIALS.plus(table.ravel())
    spread = pooled.standard_error * math.sqrt(pooled.trials)

    def estimate(each: Contender, benefit_of_doubt: int) -> float:
        if not each.play_off.trials:
            return -math.inf
        return _sign(population) * each.play_off.mean + benefit_of_doubt * spread / math.sqrt(each.play_off.trials)

    # The title goes to proven strength, and the other places to those that may yet prove stronger.
    winner = max(field, key=lambda each: estimate(each, -1))
    others = sorted((each for each in field if each is not winner), key=lambda each: -estimate(each, +1))
    unseen = winner.unseen.plus_results(scorer(trials([winner], Purpose.UNSEEN, budget * UNSEEN_SHARE)))
    return (winner.model_copy(update={"unseen": unseen}), *others[: MAX_CONTENDERS - 1])


def _newcomers(population: Population, settings: NoisySettings, earlier: Contenders) -> list[Contender]:
    ranking = population.ranking[np.isfinite(population.scores[population.ranking])]
    entered = {each.genes for each in earlier}
    newcomers = []
    for place in ranking:
        leader = _leader(population, int(place))
        if leader.genes not in entered:
            entered.add(leader.genes)
            newcomers.append(leader)
        if len(newcomers) == NEWCOMERS:
            break
    if settings.leaders_mean > 1 and isinstance(genome := population.stage.genome, RealGenome):
        genes = tuple(genome.mean(population.genes[ranking[: settings.leaders_mean]]).tolist())
        newcomers.append(Contender(genes=genes, generation=population.number, place=None, training_score=None))
    return newcomers


def _leader(population: Population, place: int) -> Contender:
    genes, score = tuple(population.genes[place].tolist()), float(population.scores[place])
    second = float(population.score_pairs[place, 1]) if population.has_two_goals else None
    return Contender(genes=genes, generation=population.number, place=place, training_score=score, second_score=second)


def _sign(population: Population) -> int:
    return 1 if population.stage.maximises else -1
