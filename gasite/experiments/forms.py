from typing import Any

from django import forms
from django.http import QueryDict

from evolution import InputError
from evolution.experiments import Design
from evolution.experiments.design import DEFAULT_REPEATS, MAX_REPEATS, METHODS
from evolution.experiments.questions import ready_questions
from evolution.experiments.values import as_typed, values_to_try, write_values
from evolution.plan import BASELINES
from evolution.problem import AnyProblem
from gasite.processes.forms import StartForm, add_reasons, whole_number
from gasite.processes.setting_fields import posted_settings

USUAL_SETTING = "mutation_rate"
DESIGN_FIELDS = ("vary", "repeats", "generations", "seed", "baselines")


class ExperimentForm(StartForm):
    """A process's settings, and which of them to vary."""

    vary = forms.CharField(label="Setting to vary", initial=USUAL_SETTING, widget=forms.Select)
    values = forms.Field(
        required=False,
        label="Its values",
        help_text="With commas between them, or one a line.",
        widget=forms.Textarea({"rows": 1, "spellcheck": "false"}),
    )
    repeats = whole_number("Repeats", "Runs of each value.", 1, MAX_REPEATS)
    baselines = forms.MultipleChoiceField(
        required=False,
        label="Compare with, on the same budget of evaluations",
        choices=[(name, METHODS[name]) for name in BASELINES],
        widget=forms.CheckboxSelectMultiple,
    )
    design: Design

    def __init__(self, problem: AnyProblem, data: QueryDict | None = None, *, preset: str = "") -> None:
        super().__init__(problem, data, preset=preset)
        titles = [(name, field.title or name) for name, field in problem.settings_type.model_fields.items()]
        self.fields["vary"].widget.choices = titles
        self.fields["repeats"].initial = DEFAULT_REPEATS
        self.fields["generations"].help_text = "In each run."
        self.fields["seed"].help_text = "Of the first repeat."
        self.suggest_values(USUAL_SETTING)

    @classmethod
    def like(cls, design: Design) -> "ExperimentForm":
        """An unsent form that is filled in as for an earlier experiment."""
        form = cls(design.problem, preset=design.preset)
        form.initial = {name: getattr(design, name) for name in DESIGN_FIELDS}
        form.initial["values"] = write_values(design.values)
        for name, value in design.settings.items():
            form.initial[name] = value if form[name].use_fieldset else as_typed(value)
        return form

    def suggest_values(self, name: str) -> None:
        """Those of a ready-made question about this setting, or else a spread around the preset's."""
        self.problem.settings_type.check_name(name)
        designs = (question.design for question in ready_questions().values())
        asked = (each.values for each in designs if (each.problem, each.vary) == (self.problem, name))
        values = next((each for each in asked if len(each) > 1), values_to_try(self.plan.stage(0), name))
        self.initial.update(vary=name, values=write_values(values))

    def clean(self) -> dict[str, Any]:
        self.refuse_unknown_names()
        if not self.errors:
            try:
                self.design = Design.create(
                    self.problem,
                    preset=self.sent.get("preset"),
                    settings=self._changed_settings(),
                    values=self.cleaned_data["values"] or "",
                    **{name: self.cleaned_data[name] for name in DESIGN_FIELDS},
                )
            except InputError as error:
                add_reasons(self, error)
        return self.cleaned_data

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        settings = self.problem.settings_type.model_fields
        return [(title, [field for field in fields if field.name in settings]) for title, fields in super().groups]

    @property
    def own_presets(self) -> dict[str, Any]:
        return {
            name: preset for name, preset in self.presets.items() if name not in BASELINES or name == self.preset_name
        }

    @property
    def settings_at_fault(self) -> bool:
        return any(field.errors for _, fields in self.groups for field in fields)

    @property
    def faults(self) -> list[str]:
        return [
            *map(str, self.non_field_errors()),
            *(f"{field.label}: {' '.join(map(str, field.errors))}" for field in self if field.errors),
        ]

    def _changed_settings(self) -> dict[str, Any]:
        """What is left as the preset has it isn't passed on, so that elites and pools shrink to fit a population."""
        given = posted_settings(self.problem, self.sent)
        return {name: value for name, value in given.items() if _words(self.sent.getlist(name)) != self._preset(name)}

    def _preset(self, name: str) -> list[str]:
        initial = self.fields[name].initial
        return _words(initial if isinstance(initial, list) else [initial or ""])


def _words(texts: list[str]) -> list[str]:
    return " ".join(texts).split()
