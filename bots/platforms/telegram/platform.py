from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import close_old_connections
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from bots.attachments.download import MAX_BYTES, Delayed, Unavailable
from bots.models import Attachment, Message, Reply
from bots.outbox.errors import PermanentError, TemporaryError
from bots.platforms import http, reply_context
from bots.platforms.base import Platform, Rate, Sent
from bots.platforms.connections.link import Link
from bots.platforms.credentials import Credential, api_base
from bots.platforms.events import move_conversation
from bots.platforms.payloads import Payload
from bots.platforms.telegram.updates import album_of, by_album, read_move, read_updates

POLL_SECONDS = 25
IDLE_SECONDS = 0.05  # so that a server which does not hold the poll is not asked in a tight loop
ALBUM_SECONDS = 1.0  # an album has no end mark: it is over when nothing is added for this long
MOST_UPDATES = 100
NO_FILES_SERVED = gettext_noop(
    "the Bot API server did not serve it; run that with --local and share its folder"
)


class Moved(PermanentError):
    def __init__(self, reason: str, chat: str) -> None:
        super().__init__(reason)
        self.chat = chat


class Telegram(Platform):
    label = _("Telegram")
    credential_fields = (
        Credential(
            "bot_token",
            _("Bot token"),
            _("From @BotFather."),
            pattern=r"[0-9]+:[A-Za-z0-9_-]+",
            expected=_("A bot token is a number, a colon and letters, such as 123456:ABC-DEF."),
        ),
        api_base(),
    )
    default_api_base = "https://api.telegram.org"
    dials = True
    has_reactions = True
    longest_text = 4096
    rates = (Rate(1, 1), Rate(20, 60))

    def listen(self, link: Link) -> None:
        me = self._call("getMe")
        if me["can_read_all_group_messages"].value is False:
            link.warn(
                gettext("Privacy mode is on: it hears a group's messages only as an administrator there.")
            )
        updates = self._updates(offset=None, wait=0)
        link.up()
        while not link.closed.is_set():
            for together in by_album(self._with_whole_album(updates, link)):
                if move := read_move(together[0]):
                    self._move(*move)
                link.receive(read_updates(together, me=me))
            # Asking past an update confirms it. With nothing to confirm, no offset is kept: ids may restart.
            offset = (updates[-1]["update_id"].number or 0) + 1 if updates else None
            if not link.closed.wait(0 if updates else IDLE_SECONDS):
                updates = self._updates(offset=offset, wait=POLL_SECONDS)

    def send(self, reply: Reply) -> Sent:
        chat = reply.conversation.external_id
        try:
            return self._send_to(chat, reply)
        except Moved as moved:
            self._move(chat, moved.chat)
            return self._send_to(moved.chat, reply)

    def react(self, message: Message) -> None:
        chat, _colon, number = message.external_id.rpartition(":")
        self._call(
            "setMessageReaction",
            chat_id=Payload(chat).number or chat,
            message_id=Payload(number).number,
            reaction=[{"type": "emoji", "emoji": "👌"}],
        )

    def download(self, attachment: Attachment) -> bytes:
        token = self.credential("bot_token")
        with http.fetching():
            path = self._call("getFile", file_id=attachment.source)["file_path"].text
        if (data := _from_disk(path, token=token)) is not None:
            return data
        url = f"{self.api_base}/file/bot{token}/{path.rpartition(f'/{token}/')[2]}"
        try:
            return self.fetch_file(url)
        except Unavailable as reason:
            if isinstance(reason, Delayed) or self.api_base == self.default_api_base:
                raise
            raise Unavailable(NO_FILES_SERVED) from None

    def _with_whole_album(self, updates: list[Payload], link: Link) -> list[Payload]:
        """Extends `updates`. What is waited for stays unconfirmed, so a crash loses none of it."""
        while (
            0 < len(updates) < MOST_UPDATES and album_of(updates[-1]) and not link.closed.wait(ALBUM_SECONDS)
        ):
            album, again = album_of(updates[-1]), self._updates(offset=None, wait=0)
            later = again[len(updates) :]
            updates += later
            if not later or album_of(later[-1]) != album:
                break
        return updates

    def _updates(self, *, offset: int | None, wait: int) -> list[Payload]:
        return self._call(
            "getUpdates",
            seconds=wait + http.CALL_SECONDS,
            offset=offset,
            timeout=wait,
            limit=MOST_UPDATES,
            allowed_updates=["message", "edited_message"],
        ).items

    def _send_to(self, chat: str, reply: Reply) -> Sent:
        quoted_chat, _colon, quoted = reply_context.quoted_id(reply).rpartition(":")
        quote = {"message_id": Payload(quoted).number, "allow_sending_without_reply": True}
        # A topic that the bot opens is a chain of replies, inside the forum topic where it was asked for.
        asked_in = reply.message.topic if reply.message else None
        thread = reply_context.thread_id(reply) or (asked_in.external_id if asked_in else "")
        message = self._call(
            "sendMessage",
            chat_id=Payload(chat).number or chat,
            text=reply.text,  # with no parse_mode, so nothing in it is markup
            message_thread_id=Payload(thread).number,
            reply_parameters=quote if quoted_chat == chat else None,
            link_preview_options={"is_disabled": True},
        )
        return Sent(message_id=f"{chat}:{message['message_id'].text}")

    def _move(self, old: str, new: str) -> None:
        move_conversation(bot=self.bot, old=old, new=new)
        close_old_connections()

    def _call(self, method: str, *, seconds: float = http.CALL_SECONDS, **parameters: Any) -> Payload:
        url = f"{self.api_base}/bot{self.credential('bot_token')}/{method}"
        given = {name: value for name, value in parameters.items() if value is not None}
        answer = http.request("POST", url, json=given, seconds=seconds)
        body = answer.body
        if body["ok"].value is True:
            return body["result"]
        if not body["description"]:
            raise answer.failure()
        reason = http.refusal(body["description"].text)
        if chat := body["parameters"]["migrate_to_chat_id"].text:
            raise Moved(reason, chat)
        seconds_asked = body["parameters"]["retry_after"].number
        if seconds_asked or "temporarily unavailable" in reason:
            raise TemporaryError(reason, retry_after=seconds_asked)
        raise answer.failure(reason)


def _from_disk(path: str, *, token: str) -> bytes | None:
    """A server of one's own leaves a file in a folder named by the token. No other folder is read."""
    with suppress(OSError, ValueError):
        file = Path(path).resolve()
        if path.startswith("/") and token in file.parent.parts and file.is_file():
            with file.open("rb") as opened:
                return opened.read(MAX_BYTES + 1)
    return None
