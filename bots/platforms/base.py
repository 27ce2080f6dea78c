import re
from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, cast

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils import translation
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from bots.carriers import Carrier, carrier_of
from bots.carriers import Rate as Rate
from bots.models import Attachment, Bot, Conversation, Member, Poster, Reply
from bots.models.conversations import ID_LENGTH
from bots.outbox.errors import DeliveryError, PermanentError, TemporaryError
from bots.platforms import http
from bots.platforms.credentials import Credential, check_credentials
from common.text import storable

if TYPE_CHECKING:
    from bots.platforms.connections.link import Link

UNMISTAKABLE_LENGTH = 8
SHORTEST_SECRET = 4


@dataclass(frozen=True)
class Sent:
    """The ids that the platform gave, where it gives any."""

    message_id: str = ""
    topic_id: str = ""


class Platform(Carrier):
    """Translates between one chat platform and groupdesk. `settings.PLATFORMS` names them."""

    label: ClassVar[StrOrPromise]
    credential_fields: ClassVar[tuple[Credential, ...]] = ()
    default_api_base: ClassVar[str] = ""
    file_domains: ClassVar[tuple[str, ...]] = ()  # its own, from which files come the way that its API does

    sees_all_messages: ClassVar[bool] = True  # in a group, also those that do not @ the bot
    has_threads: ClassVar[bool] = False  # otherwise a topic is a chain of replies
    sends_unprompted: ClassVar[bool] = True  # otherwise only in answer to a message
    writes_first_to: ClassVar[str] = ""  # a pattern of the sender ids that `write_to` can reach
    joins_groups: ClassVar[bool] = True
    has_posters: ClassVar[bool] = False
    largest_callback: ClassVar[int] = 2**20  # bytes

    def credential(self, name: str) -> str:
        return str(self.bot.credentials.get(name) or "")

    def check_credentials(self) -> None:
        check_credentials(self.credential_fields, self.bot.credentials)

    @property
    def missing_credentials(self) -> list[Credential]:
        return [each for each in self.credential_fields if each.required and not self.credential(each.name)]

    @property
    def is_ready(self) -> bool:
        """Until it is ready, a bot accepts nothing from its platform."""
        return self.bot.enabled and not self.missing_credentials

    def without_secrets(self, text: str) -> str:
        """A short secret is hidden only as a whole word, and a tiny one not at all: any text may hold it."""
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

    def listen(self, link: "Link") -> None:
        """Connect, call `link.up()`, and pass messages to `link.receive` until either side closes.

        It runs on a thread of its own, and is called again when it returns or raises.
        """
        raise NotImplementedError

    def handshake(self, request: HttpRequest) -> HttpResponse:
        """Answer the GET by which the platform checks the bot's hook. Credentials may still be missing."""
        return HttpResponseNotAllowed(["POST"])

    def callback(self, request: HttpRequest) -> HttpResponse:
        """Verify a request to the bot's hook, pass its message to `events.receive`, and acknowledge."""
        raise Http404

    @abstractmethod
    def send(self, reply: Reply) -> Sent:
        """Deliver one reply, or raise a `DeliveryError`."""

    def deliver(self, reply: Reply) -> None:
        with translation.override(self.bot.language):
            if self.missing_credentials:
                raise TemporaryError(gettext("Credentials missing"))
            if reply.message is None and not self.sends_unprompted:
                raise PermanentError(gettext("This platform lets a bot speak only when it is spoken to."))
            try:
                sent = self.send(reply)
            except DeliveryError as error:
                error.args = (self.without_secrets(str(error)),)
                raise
        reply.external_id = storable(sent.message_id)[:ID_LENGTH]
        if reply.topic and sent.topic_id:
            reply.topic.external_id = storable(sent.topic_id)[:ID_LENGTH]

    def write_to(self, sender: str, text: str) -> None:
        """Open a direct chat with these words, or raise a `DeliveryError`."""
        raise NotImplementedError

    def download(self, attachment: Attachment) -> bytes:
        return self.fetch_file(attachment.source)

    def fetch_file(self, url: str, headers: dict[str, str] | None = None) -> bytes:
        return http.fetch(url, trusted=self.api_base, domains=self.file_domains, headers=headers)

    def is_own_address(self, url: str, domain: str) -> bool:
        """Whether it is under the domain or on the API's server, and so may be shown a token."""
        return http.is_under(url, domain) or http.same_server(url, self.api_base)

    def poster_link(self, poster: Poster) -> str:
        """What its QR code holds, with `has_posters`. It may raise a `DeliveryError`."""
        raise NotImplementedError

    def member_name(self, member: Member) -> str:
        """Asked in the background when a message names no sender."""
        return ""

    def conversation_title(self, conversation: Conversation) -> str:
        """Asked in the background while a group has no title."""
        return ""


def platform_of(bot: Bot) -> Platform:
    return cast(Platform, carrier_of(bot))
