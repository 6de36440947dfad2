"""The settings that every problem has, each declared once with its range, label and help."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    ValidatorFunctionWrapHandler,
    field_validator,
)

from evolution.declared_settings import DeclaredSettings, setting
from evolution.errors import InputError
from evolution.goals import goals_in
from evolution.operators import OPERATORS, Operator
from evolution.operators.own import OwnFunction

MAX_SEED = 2**63 - 1
MAX_GENERATIONS = 100_000
MAX_TRIALS = 10_000
MAX_TRIALS_PER_GENERATION = 1_000_000
MAX_GENES_PER_GENERATION = 1_000_000
MAX_REWARD_LENGTH = 300
MAX_ISLANDS = 12  # each has a colour of its own
SEVERAL_ISLANDS = [str(count) for count in range(2, MAX_ISLANDS + 1)]


# Settings that have an effect only while another has one of these values. Those of operators are not listed.
NEEDED_BY = {
    "elites": {"survival": ["children"]},
    "offspring": {"survival": ["best"]},
    "sharing_radius": {"variety": ["sharing"]},
    "neighbours": {"variety": ["novelty"]},
    "migrate_every": {"islands": SEVERAL_ISLANDS},
    "migrants": {"islands": SEVERAL_ISLANDS},
}

FINISHES = object()  # marks the setting that a process finishes at
TargetScore = Annotated[float | None, FINISHES]


def target_setting() -> Any:
    return setting(None, "Target score", "Finish as soon as the best score reaches this. Leave it empty to run on.")


class Settings(DeclaredSettings):
    """How to breed. A problem's subclass adds its rules: the settings that decide a strategy's score."""

    training_rules: ClassVar[tuple[str, ...]] = ()  # the rules that choose `fixed_seeds`, and leave unseen trials alone
    script_name: ClassVar[str] = ""  # of the setting that holds a visitor's script, if one does

    population: int = setting(100, "Population", "How many strategies each generation has.", between=(1, 10_000))
    elites: int = setting(2, "Elites", "This many of the best carry on unchanged.", between=(0, 9_999))
    selection: str = setting("pool", "Selection", "How parents are chosen.")
    pool_size: int = setting(
        10, "Pool size", "How many strategies compete to be each parent. More favours the best.", between=(1, 100)
    )
    pool_chance: float = setting(
        0.75, "Chance of taking a pool's best", "If it is passed over, the next gets the same chance.", between=(0, 1)
    )
    rank_pressure: float = setting(
        1.8, "Rank pressure", "The best is this many times as likely to breed as the average.", between=(1, 2)
    )
    crossover: str = setting("half", "Crossover", "How two parents' genes are mixed.")
    crossover_rate: float = setting(
        1, "Crossover chance", "How often parents are mixed. Other children start as a copy of one.", between=(0, 1)
    )
    crossover_eta: float = setting(
        15, "Crossover closeness", "SBX's η. More keeps a child's genes nearer to a parent's.", between=(0, 1000)
    )
    mutation: str = setting("one_gene", "Mutation", "How genes change at random.")
    mutation_rate: float = setting(0.8, "Mutation chance", "How often a random change happens.", between=(0, 1))
    mutation_size: float = setting(0.15, "Mutation size", "How big a typical change is.", between=(0, 1000))
    mutation_eta: float = setting(
        20, "Mutation closeness", "Polynomial mutation's η. More makes its changes smaller.", between=(0, 1000)
    )
    survival: str = setting(
        "children",
        "Survival",
        "Whether parents compete with their children for places.",
        options={"children": "Children only", "best": "Best of both (μ+λ)"},
    )
    offspring: int = setting(
        0, "Children per generation", "How many compete with their parents; 0 is as many as they.", between=(0, 10_000)
    )
    restart_every: int = setting(
        0, "Restart every", "Start afresh after this many generations; 0 is never.", between=(0, MAX_GENERATIONS)
    )
    variety: str = setting(
        "none",
        "Keep variety",
        "Let strategies that are unlike the rest breed more, so that the population doesn't settle on one idea.",
        options={"none": "No", "sharing": "Fitness sharing", "novelty": "Novelty search"},
    )
    sharing_radius: float = setting(
        0.1,
        "Sharing radius",
        "Strategies share if their genes differ by less than this part of their range.",
        between=(0.001, 1),
    )
    neighbours: int = setting(
        15, "Neighbours", "Novelty is a strategy's mean distance from this many of its nearest.", between=(1, 100)
    )
    islands: int = setting(
        1,
        "Islands",
        "Split the population into parts that breed apart. Pools and elites take at most half of each.",
        between=(1, MAX_ISLANDS),
    )
    migrate_every: int = setting(
        20,
        "Migrate every",
        "Generations between crossings to the next island; 0 is never.",
        between=(0, MAX_GENERATIONS),
    )
    migrants: int = setting(1, "Migrants", "How many of each island's fittest are copied across.", between=(0, 100))
    target: TargetScore = target_setting()
    reward: str = setting(
        "",
        "Reward",
        "A Python expression over a trial's tallies. It takes the place of the score, and higher is better. "
        "A pair, as in a, b, sets two goals.",
        max_length=MAX_REWARD_LENGTH,
    )

    @classmethod
    def limits(cls, name: str) -> dict[str, Any]:
        """Any operator is an option."""
        declared = super().limits(name)
        if name in OPERATORS:
            return declared | {"options": {key: operator.label for key, operator in OPERATORS[name].items()}}
        return declared

    def operator(self, role: str) -> Operator:
        chosen = getattr(self, role)
        return chosen.as_operator(role) if isinstance(chosen, OwnFunction) else OPERATORS[role][chosen]

    def operators(self, role: str) -> dict[str, Operator]:
        """Those that there are to choose from, with someone's own if that is the chosen one."""
        return OPERATORS[role] | {getattr(self, role): self.operator(role)}

    def options(self, name: str) -> Mapping[str, str] | None:
        """The label of each value that a setting may take, if it has a list of them."""
        if name in OPERATORS:
            return {key: operator.label for key, operator in self.operators(name).items()}
        return self.limits(name)["options"]

    def needed_by(self, name: str) -> dict[str, list[str]]:
        """The choices under which a setting has an effect; any one is enough. Empty if it always has."""
        if name in NEEDED_BY:
            return NEEDED_BY[name]
        if name == "crossover_rate":
            return {"crossover": [key for key in self.operators("crossover") if key != "none"]}
        takers = {
            role: [key for key, each in self.operators(role).items() if name in each.settings] for role in OPERATORS
        }
        return {role: keys for role, keys in takers.items() if keys}

    def has_effect(self, name: str) -> bool:
        if name in self.unwritten or (name in ("survival", "elites") and self.has_two_goals):
            return False
        needed_by = self.needed_by(name)
        return not needed_by or any(str(getattr(self, other)) in values for other, values in needed_by.items())

    def to_json(self) -> dict[str, Any]:
        """Plain values. The text that stands for someone's own function still carries that function."""
        return self.model_dump(mode="json") | {role: getattr(self, role) for role in OPERATORS}

    @classmethod
    def target_name(cls) -> str:
        """The setting for the score to finish at. A problem with a `target` of its own may declare `target_score`."""
        return "target" if FINISHES in cls.model_fields["target"].metadata else "target_score"

    @classmethod
    def rule_names(cls) -> list[str]:
        """The settings that decide a strategy's score: the problem's own, and the reward."""
        shared = (NoisySettings.model_fields.keys() - {"target"}) | {cls.target_name()}
        return [name for name in cls.model_fields if name not in shared] + ["reward"]

    def as_typed(self, name: str) -> str:
        """A setting's value as someone would type it into a form. Read again, it gives the same value."""
        value = "" if name in self.unwritten else self.model_dump(mode="json", include={name})[name]
        return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")

    @property
    def rules(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(self.rule_names()) - self.unwritten) | self.derived

    @property
    def suited(self) -> dict[str, Any]:
        """Defaults that depend on the rules. A new plan takes each one that neither its preset nor its author gives."""
        return {}

    def suited_to_options(self, name: str) -> dict[str, dict[str, Any]]:
        """For each option of a setting, the defaults that go with it. Empty if they all have the same."""
        return {}

    @property
    def derived(self) -> dict[str, Any]:
        """What was costly to work out from the rules. It is stored beside them, and `parse` takes it back."""
        return {}

    @property
    def noisy(self) -> bool:
        """Whether the same strategy scores differently from trial to trial."""
        return self.draws_new_trials or bool(self.fixed_seeds)

    @property
    def draws_new_trials(self) -> bool:
        """Whether each generation trains on trials of its own, so that a training score is partly luck."""
        return isinstance(self, NoisySettings)

    @property
    def fixed_seeds(self) -> tuple[int, ...]:
        """If trials differ, but every generation is to train on the same ones, their seeds. All others are unseen."""
        return ()

    @property
    def trials_each(self) -> int:
        """How many a strategy runs in training."""
        return len(self.fixed_seeds) or 1

    @property
    def unwritten(self) -> set[str]:
        """The settings that files leave out. A strategy is known by its rules, and an empty reward is no rule."""
        return {name for name in ("reward", self.target_name()) if getattr(self, name, None) in ("", None)}

    @property
    def without_reward(self) -> Self:
        return self.model_copy(update={"reward": ""}) if self.reward else self

    @property
    def culls_copies(self) -> bool:
        """Whether, when the best survive, a copy of another strategy ranks below all that are distinct."""
        return False

    @property
    def left_out(self) -> str:
        """If a setting was just read from a table, which of its rows and columns went unused."""
        return ""

    @property
    def island_size(self) -> int:
        """That of the smallest."""
        return self.population // self.islands

    @property
    def has_two_goals(self) -> bool:
        """Whether that is known before any trial. A problem in Python may give pairs without saying so."""
        return bool(self.reward and goals_in(self.reward))

    @property
    def parents_compete(self) -> bool:
        """Whether they are known to compete with their children for places, as they always do with two goals."""
        return self.survival == "best" or self.has_two_goals

    @property
    def keeps_its_best(self) -> bool:
        return self.elites > 0 or self.parents_compete

    @property
    def children_per_generation(self) -> int:
        return self.offspring if self.survival == "best" and self.offspring else self.population

    @property
    def trials_per_generation(self) -> int:
        """After the first."""
        return self.children_per_generation * self.trials_each

    @field_validator("reward")
    @classmethod
    def _put_on_one_line(cls, expression: str) -> str:
        return " ".join(expression.split())

    @field_validator(*OPERATORS, mode="wrap")
    @classmethod
    def _allow_own_function(cls, value: Any, check: ValidatorFunctionWrapHandler) -> Any:
        return OwnFunction.of(value) or check(value)


class NoisySettings(Settings):
    """For problems in which the same strategy scores differently from trial to trial."""

    trials: int = setting(
        5, "Trials per strategy", "A score is the mean of this many. More means less luck.", between=(1, MAX_TRIALS)
    )
    leaders_mean: int = setting(
        0, "Leaders to average", "The mean of this many leaders enters each play-off; 0 is none.", between=(0, 1000)
    )

    @property
    def trials_each(self) -> int:
        return self.trials

    @property
    def trials_per_generation(self) -> int:
        """Parents that compete with their children must run the new trials too."""
        return (self.children_per_generation + (self.population if self.parents_compete else 0)) * self.trials


def check_room(generations: int, more: int) -> None:
    """Refuse a number of generations to add that a process of this length has no room for."""
    if not 1 <= more <= MAX_GENERATIONS - generations:
        raise InputError(generations=f"This must be between 1 and {MAX_GENERATIONS - generations:,}.")
