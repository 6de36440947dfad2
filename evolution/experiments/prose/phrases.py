"""Words that both the method and the verdict use."""

from collections.abc import Sequence

from evolution.experiments.design import Design, Group


def setting_name(design: Design, name: str = "") -> str:
    """Of one varied setting, or else of all. A mutation chance says what it is per."""
    first, *rest = (
        design.title_of(each) + (f" per {mutation_noun(design)}" if _is_rate_of_one_mutation(design, each) else "")
        for each in ([name] if name else design.varied)
    )
    return listed([first, *map(str.lower, rest)])


def no_effect(design: Design) -> str:
    """Why a varied setting changes nothing, if that is so."""
    sentences = []
    for idle in design.idle:
        needs = design.evolved_groups[0].plan.settings.needed_by(idle)
        choices = [f"{name} is {listed(values, 'or')}" for name, values in needs.items()]
        condition = f"unless {', or '.join(choices)}" if choices else "with these settings"
        sentences.append(f"{design.title_of(idle)} has no effect {condition}.")
    return " ".join(sentences)


def mutation_noun(design: Design) -> str:
    first = design.groups[0].plan.stage(0)
    per = first.settings.operator("mutation").per
    return design.problem.group_noun if per == "group" or (per == "gene" and first.genome.group == 1) else str(per)


def group_name(group: Group) -> str:
    return quoted(group.label)


def quoted(label: str) -> str:
    return label if label[0].isdigit() else f"“{label}”"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _is_rate_of_one_mutation(design: Design, name: str) -> bool:
    return name == "mutation_rate" and "mutation" not in design.varied
