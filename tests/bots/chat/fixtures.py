"""Shared by the tests of chat and of apps."""

import pytest

from bots.models import Conversation, EnergyChange, Reply


@pytest.fixture
def without_intake(settings):
    settings.SENDER_HANDLERS = [path for path in settings.SENDER_HANDLERS if not path.startswith("tickets.")]


@pytest.fixture
def talker(bot, agent, model):
    """An active bot whose model says "ok" unless a test scripts it."""
    model.default = ["ok"]
    return configure(bot, agent=agent)


def configure(bot, **values):
    for name, value in values.items():
        setattr(bot, name, value)
    bot.save()
    return bot


def said(message=None):
    replies = message.replies if message else Reply.objects
    return list(replies.filter(state="sent").order_by("id").values_list("text", flat=True))


def conversation(name="g1"):
    return Conversation.objects.get(external_id=name)


def energy_log():
    return list(EnergyChange.objects.order_by("id").values_list("reason", "amount", "level"))


def turns(request):
    """What the model read after the system prompt."""
    return [(message["role"], text) for message, text in zip(request.messages, request.texts, strict=True)][
        1:
    ]
