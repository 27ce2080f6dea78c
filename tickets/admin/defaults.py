"""What a form for a new row begins with."""

from typing import Any, TypeVar

from django.db.models import Model
from django.http import HttpRequest

from bots.models import Bot
from bots.roles.limits import visible_to
from common.admin import is_id

M = TypeVar("M", bound=Model)


def only_bot(request: HttpRequest) -> dict[str, Any]:
    bots = visible_to(request.user, Bot.objects.all())[:2]
    return {"bot": bots[0]} if len(bots) == 1 else {}


def row_named(request: HttpRequest, parameter: str, model: type[M]) -> M | None:
    number = request.GET.get(parameter, "")
    rows = visible_to(request.user, model._default_manager.all())
    return rows.filter(pk=number).first() if is_id(number) else None
