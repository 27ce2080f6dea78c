from typing import Any

from django import template

from tickets.admin.first_run.progress import unfinished

register = template.Library()


@register.inclusion_tag("tickets/first_run_banner.html", takes_context=True)
def first_run_banner(context: template.Context) -> dict[str, Any]:
    """Nothing, once a bot is in service."""
    return {"progress": unfinished(context["request"].user)}
