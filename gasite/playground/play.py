"""Running the engine for a moment, and turning its generations into frames for a page to play."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from evolution import Change, Generation, InputError, Plan, Strategy, evolve, step
from evolution.breeding import repair
from evolution.changes import Supplied
from evolution.population import Population
from evolution.rewards import PLAIN_SCORE
from evolution.sandbox import cpu_time
from gasite.charts.variety import variety_scene
from gasite.playground.state import rescore, write_state
from gasite.processes.fronts import front_for_page

BATCH_SECONDS = 0.04  # of CPU time: one visitor's batch must not keep another's click waiting
LONG_BATCH_SECONDS_PER_GENE = 1e-6  # opening and writing a large state takes about a fifth of this
MAX_GENES = {"real": 100_000, "integer": 100_000, "bit": 100_000, "order": 200_000}  # in one generation
MAX_WORKER_BATCHES = 20  # in one generation; for a problem with a playground, each takes milliseconds

Frame = dict[str, Any]


def check_quick(plan: Plan) -> None:
    """Refuse a plan of which even one generation would keep the page waiting."""
    for stage in plan.stages:
        settings, trials = stage.settings, MAX_WORKER_BATCHES * plan.problem.batch_size(stage.settings)
        most = min(MAX_GENES[stage.genome.kind] // len(stage.genome), trials // settings.trials_each)
        for name, count in [("population", settings.population), ("offspring", settings.children_per_generation)]:
            if count > most:
                reason = f"With these settings, a playground can run at most {most:,}. Start a process for more."
                raise InputError(**{name: reason})


def adopt(plan: Plan, shown: Population | None) -> Generation:
    """The population on show, under a new plan. If its genes don't suit that plan, evolution starts afresh."""
    if shown is None:
        return step(plan, None)
    stage = plan.stage(shown.number)
    settings, genes = stage.settings, plan.problem.carry_over(shown.stage.settings, stage.settings, shown.genes)
    if genes is None:
        return step(plan, None)
    if len(genes) != settings.population:
        genes = genes[np.resize(shown.ranking, settings.population)]
    genes = repair(stage, genes)
    # New rules wind the count back, or a restart might sweep the population away before it could adapt to them.
    recount = settings.restart_every and settings.rules != shown.plan.stage(shown.number).settings.rules
    return rescore(plan, 0 if recount else shown.number, genes, shown.seeds)


def add_strategy(population: Population, strategy: Strategy) -> Generation:
    """Put a strategy in the place of the worst."""
    plan, number, genes = population.plan, population.number, population.genes.copy()
    population.stage.genome.check_one(strategy.genes)
    genes[population.ranking[-1]] = strategy.genes
    return rescore(plan, number, genes, population.seeds)


def starting_from(population: Population) -> Plan:
    """The plan of a process whose generation 0 is this population."""
    supplied = tuple(Supplied(name="From the playground", genes=tuple(row)) for row in population.genes.tolist())
    return population.plan.with_change(Change(generation=0, supplied=supplied))


def play_on(start: Generation, count: int, plan_text: str) -> list[Frame]:
    """The frames after `start`. Nobody is waiting for a change to show, so a large population gets a longer batch."""
    seconds = max(BATCH_SECONDS, LONG_BATCH_SECONDS_PER_GENE * start.population.genes.size)
    return play(start, count, plan_text, seconds)[1:]


def play(start: Generation, count: int, plan_text: str, seconds: float = BATCH_SECONDS) -> list[Frame]:
    """A frame for `start` and up to `count` more, as time allows. The last carries a state to go on from."""
    deadline = cpu_time() + seconds
    frames = []
    for population, frame in frames_of(chain([start], evolve(start.population.plan, count, start))):
        frames.append(frame)
        if population is not start.population and (frame["solved"] or cpu_time() > deadline):
            break
    frames[-1]["state"] = write_state(population, plan_text)
    return frames


def frames_of(generations: Iterable[Generation]) -> Iterator[tuple[Population, Frame]]:
    """A frame's `scene` holds only what differs from the frame before."""
    before: dict[str, Any] = {}
    for generation in generations:
        population = generation.population
        plan = population.plan
        scene = plan.problem.scene(plan.stage(population.number).settings, population.genes, population.ranking)
        scene |= variety_scene(population)
        news = {name: value for name, value in scene.items() if name not in before or value != before[name]}
        solved = bool(generation.contenders) and generation.solved  # one that was only scored again has none
        about = {"restarted": population.holds_kept_best, "solved": solved, "scene": news}
        if population.has_two_goals:
            about["front"] = front_for_page(population)
        yield population, population.summary() | about | _plain_score(population)
        before = scene


def _plain_score(population: Population) -> Frame:
    """That of the strategy with the best reward."""
    if not population.stage.settings.reward:
        return {}
    return {PLAIN_SCORE: population.plain_scores(population.ranking[:1]).item()}
