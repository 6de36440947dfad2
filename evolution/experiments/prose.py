"""An experiment in sentences: what was done, and what the evidence shows. The site and the command show these too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import isnan
from typing import Any

from evolution.experiments.design import EVOLUTION, METHODS, Design, Group
from evolution.experiments.results import DOUBT, GroupResult, Results
from evolution.experiments.statistics import Duel
from evolution.experiments.units import by_unit
from evolution.experiments.values import as_typed
from evolution.number_text import readable
from evolution.presets import BASELINES

MOST_RIVALS_NAMED = 3  # when two settings are varied, and names are long


def setting_name(design: Design, name: str = "") -> str:
    """Of one varied setting, or else of all. A mutation chance says what it is per."""
    first, *rest = (
        design.title_of(each) + (f" per {_mutation_noun(design)}" if _is_rate_of_one_mutation(design, each) else "")
        for each in ([name] if name else design.varied)
    )
    return _listed([first, *map(str.lower, rest)])


def no_effect(design: Design) -> str:
    """Why a varied setting changes nothing, if that is so."""
    sentences = []
    for idle in design.idle:
        needs = design.evolved_groups[0].plan.settings.needed_by(idle)
        choices = [f"{name} is {_listed(values, 'or')}" for name, values in needs.items()]
        condition = f"unless {', or '.join(choices)}" if choices else "with these settings"
        sentences.append(f"{design.title_of(idle)} has no effect {condition}.")
    return " ".join(sentences)


def conclusion(results: Results) -> str:
    """What the evidence shows, and then what it doesn't."""
    return f"{verdict(results)} {cautions(results)}".strip()


def verdict(results: Results) -> str:
    """What the evidence shows."""
    design = results.design
    if design.varies_nothing:
        return f"{no_effect(design)} So every value gives the same runs, and they are no evidence about it."
    if not results.outcomes:
        return "No run has ended yet. Each will appear here as a dot."
    if not results.complete:
        return "Not all runs are in, so it is too early to conclude anything."
    if not any(result.failures < design.repeats for result in results.groups):
        return f"Every run failed. {results.outcomes[0].error}"
    parts = by_unit(results)
    kinds = "under different rewards" if design.vary == "reward" else "in different units"
    apart = [f"Scores {kinds} are not compared."] if len(parts) > 1 else []
    return " ".join([*apart, *map(_verdict_in_one_unit, parts)])


def _verdict_in_one_unit(results: Results) -> str:
    design, leader = results.design, results.leader
    others = [each for each in results.evolved if each is not leader]
    sentences = [_soonest_of(results, others) if results.compares_effort else _best_of(leader, others)]
    if design.has_target and not results.compares_effort:
        sentences.insert(0, "No run reached the target, so scores are compared.")
    needed = next(seeds for seeds in count(1) if Duel(seeds, 0, seeds).chance <= results.doubt)
    if len(results.groups) > 1 and design.repeats < needed:
        sentences.append(f"To rule out luck among this many groups, the test needs at least {needed} repeats.")
        return " ".join(sentences)
    beaten = [each for each in others if _duel(results, each).is_won(results.doubt)]
    level = [each for each in others if each not in beaten]
    beat, better = ("solved the problem sooner than", "sooner") if results.compares_effort else ("beat", "better")
    if beaten:
        sentences.append(f"It {beat} {_rivals(results, beaten)} on more seeds than luck would explain.")
    if level:
        sentences.append(f"These runs don't show that it is {better} than {_rivals(results, level, 'or')}.")
    for rival in results.groups:
        if rival.group.method != EVOLUTION and rival.group.chosen in ({}, leader.group.chosen):
            sentences.append(_against_baseline(results, rival))
    if results.compares_effort:
        sentences += _success_rates(results, others)
    return " ".join(sentences)


