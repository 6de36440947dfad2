from typing import Any

from django import forms, template
from django.template.loader import render_to_string
from django.utils.crypto import get_random_string

from evolution import Plan
from evolution.plan import presets_of
from gasite.pages.problems import problem_templates
from gasite.processes.setting_fields import setting_field

register = template.Library()


@register.simple_tag(takes_context=True)
def playground(context: template.Context, plan: Plan, form_id: str = "") -> str:
    """A playground that starts on this plan. It shares its settings with the form of that id, if there is one."""
    problem, (_, settings, genome, _) = plan.problem, plan.stages[0]
    of_preset = Plan.create(problem.name, plan.preset).settings.model_dump(mode="json")
    fields = forms.Form(auto_id=f"playground-{get_random_string(6)}-%s", label_suffix="")
    fields.fields = {name: setting_field(settings, genome, name) for name in of_preset}
    values: dict[str, Any] = {
        "problem": problem,
        "plan": plan,
        "unit": problem.unit(settings),
        "presets": presets_of(problem),
        "given": {name: value for name, value in settings.model_dump(mode="json").items() if value != of_preset[name]},
        "fields": fields,
        "form_id": form_id,
        "csrf_token": context.get("csrf_token"),
    }
    return render_to_string(problem_templates(problem, "playground"), values)
