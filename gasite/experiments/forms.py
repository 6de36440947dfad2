from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from evolution import InputError, Plan
from evolution.errors import suggest
from evolution.experiments import Design
from evolution.experiments.design import DEFAULT_REPEATS, MAX_REPEATS, METHODS, suited_to_every_value
from evolution.experiments.questions import ready_questions
from evolution.experiments.values import as_typed, values_to_try, write_values
from evolution.presets import BASELINES
from evolution.problem import AnyProblem
from evolution.problems import get_problem
from gasite.pages.tracking import TRACKING
from gasite.processes.forms import StartForm, add_reasons, whole_number
from gasite.processes.setting_fields import posted_settings

USUAL_SETTING = "mutation_rate"
DESIGN_FIELDS = ("vary", "vary2", "repeats", "generations", "seed", "baselines")
NOT_FIELDS = ("problem", "page")  # in the address of the form's page


def values_field(label: str) -> forms.Field:
    widget = forms.Textarea({"rows": 1, "spellcheck": "false"})
    return forms.Field(required=False, label=label, help_text="With commas between them, or one a line.", widget=widget)


class ExperimentForm(StartForm):
    """A process's settings, and which of them to vary."""

    vary = forms.CharField(label="Setting to vary", initial=USUAL_SETTING, widget=forms.Select)
    values = values_field("Its values")
    vary2 = forms.CharField(
        required=False,
        label="Also vary",
        help_text="Every pair of values is run, and you get a heat map.",
        widget=forms.Select,
    )
    values2 = values_field("Values of the second")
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
        self.fields["vary2"].widget.choices = [("", "None"), *titles]
        self.fields["repeats"].initial = DEFAULT_REPEATS
        self.fields["generations"].help_text = "In each run."
        self.fields["seed"].help_text = "Of the first repeat."
        self.suggest_values(USUAL_SETTING)
        self.unused: list[str] = []  # about what a link gave and the form has no place for

    @classmethod
    def from_link(cls, query: QueryDict) -> "ExperimentForm":
        """An unsent form. The link may give any of its fields."""
        named = query.get("problem")
        problem = get_problem(named) if named else next(iter(ready_questions().values())).design.problem
        form = cls(problem, preset=Plan.create(problem, query.get("preset") or None).preset)
        with suppress(InputError):  # the estimate names the setting at fault
            form.plan = Plan.create(problem, form.preset_name, posted_settings(problem, query))
        form.suggest_values(query.get("vary") or USUAL_SETTING)
        if second := query.get("vary2"):
            form.initial["values2"] = form._suggested_values(second)
        form._show_suited(query.get("vary", ""), query.get("vary2", ""))
        for name in sorted(query.keys() - {"vary"}):
            if name in form.fields:
                form.initial[name] = query.getlist(name) if form[name].use_fieldset else query[name]
            elif name not in NOT_FIELDS and not TRACKING.fullmatch(name):
                form.unused.append(f"The link gives {name!r}, which is no setting. {suggest(name, form.fields)}")
        return form

    @classmethod
    def like(cls, design: Design) -> "ExperimentForm":
        """An unsent form that is filled in as for an earlier experiment."""
        form = cls(design.problem, preset=design.preset)
        form.initial = {name: getattr(design, name) for name in DESIGN_FIELDS}
        form.initial["values"] = write_values(design.values)
        form.initial["values2"] = write_values(design.values2)
        for name, value in design.settings.items():
            form.initial[name] = value if form[name].use_fieldset else as_typed(value)
        return form

    def suggest_values(self, name: str) -> None:
        self.initial.update(vary=name, values=self._suggested_values(name))

    def _show_suited(self, *varied: str) -> None:
        """The defaults that follow from a list's option, whether that is chosen or varied."""
        settings = self.plan.settings
        for name in self._followers(self.problem.settings_type.model_fields):
            if self.fields[name].initial is not None:  # or it follows the preset's schedule
                self.initial[name] = settings.as_typed(name)
        for name, value in suited_to_every_value(self.plan, settings, varied).items():
            self.initial[name] = as_typed(value)

    def _followers(self, names: Iterable[str]) -> set[str]:
        """The settings whose defaults depend on any of these."""
        options = (self.plan.settings.suited_to_options(name).values() for name in names)
        return {follower for each in options for defaults in each for follower in defaults}

    def _suggested_values(self, name: str) -> str:
        """Those of a ready-made question about this setting, or else a spread around the preset's."""
        self.problem.settings_type.check_name(name)
        designs = (question.design for question in ready_questions().values())
        asked = (each.values for each in designs if (each.problem, each.vary) == (self.problem, name))
        values = next((each for each in asked if len(each) > 1), values_to_try(self.plan.stage(0), name))
        return write_values(values)

    def clean(self) -> dict[str, Any]:
        self.refuse_unknown_names()
        if not self.errors:
            try:
                self.design = Design.create(
                    self.problem,
                    preset=self.sent.get("preset"),
                    settings=self._changed_settings(),
                    values=self.cleaned_data["values"] or "",
                    values2=self.cleaned_data["values2"] or "",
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
    def link(self) -> str:
        """The query from which `from_link` fills in this form again."""
        edited = {field.name: _texts(field.value()) for field in self if self._edited(field)}
        return urlencode(edited | {"problem": self.problem.name, "preset": self.preset_name}, doseq=True)

    @property
    def has_second(self) -> bool:
        return bool(self["vary2"].value() or self["values2"].value())

    @property
    def has_own_settings(self) -> bool:
        """Whether the folded settings hold anything that the visitor should see."""
        other_preset = self.preset_name != next(iter(self.presets))
        edited = any(field.errors or self._edited(field) for _, fields in self.groups for field in fields)
        return other_preset or edited or self.has_second

    @property
    def faults(self) -> list[str]:
        return [
            *map(str, self.non_field_errors()),
            *(f"{field.label}: {' '.join(map(str, field.errors))}" for field in self if field.errors),
        ]

    def _changed_settings(self) -> dict[str, Any]:
        """What is left as the preset has it isn't passed on, so that elites and pools shrink to fit a population."""
        given = posted_settings(self.problem, self.sent)
        edited = {name for name in given if self._edited(self[name])}
        as_shown = self._followers([*edited, self.cleaned_data["vary"], self.cleaned_data["vary2"]])
        return {name: value for name, value in given.items() if name in edited | as_shown}

    def _edited(self, field: forms.BoundField) -> bool:
        return _words(field.value()) != _words(field.field.initial)


def _words(value: Any) -> list[str]:
    return " ".join(_texts(value)).split()


def _texts(value: Any) -> list[str]:
    """A field's value as a link gives it. An empty field or list is one blank."""
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in values if each is not None] or [""]
