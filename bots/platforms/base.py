import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from bots.models import Attachment, Bot, Conversation, Member, Queue, Reply
from bots.platforms import http
from bots.platforms.credentials import Credential, check_credentials
from common import plugins

if TYPE_CHECKING:
    from bots.platforms.connections.link import Link

UNMISTAKABLE_LENGTH = 8
SHORTEST_SECRET = 4


@dataclass(frozen=True)
class Sent:
    """The ids that the platform gave, where it gives any."""

    message_id: str = ""
    topic_id: str = ""


class Rate(NamedTuple):
    messages: int
    seconds: float


class Platform(ABC):
    """Translates between one chat platform and groupdesk. `settings.PLATFORMS` names them."""

    label: ClassVar[StrOrPromise]
    credential_fields: ClassVar[tuple[Credential, ...]] = ()
    default_api_base: ClassVar[str] = ""

    sees_all_messages: ClassVar[bool] = True  # in a group, also those that do not @ the bot
    has_threads: ClassVar[bool] = False  # otherwise a topic is a chain of replies
    sends_unprompted: ClassVar[bool] = True  # otherwise only in answer to a message
    sends_over_socket: ClassVar[bool] = False  # so only the process that holds it can send
    deduplicates: ClassVar[bool] = False  # sending again under the same `reply.key` is harmless...
    deduplicates_for: ClassVar[timedelta | None] = None  # ...for this long, if not for ever
    longest_text: ClassVar[int | None] = None  # in UTF-16 units; a longer reply is split
    rates: ClassVar[tuple[Rate, ...]] = ()  # for one conversation

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def credential(self, name: str) -> str:
        return str(self.bot.credentials.get(name) or "")

    def check_credentials(self) -> None:
        check_credentials(self.credential_fields, self.bot.credentials)

    @property
    def missing_credentials(self) -> list[Credential]:
        return [each for each in self.credential_fields if each.required and not self.credential(each.name)]

    @property
    def is_ready(self) -> bool:
        """A bot that is not accepts nothing from its platform."""
        return self.bot.enabled and not self.missing_credentials

    def without_secrets(self, text: str) -> str:
        """A short one counts only as a whole word, and a tiny one not at all: any text holds its letters."""
        secrets = [self.credential(field.name) for field in self.credential_fields if field.secret]
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= UNMISTAKABLE_LENGTH:
                text = text.replace(secret, "***")
            elif len(secret) >= SHORTEST_SECRET:
                text = re.sub(f"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])", "***", text)
        return text

    @property
    def api_base(self) -> str:
        return (self.credential("api_base") or self.default_api_base).rstrip("/")

    @property
    def dials(self) -> bool:
        """Whether groupdesk opens a long connection for it, with `listen`."""
        return False

    @property
    def keeps_connection(self) -> bool:
        """Whether it has a long connection, whoever opens it."""
        return self.dials

    @property
    def inbound_path(self) -> str:
        """Where the platform reaches this site, if it does."""
        return ""

    @property
    def queue(self) -> str:
        """Where its replies are sent from."""
        return f"socket.{self.bot.pk}" if self.sends_over_socket else Queue.NETWORK

    def listen(self, link: "Link") -> None:
        """Connect, call `link.up()`, and pass messages to `link.receive` until either side closes.

        It runs on a thread of its own, and is called again when it returns or raises.
        """
        raise NotImplementedError

    def callback(self, request: HttpRequest) -> HttpResponse:
        """Verify a request to the bot's hook, pass its message to `receiving.receive`, and acknowledge."""
        raise Http404

    @abstractmethod
    def send(self, reply: Reply) -> Sent:
        """Deliver one reply, or raise a `DeliveryError`."""

    def download(self, attachment: Attachment) -> bytes:
        """The bytes behind `attachment.source`, or raise `Unavailable`."""
        return http.fetch(attachment.source, trusted=self.api_base)

    def member_name(self, member: Member) -> str:
        """Asked in the background when a message names no sender."""
        return ""

    def conversation_title(self, conversation: Conversation) -> str:
        """Asked in the background while a group has no title."""
        return ""


def platform_of(bot: Bot) -> Platform:
    platform: Platform = plugins.load(settings.PLATFORMS[bot.platform])(bot)
    return platform
