"""A bot with a row in every table of the project, also those added after this was written."""

from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.files.base import ContentFile
from django.db import models
from django.utils import timezone

from agents.models import Event, Run
from bots.models import Access, Account, Attachment, Bot, Conversation, Lane, Role
from tests.support.pipeline import picture
from tests.support.staff import account
from tickets.intake.rules.state import Context, to_json
from tickets.models import IntakeSettings, MessageContext, Ticket

APPS = ["agents", "bots", "topics", "tickets", "config"]


def project_models():
    return [model for app in APPS for model in apps.get_app_config(app).get_models()]


class World(dict):
    """Rows by model. Every text in them holds `word`."""

    def __init__(self, word, **bot):
        self.word = word
        self[Bot] = Bot.objects.create(slug=word, name=word, **{"platform": "web", **bot})
        user = account(Role.DISPATCHER, self[Bot], username=word)
        self[Account] = self[type(user)] = Account.objects.get(pk=user.pk)
        self[Access] = user.access
        for model in [IntakeSettings, *project_models()]:  # a poster would make the first by itself
            if model is not Lane:
                self[model]
        self[Attachment].file.save("a.png", ContentFile(picture()))
        self[Ticket].reporters.get().messages.add(self[Attachment].message)
        self[Ticket].reporters.get().photos.add(self[Attachment])
        self.photo = self[Attachment].pk

    def __missing__(self, model):
        if model._meta.app_label not in APPS:
            return None
        values = {field.name: self.value_for(field) for field in model._meta.fields if self.is_open(field)}
        self[model] = model.objects.create(**values | self.particular(model))
        return self[model]

    @staticmethod
    def is_open(field):
        if field.is_relation:
            return not field.null or field.related_model in (Bot, Conversation)
        is_text = isinstance(field, models.CharField | models.TextField) and not field.choices
        return (
            not field.has_default()
            and not field.auto_created
            and (is_text or not (field.blank or field.null))
        )

    def value_for(self, field):
        if field.is_relation:
            return self[field.related_model]
        if field.choices:
            return next(iter(field.choices))[0]
        if isinstance(field, models.CharField | models.TextField):
            return "" if field.name == "language" else self.word[: field.max_length]
        return timezone.now() if isinstance(field, models.DateField) else 1

    def particular(self, model):
        if model is MessageContext:
            return {"data": to_json(Context(self.word, timezone.now()))}
        return {
            Attachment: {"state": "stored", "content_type": "image/png"},
            Conversation: {"room_key": f"key-{self.word}"},
            Event: {"kind": "tool_call", "data": {"name": self.word, "arguments": {}}},
            Run: {"scope": self.word},
        }.get(model, {})

    def touched_by(self, user):
        """As if they had worked here before their limit was set."""
        for row in filter(None, self.values()):
            LogEntry.objects.log_actions(user.pk, [row], CHANGE, self.word)

    def stored(self):
        return {model: list(model.objects.filter(pk=row.pk).values()) for model, row in self.items() if row}