def cautions(results: Results) -> str:
    """What it doesn't show."""
    design, sentences = results.design, []
    if failures := sum(result.failures for result in results.groups):
        sentences.append(f"{_count(failures, 'run')} failed; a failed run counts as the worst.")
    if results.compares_effort and (unsolved := sum(len(each.outcomes) - each.solved for each in results.groups)):
        sentences.append(f"{_count(unsolved, 'run')} did not reach the target; an unsolved run counts as the slowest.")
    if design.varies_target:
        sentences.append("The targets differ, and an easier one is reached sooner.")
    if design.budgets_differ:
        sentences.append("Some values got more evaluations than others, so a gain may come from the extra work alone.")
    if design.varies_task and any(len(part.evolved) > 1 for part in by_unit(results)):
        subject = "A varied setting" if design.vary2 else "This setting"
        sentences.append(
            f"{subject} is one of the problem's own rules, so a better score may just mean an easier task."
        )
    if design.varies_nothing:
        return " ".join(sentences)
    if design.idle:
        sentences.append(no_effect(design))
    when = "within" if design.has_target else "after"
    scope = f"{design.subject} {when} {_count(design.generations, 'generation')}"
    return " ".join(
        [*sentences, f"This is evidence about {scope} with these settings. Elsewhere the answer may differ."]
    )


def method(design: Design) -> str:
    baselines = (_baseline_sentences(design, name) for name in design.baselines)
    return " ".join([*_design_sentences(design), *baselines, _scoring_sentences(design)])


def _design_sentences(design: Design) -> Iterator[str]:
    problem, evolved = design.problem, design.evolved_groups
    subject = design.subject
    last_seed = design.seed + design.repeats - 1
    seeds = f"the same seeds, {design.seed} to {last_seed}" if design.repeats > 1 else f"seed {design.seed}"
    length = f"{'up to ' if design.has_target else ''}{_count(design.generations, 'generation')}"
    settings = ", and ".join(
        f"{name} set to {_listed([_quoted(design.label_of(name, value)) for value in values])}"
        for name, values in design.varied.items()
    )
    yield (
        f"We ran a genetic algorithm on the problem “{subject}” in Evolution Lab, with "
        f"{settings}. Each {'combination' if design.vary2 else 'value'} "
        f"was run {_count(design.repeats, 'time')} for {length}, on {seeds}."
    )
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
        yield f"The mutation rate is a chance per {_mutation_noun(design)}."
    if design.idle:
        yield no_effect(design)
    if fitted:
        yield f"Where the population was too small for the preset's {_listed(fitted)}, it got the most that fits."
    for change in evolved[0].plan.changes:
        if change.generation < design.generations:
            yield f"From generation {change.generation}: {_in_words(design, change.settings)}."
    budgets = [f"{design.evaluations(group):,}" for group in evolved]
    if design.budgets_differ and design.vary2:
        yield f"Generations were equal but evaluations were not: a run had {_listed([*dict.fromkeys(budgets)], 'or')}."
    elif design.budgets_differ:
        yield f"Generations were equal but evaluations were not: a run had {_listed(budgets, 'or')}, in that order."
    elif len({design.evaluations(group) for group in design.groups}) == 1:
        yield f"Every run had the same budget of {budgets[0]} evaluations."
    else:
        yield f"Each of these runs had a budget of {budgets[0]} evaluations."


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
    sizes, costs = (_listed([f"{number:,}" for number in each], "or") for each in (populations, budgets))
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
            f"{score} A run stopped when its score reached {_listed([*targets], 'or')}. We give success rates, and "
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
    units = {_name(each): each.plan.stage(0).unit for each in design.evolved_groups}
    if len(set(units.values())) == 1:
        return design.unit
    return ", ".join(f"{unit} for {name}" for name, unit in units.items())


def _best_of(leader: GroupResult, others: list[GroupResult]) -> str:
    median = f"{readable(leader.score.median)} {leader.group.plan.stage(0).unit}"
    name = _name(leader.group)
    if not others:
        return f"With {_full_name(leader)}, evolution reached a median of {median}."
    shared = any(readable(other.score.median) == readable(leader.score.median) for other in others)
    return f"Of the values tried, {name} {'shared' if shared else 'had'} the best median: {median}."


