from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict

from evolution import InputError, Plan, rewards
from evolution.errors import suggest
from evolution.files import MAX_NAME_LENGTH
from evolution.operators import OPERATORS
from evolution.presets import presets_of
from evolution.problem import AnyProblem
from evolution.settings import MAX_GENERATIONS, MAX_SEED, Settings
from evolution.typed_values import ungrouped
from gasite.processes.script_defaults import SHOWN, following_script, script_in
from gasite.processes.setting_fields import mutation_hint, number_input, posted_settings, setting_field

MAIN_SETTINGS = ["population", "pool_size", "pool_chance", "mutation_rate", "mutation_size", "trials", "elites"]
VARIETY_SETTINGS = ["variety", "sharing_radius", "neighbours", "islands", "migrate_every", "migrants"]


class WholeNumberField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(ungrouped(value))


def whole_number(label: str, help_text: str, low: int, high: int, **attributes: str) -> forms.IntegerField:
    limits = f"This must be a whole number between {low:,} and {high:,}."
    field = WholeNumberField(required=False, label=label, help_text=help_text, min_value=low, max_value=high)
    field.error_messages |= dict.fromkeys(["invalid", "min_value", "max_value"], limits)
    field.widget = number_input(whole=True, **attributes)
    return field


def generations_field() -> forms.IntegerField:
    return whole_number("Generations", "How many to run now. You can always add more.", 1, MAX_GENERATIONS)


class ContinueForm(forms.Form):
    generations = generations_field()


class NameForm(forms.Form):
    name = forms.CharField(required=False, max_length=MAX_NAME_LENGTH)


def posted_name(data: QueryDict) -> str:
    form = NameForm(data)
    if not form.is_valid():
        raise InputError(f"A name must be plain text of at most {MAX_NAME_LENGTH} characters.")
    return form.cleaned_data["name"]


class PlanForm(NameForm):
    """Reads a plan from what a `StartForm` sent. Any field may be left out: the preset fills it."""

    preset = forms.CharField(required=False)
    generations = generations_field()
    seed = whole_number("Seed", "The same seed and settings repeat a process exactly.", 0, MAX_SEED, placeholder="New")

    def __init__(self, problem: AnyProblem, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.problem = problem
        if data is not None:
            self.sent = following_script(problem, data)

    def clean(self) -> dict[str, Any]:
        self.refuse_unknown_names()
        try:
            given = posted_settings(self.problem, self.sent)
            if "reward" in given:
                rewards.check_on()
            self.adopt(Plan.create(self.problem.name, self.sent.get("preset"), given, self.cleaned_data.get("seed")))
        except InputError as error:
            add_reasons(self, error)
        return self.cleaned_data

    def adopt(self, plan: Plan) -> None:
        self.plan = plan

    def refuse_unknown_names(self) -> None:
        offered = self.fields | self.problem.settings_type.model_fields
        for name in self.sent.keys() - {*offered, "problem", "csrfmiddlewaretoken", SHOWN}:
            self.add_error(None, f"There is no setting called {name!r}. {suggest(name, offered)}")


class StartForm(PlanForm):
    """With a field to show for each setting."""

    def __init__(self, problem: AnyProblem, data: QueryDict | None = None, *, preset: str = "") -> None:
        super().__init__(problem, data)
        self.presets = presets_of(problem)
        asked = (data.get("preset", "") if data else preset).lower()
        self.preset_name = asked if asked in self.presets else next(iter(self.presets))
        self.plan = Plan.create(problem.name, self.preset_name)
        self.fields["generations"].initial = self.plan.default_generations

        self._add_setting_fields(self.plan)
        if data is not None:
            self._suit_script(self.sent)
            self.data = self._with_initial_values(self.sent)

    def adopt(self, plan: Plan) -> None:
        super().adopt(plan)
        # A small population or other rules change these. The form must show that, since it sends what it shows.
        following = {"elites", "pool_size", "survival", *plan.settings.suited}
        for name in following & (self.data.keys() - self.sent.keys()):
            self.data[name] = plan.settings.as_typed(name)  # type: ignore[index]

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        if not self.is_bound:
            self._suit_script(self.initial)
        groups = setting_groups(self.problem, "generations", "seed")
        return [(title, [self[name] for name in names]) for title, names in groups.items() if names]

    @property
    def mutation_hint(self) -> str:
        return mutation_hint(self.plan.stage(0))

    @property
    def script_name(self) -> str:
        return self.problem.settings_type.script_name

    def _add_setting_fields(self, plan: Plan) -> None:
        for name in self.problem.settings_type.model_fields:
            field = self.fields[name] = setting_field(plan.stages[0], name)
            if any(name in change.settings for change in plan.changes):
                # Left blank, it follows the preset's schedule.
                field.widget.attrs["placeholder"] = _as_scheduled(plan, name)
                field.initial = None

    def _suit_script(self, values: Mapping[str, Any]) -> None:
        """Offer the operators and the defaults of the script that the form holds."""
        name = self.script_name
        if not name or name not in values:
            return
        if settings := script_in(self.problem, values):
            example = self.fields[name].initial
            self.plan = Plan.create(self.problem, self.preset_name, {name: getattr(settings, name)})
            self._add_setting_fields(self.plan)
            self.fields[name].initial = example
        else:  # its genes are unknown until it is mended, so every choice must stay as it was sent
            self.fields[name].widget.defaults_shown = values.get(SHOWN, "")
            for role in OPERATORS:
                self.fields[role].widget.choices = self.problem.settings_type.limits(role)["options"].items()

    def _with_initial_values(self, data: QueryDict) -> QueryDict:
        """So that a form shown again after an error has no blanks where the preset has values."""
        shown = data.copy()
        for name, field in self.fields.items():
            if name not in shown and field.initial is not None:
                shown.setlist(name, field.initial if isinstance(field.initial, list) else [field.initial])
        return shown


def _as_scheduled(plan: Plan, name: str) -> str:
    first, last = (stage.settings.as_typed(name) for stage in (plan.stages[0], plan.stages[-1]))
    return f"{first}, later varies" if first == last else f"{first}, later {last}"


def setting_groups(problem: AnyProblem, *also_main: str) -> dict[str, list[str]]:
    """The names of a problem's settings, under the headings that forms give them."""
    names, rules = problem.settings_type.model_fields, list(problem.settings_type.rule_names())
    main = [name for name in MAIN_SETTINGS if name in names]
    rest = [name for name in names if name not in (*rules, *main, *VARIETY_SETTINGS)]
    return {"Evolution": [*main, *also_main], problem.title: rules, "Operators": rest, "Variety": VARIETY_SETTINGS}


def add_reasons(form: forms.Form, error: InputError) -> None:
    """Put each reason beside its field."""
    for path, reason in error.reasons.items():
        name = path.partition(".")[0]
        form.add_error(name if name in form.fields else None, reason)


def report_left_out(request: HttpRequest, settings: Settings) -> None:
    """A form has no preview, so the next page says how its table was read."""
    if settings.left_out:
        messages.warning(request, settings.left_out)
