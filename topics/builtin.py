"""The apps that every bot has."""

from django.utils import formats, timezone
from django.utils.translation import gettext, gettext_lazy

from bots.chat.policy import set_muted
from bots.models import Bot, ReplyMode
from topics.base import Answer, App, Request, Runs, ToAgent
from topics.usable_apps import usable_apps


class Time(App):
    id = "time"
    command = "/time"
    description = gettext_lazy("the date and time here")
    runs = Runs.AT_ONCE

    def handle(self, request: Request) -> Answer:
        now = timezone.localtime(timezone=timezone.get_default_timezone())
        return gettext("It is %(time)s, %(weekday)s (%(zone)s).") % {
            "time": f"{now:%Y-%m-%d %H:%M:%S}",
            "weekday": formats.date_format(now, "l"),
            "zone": now.tzinfo,
        }


class Help(App):
    id = "help"
    command = "/help"
    description = gettext_lazy("this list")
    runs = Runs.AT_ONCE

    def handle(self, request: Request) -> Answer:
        apps = [app for app in usable_apps(request.bot) if request.sender.is_staff or not app.staff_only]
        lines = [f"{app.command} – {app.description}" if app.description else app.command for app in apps]
        return "\n".join([gettext("Commands:"), *lines])


class Ask(App):
    id = "ask"
    command = "/ask"
    description = gettext_lazy("ask me something, in a thread of its own")
    reply_mode = ReplyMode.TOPIC

    def available(self, bot: Bot) -> bool:
        return bot.agent_id is not None

    def handle(self, request: Request) -> Answer:
        if request.text or request.message.attachments.exists():
            return ToAgent()
        return gettext("What would you like to know?")


class Mute(App):
    id = "mute"
    command = "/mute"
    description = gettext_lazy("stop my chatting here (staff)")
    reply_mode = ReplyMode.DEFAULT
    staff_only = True
    runs = Runs.AT_ONCE

    def handle(self, request: Request) -> Answer:
        set_muted(conversation=request.conversation, muted=True)
        return gettext("I won't chat here until /unmute. Reports and commands still work.")


class Unmute(Mute):
    id = "unmute"
    command = "/unmute"
    description = gettext_lazy("let me chat again (staff)")

    def handle(self, request: Request) -> Answer:
        set_muted(conversation=request.conversation, muted=False)
        return gettext("I can chat here again.")
