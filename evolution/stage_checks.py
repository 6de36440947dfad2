"""The limits that involve more than one setting, or a setting and the genes. Faults are given by setting."""

from evolution.errors import InputError, suggest
from evolution.operators import OPERATORS
from evolution.operators.registry import CONTEXT
from evolution.rewards import check_reward
from evolution.settings import MAX_GENES_PER_GENERATION, MAX_TRIALS_PER_GENERATION, Settings
from evolution.stage import Stage
from evolution.variety_limits import island_faults, variety_faults


def check_stage(stage: Stage) -> None:
    settings, gene_count = stage.settings, len(stage.genome)
    # Where a setting has two faults, the later one is reported.
    faults = island_faults(settings)
    faults |= variety_faults(settings, len(stage.behaviour) or gene_count)
    faults |= _size_faults(settings, gene_count)
    faults |= _operator_faults(stage)
    if faults:
        raise InputError(**faults)
    check_reward(stage.problem, settings)


def _size_faults(settings: Settings, gene_count: int) -> dict[str, str]:
    population, faults = settings.population, {}
    if settings.elites >= population:
        faults["elites"] = f"This must be less than the population ({population}), to leave room for children."
    if settings.pool_size > population:
        faults["pool_size"] = f"This can't be more than the population ({population})."
    if settings.trials_per_generation > MAX_TRIALS_PER_GENERATION:
        faults["trials"] = f"Population × trials can be at most {MAX_TRIALS_PER_GENERATION:,}."
    for name, count in [("population", population), ("offspring", settings.children_per_generation)]:
        if count * gene_count > MAX_GENES_PER_GENERATION:
            faults[name] = f"{name.capitalize()} × genes can be at most {MAX_GENES_PER_GENERATION:,}."
            break
    return faults


def _operator_faults(stage: Stage) -> dict[str, str]:
    known, faults = [*type(stage.settings).model_fields, *CONTEXT, "rng"], {}
    for role in OPERATORS:
        operator = stage.settings.operator(role)
        if not operator.suits_genome(stage.genome):
            fault = "This doesn't suit this problem's genes." if operator.suits else operator.explanation
            faults[role] = f"{fault} Choose from: {', '.join(stage.suitable(role))}."
        for name in set(operator.asks_for) - set(known):
            faults[role] = f"Its parameter {name!r} is not a setting, so it needs a default. {suggest(name, known)}"
    return faults
