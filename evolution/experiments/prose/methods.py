"""What an experiment did, as a paragraph for a report."""

from collections.abc import Iterator, Mapping
from typing import Any

from evolution.experiments.design import Design
from evolution.experiments.prose.phrases import counted, group_name, listed, mutation_noun, no_effect, quoted
from evolution.experiments.results import DOUBT
from evolution.experiments.values import as_typed
from evolution.presets import BASELINES


def method(design: Design) -> str:
    sentences = [_runs_sentence(design), *_settings_sentences(design), _budget_sentence(design)]
    sentences += [_baseline_sentences(design, name) for name in design.baselines]
    return " ".join([*sentences, _scoring_sentences(design)])


def _runs_sentence(design: Design) -> str:
    last_seed = design.seed + design.repeats - 1
    seeds = f"the same seeds, {design.seed} to {last_seed}" if design.repeats > 1 else f"seed {design.seed}"
    length = f"{'up to ' if design.has_target else ''}{counted(design.generations, 'generation')}"
    settings = ", and ".join(
        f"{name} set to {listed([quoted(design.label_of(name, value)) for value in values])}"
        for name, values in design.varied.items()
    )
    return (
        f"We ran a genetic algorithm on the problem “{design.subject}” in Evolution Lab, with "
        f"{settings}. Each {'combination' if design.vary2 else 'value'} "
        f"was run {counted(design.repeats, 'time')} for {length}, on {seeds}."
    )


def _settings_sentences(design: Design) -> Iterator[str]:
    problem, evolved = design.problem, design.evolved_groups
    stages = [stage for group in design.groups for stage in group.plan.stages]
    names = problem.settings_type.model_fields.keys() - design.varied.keys()
    in_effect = {name for name in names if any(stage.settings.has_effect(name) for stage in stages)}
    first, *rest = (group.plan.settings.model_dump(mode="json", include=in_effect) for group in evolved)
    shared = {name: value for name, value in first.items() if all(other[name] == value for other in rest)}
    filled = {name: value for name, value in shared.items() if value not in ("", [], None)}
    fitted = [name for name in first if name not in shared and name not in problem.settings_type.rule_names()]
    yield f"The other settings were: {_in_words(design, filled)}."
    if all(group.plan.settings.has_two_goals for group in evolved):
        yield "There were two goals, so breeding and survival went by NSGA-II's fronts and crowding."
    if "mutation" not in design.varied:
        yield f"The mutation rate is a chance per {mutation_noun(design)}."
    if design.idle:
        yield no_effect(design)
    if fitted:
        yield f"Where the population was too small for the preset's {listed(fitted)}, it got the most that fits."
    for change in evolved[0].plan.changes:
        if change.generation < design.generations:
            yield f"From generation {change.generation}: {_in_words(design, change.settings)}."


def _budget_sentence(design: Design) -> str:
    budgets = [f"{design.evaluations(group):,}" for group in design.evolved_groups]
    if design.budgets_differ and design.vary2:
        return f"Generations were equal but evaluations were not: a run had {listed([*dict.fromkeys(budgets)], 'or')}."
    if design.budgets_differ:
        return f"Generations were equal but evaluations were not: a run had {listed(budgets, 'or')}, in that order."
    if len({design.evaluations(group) for group in design.groups}) == 1:
        return f"Every run had the same budget of {budgets[0]} evaluations."
    return f"Each of these runs had a budget of {budgets[0]} evaluations."


def _baseline_sentences(design: Design, name: str) -> str:
    baseline, groups = BASELINES[name], [group for group in design.groups if group.method == name]
    rivals = design.evolved_groups[: len(groups)]
    budgets = [design.evaluations(group) for group in groups]
    equal = budgets == [design.evaluations(rival) for rival in rivals]
    sentence = f"{baseline.title} was run {'for each value, ' if design.baselines_per_value else ''}on "
    if equal:
        sentence += "its budget and " if design.baselines_per_value else "that budget and "
    sentence += f"the same seeds, by setting {_in_words(design, baseline.settings)}"
    for varied in design.varied:
        if not (design.baselines_per_value or varied in baseline.settings):
            sentence += f", and with {varied} {as_typed(getattr(groups[0].plan.settings, varied))}"
    populations = [group.plan.settings.population for group in groups]
    if equal and populations == [rival.plan.settings.population for rival in rivals]:
        return f"{sentence}."
    sizes, costs = (listed([f"{number:,}" for number in each], "or") for each in (populations, budgets))
    return f"{sentence}. To come near the budget, it had a population of {sizes}, which made {costs} evaluations."


def _scoring_sentences(design: Design) -> str:
    problem, source = design.problem, "the best that it ever scored"
    if (settings := design.groups[0].plan.settings).noisy:
        winner = "play-off winner" if settings.draws_new_trials else "best in training"
        source = f"the mean of its {winner} on unseen {problem.trial_noun}s, which are outside the budget"
    score = f"A run's score is {source} (unit: {_units(design)}); {design.direction}."
    if design.has_target:
        targets = dict.fromkeys(as_typed(group.plan.stage(0).target) for group in design.evolved_groups)
        return (
            f"{score} A run stopped when its score reached {listed([*targets], 'or')}. We give success rates, and "
            "medians and interquartile ranges of the generations (counted from 0) and evaluations needed, with any "
            "unsolved run counted as the slowest. Groups were compared seed by seed, on success and on the "
            f"{'evaluations' if design.budgets_differ else 'generations'} needed, with two-sided sign tests at the "
            f"{DOUBT:.0%} level and Bonferroni's correction. If no run reached the target, scores were compared."
        )
    return (
        f"{score} "
        "We give medians and interquartile ranges, with any failed run counted as the worst. Groups were compared seed "
        f"by seed with two-sided sign tests at the {DOUBT:.0%} level, with Bonferroni's correction. "
        "Scores that agreed in the digits shown counted as ties."
    )


def _units(design: Design) -> str:
    units = {group_name(each): each.plan.stage(0).unit for each in design.evolved_groups}
    if len(set(units.values())) == 1:
        return design.unit
    return ", ".join(f"{unit} for {name}" for name, unit in units.items())


def _in_words(design: Design, settings: Mapping[str, Any]) -> str:
    phrases = []
    for name, value in settings.items():
        elsewhere = "as in the command" if name in design.settings else "as in the preset"
        phrases.append(f"{name} {as_typed(value) if len(as_typed(value)) <= 60 else elsewhere}")
    return ", ".join(phrases)
