"""Making strategies by hand: by choosing parents, by setting genes, or by swapping them."""

from string import ascii_lowercase
from typing import Annotated, Any, Self

import numpy as np
from django.http import QueryDict
from pydantic import Field, PositiveFloat, model_validator

from evolution import InputError, Plan, Strategy, evolve, score_here
from evolution.typed_values import read_number
from gasite.lessons.blocks import Block
from gasite.lessons.exercises.base import Exercise, State, chosen, right, wrong
from gasite.lessons.runs import UNSEEN_TRIALS, strategy_with, with_picks
from gasite.wording import readable


class Breed(Exercise):
    """Pick the one parent of each generation of nine jumpers."""

    makes = "picks"
    position = "picks"
    settings: dict[str, Any] = {}
    seed: int = 0
    rounds: int = Field(4, ge=1, le=10)

    @model_validator(mode="after")
    def _has_a_plan(self) -> Self:
        _ = self.plan
        return self

    @property
    def plan(self) -> Plan:
        return Plan.create("jumpers", "by_hand", self.settings, self.seed)

    def show(self, state: State) -> dict[str, Any]:
        plan, picks = self.plan, state.get("picks", [])
        history = [each.population for each in evolve(with_picks(plan, picks), len(picks) + 1)]
        last = history[-1]
        scene = plan.problem.scene(plan.settings, last.genes, np.arange(len(last.genes)))
        means = [np.maximum(each.scores, 0).mean() for each in history]
        return {"problem": plan.problem, "scene": scene, "generation": last.number, "means": means}

    def act(self, state: State, form: QueryDict) -> State:
        if "again" in form:
            return right("These are the same nine that you began with.", picks=[], done=False)
        if state.get("done"):
            return {}
        picks = [*state.get("picks", []), chosen(form, self.plan.settings.population)]
        left = self.rounds - len(picks)
        then = f"Picks to go: {left}." if left else "That was your last pick."
        return right(f"These nine are the children of number {picks[-1] + 1}. {then}", picks=picks, done=not left)

    def made(self, state: State) -> dict[str, Any]:
        return {"picks": state.get("picks"), "seed": self.seed}


class Slider(Block):
    low: float
    high: float
    start: float
    step: PositiveFloat = 1
    label: str = Field("", exclude=True)  # in place of the gene's name; rewording it leaves a learner's work standing
    help: str = ""


class Tune(Exercise):
    """Set genes with sliders: until the score reaches a `goal` or, without one, as the learner likes."""

    makes = "genes"
    live = True
    problem: str
    settings: dict[str, Any] = {}
    sliders: Annotated[dict[str, Slider], Field(min_length=1)]
    goal: float | None = None
    hint: str = ""

    @model_validator(mode="after")
    def _makes_a_strategy(self) -> Self:
        self._strategy({})
        return self

    def show(self, state: State) -> dict[str, Any]:
        genes = state.get("genes", {})
        strategy = self._strategy(genes)
        problem, settings = strategy.problem, strategy.settings
        colours = dict(zip(problem.genome(settings).names, problem.gene_colours(settings), strict=True))
        sliders = [(name, each, genes.get(name, each.start), colours[name]) for name, each in self.sliders.items()]
        shown = {"problem": problem, "strategy": strategy, "sliders": sliders, "unit": strategy.unit}
        if problem.noisy:
            return shown
        scene = problem.scene(settings, strategy.genes[None], np.zeros(1, int))
        return shown | {"scene": scene, "score": self._score(strategy)}

    def act(self, state: State, form: QueryDict) -> State:
        genes = {name: _number(form, name, slider) for name, slider in self.sliders.items()}
        strategy = self._strategy(genes)
        problem, score = strategy.problem, self._score(strategy)
        if self.goal is None:
            over = f", on average over {UNSEEN_TRIALS} {problem.trial_noun}s" if problem.noisy else ""
            reply = f"Your strategy scores {readable(score)} {strategy.unit}{over}."
            return right(f"{reply} Keep it, or move a slider to test another.", genes=genes, done=True)
        if score >= self.goal if strategy.maximises else score <= self.goal:
            return right("You did it. Read on, or see how much better you can get.", genes=genes, done=True)
        return wrong("", genes=genes, done=False)

    def made(self, state: State) -> dict[str, Any]:
        return {"genes": state.get("genes")}

    def _strategy(self, genes: dict[str, float]) -> Strategy:
        plan = Plan.create(self.problem, settings=self.settings, seed=0)
        return strategy_with(plan, {name: genes.get(name, slider.start) for name, slider in self.sliders.items()})

    def _score(self, strategy: Strategy) -> float:
        return float(score_here(strategy.trials(UNSEEN_TRIALS if strategy.problem.noisy else 1, 0))["score"].mean())


def _number(form: QueryDict, name: str, slider: Slider) -> float:
    if slider.low <= (value := read_number(form.get(name, ""))) <= slider.high:
        return value
    raise InputError(f"Set {name} to a number between {slider.low:g} and {slider.high:g}.")


class Swap(Exercise):
    """Mend a key that is nearly right. A swap is kept only if it raises the score."""

    position = "key"
    text: str = Field(max_length=1000)
    swapped: tuple[Annotated[str, Field(pattern=r"^[a-z]{2}$")], ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_a_text(self) -> Self:
        self._strategy(ascii_lowercase)
        return self

    def show(self, state: State) -> dict[str, Any]:
        return self._strategy(self._key(state)).replay(0) | {"alphabet": ascii_lowercase}

    def act(self, state: State, form: QueryDict) -> State:
        if "again" in form:
            return right("This is the key that you began with.", key=self._key({}))
        pair = "".join(str(form.get(name, "")) for name in ("one", "other"))
        if not (len(pair) == len(set(pair)) == 2 and set(pair) <= set(ascii_lowercase)):
            return wrong("Choose two different letters.")
        key = _swapped(self._key(state), pair)
        before, after, goal = (self._strategy(each).replay(0) for each in (self._key(state), key, ascii_lowercase))
        change = f"Swapping {pair[0]} and {pair[1]} takes the score from {readable(before['score'])}"
        change += f" to {readable(after['score'])}."
        if after["score"] <= before["score"]:
            return wrong(f"{change} That is no better, so it is undone. Find a word that is one letter from right.")
        done = after["text"] == goal["text"]
        return right(f"{change} {'Cracked!' if done else 'Better, so it stays. Keep going.'}", key=key, done=done)

    def _key(self, state: State) -> str:
        key = ascii_lowercase
        for pair in self.swapped:
            key = _swapped(key, pair)
        return state.get("key", key)

    def _strategy(self, key: str) -> Strategy:
        genes = dict(zip(ascii_lowercase, key, strict=True))
        return Strategy.from_json({"problem": "cipher", "settings": {"ciphertext": self.text}, "genes": genes})


def _swapped(key: str, pair: str) -> str:
    return key.translate(str.maketrans(pair, pair[::-1]))
