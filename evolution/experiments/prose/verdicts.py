"""What an experiment's evidence shows, and what it doesn't."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import isnan

from evolution.experiments.design import EVOLUTION, METHODS
from evolution.experiments.prose.phrases import counted, group_name, listed, no_effect, setting_name
from evolution.experiments.results import GroupResult, Results
from evolution.experiments.statistics import Duel
from evolution.experiments.units import by_unit
from evolution.number_text import readable

MOST_RIVALS_NAMED = 3  # when two settings are varied, and names are long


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
        sentences.append(f"{counted(failures, 'run')} failed; a failed run counts as the worst.")
    if results.compares_effort and (unsolved := sum(len(each.outcomes) - each.solved for each in results.groups)):
        sentences.append(f"{counted(unsolved, 'run')} did not reach the target; an unsolved run counts as the slowest.")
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
    scope = f"{design.subject} {when} {counted(design.generations, 'generation')}"
    return " ".join(
        [*sentences, f"This is evidence about {scope} with these settings. Elsewhere the answer may differ."]
    )


def _best_of(leader: GroupResult, others: list[GroupResult]) -> str:
    median = f"{readable(leader.score.median)} {leader.group.plan.stage(0).unit}"
    name = group_name(leader.group)
    if not others:
        return f"With {_full_name(leader)}, evolution reached a median of {median}."
    shared = any(readable(other.score.median) == readable(leader.score.median) for other in others)
    return f"Of the values tried, {name} {'shared' if shared else 'had'} the best median: {median}."


def _soonest_of(results: Results, others: list[GroupResult]) -> str:
    leader = results.leader
    generation, evaluations = leader.generations_needed.band.median, leader.evaluations_needed.band.median
    record = f"{leader.solved:,} of {counted(len(leader.outcomes), 'run')} reached the target"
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
    names = [group_name(each.group) for each in rivals]
    if results.compares_effort and with_figures:
        names = [f"{name} ({_effort(results, each)})" for name, each in zip(names, rivals, strict=True)]
    return listed(names, last)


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
        return f"Against {name} it won on {counted(duel.wins, 'seed')} and lost on {duel.losses}: no clear difference."
    if duel.wins > duel.losses:
        return f"It clearly beat {name}, on {duel.wins} of {duel.seeds} seeds."
    return f"It clearly lost to {name}, on {duel.losses} of {duel.seeds} seeds."


def _full_name(result: GroupResult) -> str:
    """With its setting. The label of a combination names its settings already."""
    design, name = result.design, group_name(result.group)
    return name if design.vary2 else f"{setting_name(design).lower()} {name}"


def _duel(results: Results, rival: GroupResult) -> Duel:
    """The leader's. Two scores that read the same in the table are a tie."""
    if not results.compares_effort:
        pairs = zip(results.leader.outcomes, rival.outcomes, strict=True)
        rival = replace(
            rival, outcomes=[own if readable(own.best) == readable(its.best) else its for own, its in pairs]
        )
    return results.compared(results.leader).duel(results.compared(rival))
