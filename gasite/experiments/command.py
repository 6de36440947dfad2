"""The command that gives an experiment's numbers again."""

from evolution.experiments import Design
from evolution.experiments.values import write_values
from gasite.shells import command_line

LONGEST_TYPED = 2000  # characters of one setting. Command Prompt takes 8,191 in all


def long_texts(design: Design) -> dict[str, str]:
    """The tables and scripts that are too long to type, which the command reads from NAME.txt."""
    settings = design.evolved_groups[0].plan.settings
    texts = {name: each if isinstance(each, str) else settings.as_typed(name) for name, each in design.settings.items()}
    return {name: text for name, text in texts.items() if len(text) > LONGEST_TYPED and "\n" in text}


def command_for(design: Design, *, windows: bool) -> str:
    words, in_files = ["gasite", "experiment", design.problem.name, "--preset", design.preset], long_texts(design)
    for name, values in design.varied.items():
        words += ["--vary", f"{name}={write_values(values, ',')}"]
    for name, value in design.settings.items():
        if name in in_files:
            words += ["--set-file", f"{name}={name}.txt"]
        else:
            words += ["--set", f"{name}={write_values([value])}"]
    for name in design.baselines:
        words += ["--baseline", name]
    for name in ("repeats", "generations", "seed"):
        words += [f"--{name}", str(getattr(design, name))]
    return command_line([*words, "--csv"], windows=windows)
