"""A conversation's messages and replies as one sequence, a page at a time."""

import heapq
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import Prefetch, QuerySet

from bots.models import Attachment, Message, Reply

PAGE_SIZE = 50
CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")  # the ids below which messages and replies go on

Entry = Message | Reply


@dataclass(frozen=True)
class Page:
    entries: list[Entry]  # oldest first
    earlier: str  # the cursor of the page before, if there is one


def time_of(entry: Entry) -> datetime:
    return entry.received_at if isinstance(entry, Message) else entry.sent_at or entry.created_at


def in_full(messages: QuerySet[Message]) -> QuerySet[Message]:
    """With all that showing them reads."""
    return messages.select_related(
        "member", "topic", "quoted_reply", "quoted_message__member"
    ).prefetch_related(Prefetch("attachments", Attachment.objects.defer("upload", "source")))


def page_of(
    messages: QuerySet[Message], replies: QuerySet[Reply], *, before: str = "", size: int = PAGE_SIZE
) -> Page:
    if cursor := CURSOR.fullmatch(before):
        messages, replies = messages.filter(pk__lt=cursor[1]), replies.filter(pk__lt=cursor[2])
    sources: list[list[Entry]] = [
        list(messages.order_by("-id")[: size + 1]),
        list(replies.order_by("-id")[: size + 1]),
    ]
    entries = list(islice(heapq.merge(*sources, key=time_of, reverse=True), size))[::-1]
    shown = set(entries)
    resume_at = [next((each.pk + 1 for each in source if each not in shown), 0) for source in sources]
    return Page(sorted(entries, key=time_of), "{}-{}".format(*resume_at) if any(resume_at) else "")
