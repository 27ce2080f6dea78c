"""The admin's sidebar. It lists what this person may open, and a plug-in's pages under “More”."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bots.roles.limits import visible_to
from common.admin import list_url
from tickets.admin.paste.views import may_paste
from tickets.admin.replay.page import may_replay
from tickets.admin.review.queue import count_waiting
from tickets.imports.paste.replies import to_copy
from tickets.models import Order

Item = dict[str, Any]

DAILY = {
    "tickets.ticket": "confirmation_number",
    "bots.conversation": "forum",
    "tickets.order": "engineering",
    "tickets.incident": "crisis_alert",
    "tickets.plannedoutage": "event",
    "tickets.announcement": "campaign",
    "tickets.savedanswer": "quiz",
}
GROUPS = {
    gettext_lazy("Records"): {
        "bots.message": "chat",
        "tickets.flag": "flag",
        "bots.reply": "reply",
        "bots.member": "group",
        "tickets.alert": "notifications",
        "tickets.messagecontext": "pending",
        "topics.topicmapping": "tag",
        "bots.energychange": "bolt",
    },
    gettext_lazy("Set-up"): {
        "bots.bot": "smart_toy",
        "tickets.intakesettings": "inbox",
        "tickets.wording": "translate",
        "tickets.location": "apartment",
        "tickets.conversationsettings": "tune",
        "tickets.dispatchsettings": "schedule",
        "tickets.ordertarget": "send",
        "bots.poster": "qr_code",
        "bots.account": "badge",
        "bots.signinsettings": "lock",
        "bots.apitoken": "key",
        "config.retention": "auto_delete",
    },
    gettext_lazy("Models and agents"): {
        "agents.agent": "psychology",
        "agents.document": "description",
        "agents.provider": "cloud",
        "agents.mcpserver": "handyman",
        "agents.run": "timeline",
        "agents.dailyusage": "payments",
    },
}


def sidebar(request: HttpRequest) -> list[Item]:
    models = {
        model._meta.label_lower: model
        for model, model_admin in admin.site._registry.items()
        if model_admin.has_module_permission(request) and model_admin.has_view_permission(request)
    }

    def lists(icons: dict[str, str]) -> list[Item]:
        return [_list(request, models.pop(label), icon) for label, icon in icons.items() if label in models]

    waiting = count_waiting(request.user)
    queue = format_html('{}<span class="dk-badge" id="queue-count">{}</span>', _("Queue"), waiting or "")
    daily = [
        _page(request, queue, "inbox", "admin:index"),
        _page(request, _("Dashboard"), "monitoring", "dashboard"),
        _page(request, _("Monthly report"), "summarize", "report"),
    ]
    if may_paste(request.user):
        daily.insert(1, _paste_box(request))
    replay = [_page(request, _("Replay a chat"), "history", "replay")] if may_replay(request.user) else []
    groups: list[Item] = [{"items": daily + lists(DAILY) + replay}]
    groups += [
        {"title": title, "collapsible": True, "items": lists(icons)} for title, icons in GROUPS.items()
    ]
    return [
        *groups,
        {"title": _("More"), "collapsible": True, "items": lists(dict.fromkeys(models, "folder"))},
    ]


def _page(request: HttpRequest, title: str, icon: str, route: str) -> Item:
    return {"title": title, "icon": icon, "link": reverse(route), "active": request.path == reverse(route)}


def _paste_box(request: HttpRequest) -> Item:
    title = _("Paste box")
    if waiting := to_copy(request.user).count():
        title = format_html('{}<span class="dk-badge dk-warn">{}</span>', title, waiting)
    item = _page(request, title, "content_paste", "paste")
    return item | {"active": request.path.startswith(item["link"])}


def _list(request: HttpRequest, model: Any, icon: str) -> Item:
    link = list_url(model)
    title = capfirst(model._meta.verbose_name_plural)
    if model is Order and (failed := visible_to(request.user, Order.objects.undelivered()).count()):
        title = format_html('{}<span class="dk-badge dk-bad">{}</span>', title, failed)
    return {"title": title, "icon": icon, "link": link, "active": request.path.startswith(link)}