def _soonest_of(results: Results, others: list[GroupResult]) -> str:
    leader = results.leader
    generation, evaluations = leader.generations_needed.band.median, leader.evaluations_needed.band.median
    record = f"{leader.solved:,} of {_count(len(leader.outcomes), 'run')} reached the target"
    if not isnan(generation):
        record += f", at a median of {readable(generation)} generations and {readable(evaluations)} evaluations"
    name = _full_name(leader)
    if not others:
        return f"With {name}, {record}."
    shared = any(results.compared(each).strength == results.compared(leader).strength for each in others)
    return f"Of the values tried, {name} {'shared the lead' if shared else 'led'}: {record}."


def _rivals(results: Results, rivals: list[GroupResult], last: str = "and", *, with_figures: bool = True) -> str:
    if results.design.vary2 and len(rivals) > MOST_RIVALS_NAMED:
        return f"{len(rivals)} of the {len(results.evolved) - 1} other combinations"
    names = [_name(each.group) for each in rivals]
    if results.compares_effort and with_figures:
        names = [f"{name} ({_effort(results, each)})" for name, each in zip(names, rivals, strict=True)]
    return _listed(names, last)


def _effort(results: Results, result: GroupResult) -> str:
    solved, median = f"{result.solved:,} of {len(result.outcomes):,} solved", results.compared(result).band.median
    return solved if isnan(median) else f"{solved}, median {readable(median)} {results.unit}"


def _success_rates(results: Results, others: list[GroupResult]) -> Iterator[str]:
    own = results.leader.successes
    if rarer := [each for each in others if own.duel(each.successes).is_won(results.doubt)]:
        yield f"It clearly reached the target more often than {_rivals(results, rarer, with_figures=False)}."
    if surer := [each for each in others if each.successes.duel(own).is_won(results.doubt)]:
        yield f"It clearly reached the target less often than {_rivals(results, surer, with_figures=False)}."


def _against_baseline(results: Results, rival: GroupResult) -> str:
    duel, name = _duel(results, rival), METHODS[rival.group.method].lower()
    if results.compares_effort:
        name += f" ({_effort(results, rival)})"
    if not duel.wins + duel.losses:
        return f"It tied with {name} on every seed."
    if duel.chance > results.doubt:
        return f"Against {name} it won on {_count(duel.wins, 'seed')} and lost on {duel.losses}: no clear difference."
    if duel.wins > duel.losses:
        return f"It clearly beat {name}, on {duel.wins} of {duel.seeds} seeds."
    return f"It clearly lost to {name}, on {duel.losses} of {duel.seeds} seeds."


def _mutation_noun(design: Design) -> str:
    first = design.groups[0].plan.stage(0)
    per = first.settings.operator("mutation").per
    return design.problem.group_noun if per == "group" or (per == "gene" and first.genome.group == 1) else str(per)


def _is_rate_of_one_mutation(design: Design, name: str) -> bool:
    return name == "mutation_rate" and "mutation" not in design.varied


def _name(group: Group) -> str:
    return _quoted(group.label)


def _full_name(result: GroupResult) -> str:
    """With its setting. The label of a combination names its settings already."""
    design, name = result.design, _name(result.group)
    return name if design.vary2 else f"{setting_name(design).lower()} {name}"


def _quoted(label: str) -> str:
    return label if label[0].isdigit() else f"“{label}”"


def _duel(results: Results, rival: GroupResult) -> Duel:
    """The leader's. Two scores that read the same in the table are a tie."""
    if not results.compares_effort:
        pairs = zip(results.leader.outcomes, rival.outcomes, strict=True)
        rival = replace(
            rival, outcomes=[own if readable(own.best) == readable(its.best) else its for own, its in pairs]
        )
    return results.compared(results.leader).duel(results.compared(rival))


def _in_words(design: Design, settings: Mapping[str, Any]) -> str:
    phrases = []
    for name, value in settings.items():
        elsewhere = "as in the command" if name in design.settings else "as in the preset"
        phrases.append(f"{name} {as_typed(value) if len(as_typed(value)) <= 60 else elsewhere}")
    return ", ".join(phrases)


def _listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
