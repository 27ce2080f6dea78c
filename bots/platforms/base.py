from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings
from django_stubs_ext import StrOrPromise

from bots import plugins
from bots.attachments.download import download
from bots.models import Attachment, Bot, Queue, Reply


@dataclass(frozen=True)
class Sent:
    """The ids that the platform gave, where it gives any."""

    message_id: str = ""
    topic_id: str = ""


class Platform(ABC):
    """Translates between one chat platform and groupdesk. `settings.PLATFORMS` names them."""

    label: ClassVar[StrOrPromise]
    sees_all_messages: ClassVar[bool] = True  # in a group, also those that do not @ the bot
    deduplicates: ClassVar[bool] = False  # sending again under the same `reply.key` is harmless

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    @property
    def queue(self) -> str:
        """Where its replies are sent from."""
        return Queue.NETWORK

    @abstractmethod
    def send(self, reply: Reply) -> Sent:
        """Deliver one reply, or raise a `DeliveryError`."""

    def download(self, attachment: Attachment) -> bytes:
        """The bytes behind `attachment.source`, or raise `Unavailable`."""
        return download(attachment.source)


def platform_of(bot: Bot) -> Platform:
    platform: Platform = plugins.load(settings.PLATFORMS[bot.platform])(bot)
    return platform
