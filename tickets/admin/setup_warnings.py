"""What is still to be set up before an emergency reaches anybody."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from bots.models import Bot
from tickets.models import DispatchSettings, IntakeSettings


class SetupWarning(NamedTuple):
    code: str  # "on_call", "duty_phone" or "target"
    text: str
    url: str  # the admin page that mends it


def setup_warnings(bots: QuerySet[Bot] | None = None) -> list[SetupWarning]:
    """For those of the bots that collect reports."""
    bots = (Bot.objects.all() if bots is None else bots).filter(enabled=True)
    return [
        each for bot in bots.select_related("intake", "dispatch").defer("credentials") for each in _of(bot)
    ]


def _of(bot: Bot) -> Iterator[SetupWarning]:
    intake = getattr(bot, "intake", None) or IntakeSettings()
    dispatch = getattr(bot, "dispatch", None) or DispatchSettings()
    if not intake.enabled:
        return
    if not dispatch.on_call_id:
        text = _("%(bot)s has no on-call target, so nobody is alerted of an emergency.")
        yield SetupWarning("on_call", text % {"bot": bot}, _page(dispatch, bot))
    if not intake.duty_phone:
        text = _("%(bot)s has no duty phone to give to whoever reports an emergency.")
        yield SetupWarning("duty_phone", text % {"bot": bot}, _page(intake, bot))
    if dispatch.automatic and not dispatch.target_id:
        text = _("%(bot)s approves tickets automatically, but has no default target to send them to.")
        yield SetupWarning("target", text % {"bot": bot}, _page(dispatch, bot))


def _page(row: IntakeSettings | DispatchSettings, bot: Bot) -> str:
    name = f"admin:tickets_{row._meta.model_name}"
    return reverse(f"{name}_change", args=[row.pk]) if row.pk else f"{reverse(f'{name}_add')}?bot={bot.pk}"
