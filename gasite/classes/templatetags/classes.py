from contextlib import suppress
from typing import Any

from django import template
from django.db import Error

from gasite.classes.live import live_part
from gasite.classes.models import Student

register = template.Library()


@register.simple_tag(takes_context=True)
def class_banner(context: Any) -> str:
    """Empty for anyone who is in no class. Error pages have it too, so it needs neither a visitor nor a database."""
    identity = getattr(context.get("request"), "identity", None)
    with suppress(Error):
        if student := Student.latest_of(identity and identity.visitor):
            return live_part("classes/_banner.html", {"student": student})[0]
    return ""
