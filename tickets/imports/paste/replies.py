"""In a pasted group, staff are the outbox: a reply stays withheld until somebody has copied it."""

import re
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from bots.models import Conversation, Reply
from tickets.imports.paste.groups import groups_of, is_calls, is_unnamed
from tickets.intake.reader import redact
from tickets.models import ReplyLink
from tickets.models.replies import link_of

REMEMBERED = 300
SHORTEST_OWN = 6  # letters. Anybody may say "OK"


def to_copy(user: Any) -> QuerySet[Reply]:
    return Reply.objects.filter(conversation__in=groups_of(user), state=Reply.State.WITHHELD)


def text_to_copy(reply: Reply) -> str:
    """With an @, since it is posted later and away from what it answers. A notice names people itself."""
    member = reply.message.member if reply.message else None
    link = link_of(reply)
    if member is None or (link and link.kind != ReplyLink.Kind.CONFIRMATION) or is_calls(reply.conversation):
        return reply.text
    name = redact(member.name)
    is_addressed = is_unnamed(member) or name in reply.text.partition(":")[0]
    return reply.text if is_addressed else f"@{name} {reply.text}"


def mark_copied(*, group: Conversation, ids: list[int]) -> None:
    for reply in group.replies.filter(pk__in=ids, state__in=[Reply.State.WITHHELD, Reply.State.REPLACED]):
        reply.state, reply.sent_at, reply.external_id = Reply.State.SENT, timezone.now(), str(reply.key)
        reply.save(update_fields=["state", "sent_at", "external_id"])


def drop(*, group: Conversation, ids: list[int]) -> None:
    """Staff have answered in their own words, or see no need."""
    group.replies.filter(pk__in=ids, state=Reply.State.WITHHELD).update(state=Reply.State.REPLACED)


class OwnReplies:
    """The desk's replies come back with the next paste, and must not be read as reports."""

    def __init__(self, group: Conversation) -> None:
        rows = group.replies.select_related("message__member", "conversation").order_by("-id")[:REMEMBERED]
        self.wordings = [
            (words, reply)
            for reply in rows
            for words in (_bare(text_to_copy(reply)), _bare(reply.text))
            if len(words) >= SHORTEST_OWN
        ]
        self.wordings.sort(key=lambda each: (-len(each[0]), each[1].state != Reply.State.SENT))

    def making_up(self, text: str) -> list[Reply]:
        """The replies that the text consists of, if it holds nothing else but @-mentions."""
        rest, found = _bare(text), []
        for words, reply in self.wordings:
            if words in rest:
                rest = rest.replace(words, "")
                found.append(reply)
        mentions = _bare("".join(re.findall(r"@\S+", text)))
        return found if rest in mentions else []

    def quoted(self, quote: str) -> Reply | None:
        """WeChat cuts a long quote short."""
        start = _bare(quote)
        if len(start) < SHORTEST_OWN:
            return None
        found = (reply for words, reply in self.wordings if words.startswith(start) or words in start)
        return next(found, None)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
