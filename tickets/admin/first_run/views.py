from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextInputWidget

from bots.admin.buttons import copyable
from bots.models import Bot, Conversation
from bots.models.bots import platform_choices
from bots.platforms.health import health_of
from bots.platforms.web import rooms
from common.admin import admin_page
from tickets.admin.first_run import steps
from tickets.admin.first_run.progress import Progress
from tickets.admin.setup_warnings import setup_warnings


class BotForm(forms.Form):
    name = forms.CharField(
        label=_("What people will call it"),
        max_length=100,
        initial=_("Help desk"),
        widget=UnfoldAdminTextInputWidget,
    )
    platform = forms.ChoiceField(
        label=_("Where your groups are"),
        choices=platform_choices,
        initial=rooms.PLATFORM,
        widget=UnfoldAdminSelectWidget,
    )
    language = forms.ChoiceField(
        label=_("Its first language"),
        choices=settings.LANGUAGES,
        initial=get_language,
        widget=UnfoldAdminSelectWidget,
    )


class PhoneForm(forms.Form):
    phone = forms.CharField(
        label=_("Duty phone"), max_length=100, widget=UnfoldAdminTextInputWidget({"inputmode": "tel"})
    )


def guide(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("bots.change_bot"):
        raise PermissionDenied
    progress, step = Progress.of(request.user, request.GET.get("bot", "")), request.POST.get("step")
    if progress.bot is None and ("bot" in request.GET or not request.user.has_perm("bots.add_bot")):
        raise Http404
    bot_form = BotForm(request.POST if step == "bot" else None)
    phone_form = PhoneForm(request.POST if step == "phone" else None)
    if step and _take(step, progress, bot_form, phone_form) and progress.bot:
        return redirect(reverse("first-run", query={"bot": progress.bot.slug}))
    context = {
        "title": _("Getting started"),
        "progress": progress,
        "bot_form": bot_form,
        "phone_form": phone_form,
    }
    return admin_page(request, "tickets/first_run.html", context | _about(progress))


def _take(step: str, progress: Progress, bot_form: BotForm, phone_form: PhoneForm) -> bool:
    """False if it has to be shown again with its errors."""
    if progress.bot is None:
        if bot_form.is_valid():
            progress.bot = steps.create_bot(**bot_form.cleaned_data)
    elif step == "phone":
        if not phone_form.is_valid():
            return False
        steps.set_duty_phone(bot=progress.bot, **phone_form.cleaned_data)
    elif step == "group":
        steps.start_in_shadow(bot=progress.bot)
    elif step == "test" and progress.groups and not progress.done["test"]:
        steps.send_test_message(bot=progress.bot)
    elif step in (Conversation.Mode.QUIET, Conversation.Mode.LIVE):
        steps.let_it_speak(bot=progress.bot, mode=step)
    return True


def _about(progress: Progress) -> dict[str, Any]:
    if (bot := progress.bot) is None:
        return {}
    shown = progress.ticket.messages()[:3] if progress.ticket else filter(None, [progress.last_message])
    warnings = setup_warnings(Bot.objects.filter(pk=bot.pk))
    return {
        "bot": bot,
        "groups": [(group, _link_of(group)) for group in progress.groups],
        "health": health_of(bot),
        "opens_its_own": bot.platform in steps.OPEN_THEIR_OWN_GROUPS,
        "sample": steps.sample_report(bot),
        "messages_shown": list(shown),
        "warnings": [each for each in warnings if each.code != "duty_phone"],
    }


def _link_of(group: Conversation) -> str:
    return copyable(rooms.room_url(group)) if group.room_key and not group.is_direct else ""
