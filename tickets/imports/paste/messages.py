"""A paste becomes ordinary messages. From there on the desk cannot tell them from a platform's."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.conversations import lock_conversation
from bots.inbox.arrival import accept
from bots.inbox.incoming import MAX_TEXT_LENGTH, OTHER_FILE, Incoming, IncomingFile
from bots.models import Attachment, Conversation, Message
from common.errors import Refused
from tickets.imports.paste import fragments, groups, replies
from tickets.imports.paste.digest import is_a_digest
from tickets.imports.paste.groups import Sender
from tickets.imports.paste.overlap import SAME_DAY, Line, Mark, overlap
from tickets.imports.paste.photos import share_out
from tickets.imports.transcripts import clipboard
from tickets.imports.transcripts.clipboard import Copied
from tickets.intake import reading
from tickets.intake.rules.state import State
from tickets.site.settings import Site

MOST_MESSAGES = 300
REMEMBERED = 5000  # of a group's latest messages, to know them again
TICK = timedelta(milliseconds=1)


@dataclass
class Pasted:
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    new: int = 0
    seen: int = 0
    doubtful: list[int] = field(default_factory=list)  # stored messages that may have been said again


@transaction.atomic
def paste(
    *,
    group: Conversation,
    text: str,
    name: str = "",
    phone: str = "",
    photos: Sequence[bytes] = (),
    now: datetime | None = None,
) -> Pasted:
    """All or nothing: it raises `Refused`. `name` is who said what has no head; `now` is staff's clock."""
    site, now, pasted = Site.of(group), now or timezone.localtime(), Pasted()
    if not (site.collects and group.bot.enabled):
        raise Refused(_("This bot does not collect reports here. Switch that on in its settings."))
    has_one_speaker = bool(name) or groups.is_calls(group)
    hints = clipboard.Hints(
        is_name=lambda each: not has_one_speaker and _is_name(site, each),
        is_report=lambda each: bool(_read(site, each).firm_faults),
        ends_a_message=lambda each: not groups.is_calls(group) and bool(fragments.ending_in(group, each)),
    )
    copied = clipboard.read(text, now, hints)
    _check(copied)
    readings = {line.text: _read(site, line.text) for line in copied}

    lock_conversation(group)
    own_replies = replies.OwnReplies(group)
    theirs = [line for line in copied if not _is_our_reply(group, line, own_replies)]
    pasted.seen = len(copied) - len(theirs)
    if photos and not theirs:
        theirs = [Copied(photos=len(photos))]
    senders = _senders(group, theirs, readings, name=name, phone=phone)
    reporting = {text for text, read in readings.items() if read.intent is not reading.Intent.NOISE}
    lines = [
        Line(Mark.of(pasted.id, n, line), sender.id if sender else "", at, line.text in reporting)
        for n, (line, sender, at) in enumerate(zip(theirs, senders, _times(theirs, now), strict=True))
    ]
    lines[:1] = [fragments.as_whole(group, theirs, first) for first in lines[:1]]
    stored = _stored(group, now) if copied else []
    staff = set(group.members.filter(is_bot=True).values_list("external_id", flat=True))
    seen = overlap(lines, list(map(_as_line, stored)), staff=staff, now=now)
    for n, nameless in fragments.begun_by(theirs, seen, stored, hints.is_report).items():
        senders[n] = nameless
    reports = {n for n, line in enumerate(lines) if line.is_report and line.sender not in staff}
    shares = share_out(photos, theirs, seen=seen, reports=reports, name=name)

    for n, (line, said, sender) in enumerate(zip(lines, theirs, senders, strict=True)):
        if match := seen.get(n):
            pasted.seen += 1
            pasted.doubtful += [stored[match.stored].pk] if said.text and not match.is_sure else []
            pasted.new += _add_photos(stored[match.stored], shares.get(n, []), Mark(pasted.id, str(n)))
        else:
            pasted.new += 1
            files = [IncomingFile(data=photo) for photo in shares.get(n, [])]
            files = files or [OTHER_FILE] * bool(said.photos or said.attachment)
            content = {"text": said.text, "files": files, "sent_at": line.at, **_quote(said, own_replies)}
            _accept(group, sender or groups.unnamed(group), line.mark, **content)
    return pasted


@transaction.atomic
def say_again(*, group: Conversation, messages: Sequence[Message]) -> Pasted:
    """Staff know that what looked like old messages are new ones."""
    lock_conversation(group)
    pasted = Pasted(new=len(messages))
    for number, message in enumerate(messages):
        member, words = message.member, Mark.read(message.external_id).words
        is_unnamed = groups.is_unnamed(member)
        sender = groups.unnamed(group) if is_unnamed else Sender(member.external_id, member.name)
        _accept(group, sender, Mark(pasted.id, str(number), words), text=message.text)
    return pasted


def _check(lines: list[Copied]) -> None:
    if len(lines) > MOST_MESSAGES:
        text = _("These are %(count)d messages. Paste at most %(most)d at a time.")
        raise Refused(text % {"count": len(lines), "most": MOST_MESSAGES})
    if long := next((line for line in lines if len(line.text) + len(line.quote) > MAX_TEXT_LENGTH), None):
        text = _("The message that begins “%(start)s” is longer than %(most)d characters.")
        raise Refused(text % {"start": long.text[:20], "most": MAX_TEXT_LENGTH})


def _read(site: Site, text: str) -> reading.Reading:
    return site.builtin.read(State(), [reading.Message("", "", timezone.now(), text)])[0]


def _is_name(site: Site, text: str) -> bool:
    """Before a colon, "3-201 王姐" is a name, and "3-201" or "the lift" is where the report begins."""
    read = _read(site, text)
    if not read.firm_faults and (flat := site.builtin.nickname_place(text)):
        return flat.text != text
    return not (read.firm_faults or read.place or read.things)


def _is_our_reply(group: Conversation, line: Copied, own_replies: replies.OwnReplies) -> bool:
    """Whoever posts the desk's replies is staff, unless they have reported something themselves."""
    found = own_replies.making_up(line.text)
    if is_ours := bool(found) or is_a_digest(line.text):
        replies.mark_copied(group=group, ids=[reply.pk for reply in found])
        if line.name and not group.members.filter(name=line.name, reports__isnull=False):
            groups.mark_as_staff(group=group, names=[line.name])
    return is_ours


def _senders(
    group: Conversation, lines: list[Copied], readings: dict[str, reading.Reading], *, name: str, phone: str
) -> list[Sender | None]:
    """Only the first line can lack a head. A bare place there answers the one open question."""
    by_name = {each: groups.named(group, each) for each in {line.name for line in lines} if each}
    if not lines or lines[0].name:
        return [by_name[line.name] for line in lines]
    if groups.is_calls(group):
        speaker = groups.caller(group, name=name, phone=phone, note=lines[0].text)
    else:
        speaker = groups.named(group, name) if name else None
    read = readings.get(lines[0].text)
    if not speaker and read and read.place and not read.faults:
        speaker = groups.awaited(group)
    return [by_name.get(line.name, speaker) for line in lines]


def _times(lines: list[Copied], now: datetime) -> list[datetime]:
    """Lines of one minute, or of no time, are set a moment apart to keep their order."""
    latest = now - TICK * len(lines)
    return [min(at, latest) + TICK * n for n, at in enumerate(clipboard.moments(lines, now))]


def _stored(group: Conversation, now: datetime) -> list[Message]:
    """A call is typed, not copied, so the same note on another day is another call."""
    rows = group.messages.select_related("member").only(
        "conversation", "external_id", "sent_at", "received_at", "member"
    )
    rows = rows.filter(received_at__gte=now - SAME_DAY) if groups.is_calls(group) else rows
    return list(rows.order_by("-id")[:REMEMBERED])[::-1]


def _as_line(message: Message) -> Line:
    sender = "" if groups.is_unnamed(message.member) else message.member.external_id
    return Line(Mark.read(message.external_id), sender, message.received_at)


def _add_photos(message: Message, photos: list[bytes], mark: Mark) -> bool:
    """To a message that was pasted without them."""
    if not photos:
        return False
    member = message.member
    theirs = Attachment.objects.filter(message__member=member, message__gte=message.pk)
    had = {each.digest or hashlib.sha256(each.upload or b"").hexdigest() for each in theirs}
    files = [IncomingFile(data=each) for each in photos if hashlib.sha256(each).hexdigest() not in had]
    if files:
        sender = Sender(member.external_id, "")
        _accept(message.conversation, sender, mark, files=files, sent_at=message.sent_at)
    return bool(files)


def _quote(line: Copied, own_replies: replies.OwnReplies) -> dict[str, str]:
    if reply := own_replies.quoted(line.quote):
        replies.mark_copied(group=reply.conversation, ids=[reply.pk])
        return {"quoted_id": str(reply.key)}
    return {} if line.quote.endswith(("…", "...")) else {"quoted_text": line.quote}


def _accept(group: Conversation, sender: Sender, mark: Mark, **content: Any) -> None:
    incoming = Incoming(
        conversation=group.external_id,
        sender=sender.id,
        sender_name=sender.name,
        message_id=str(mark),
        delivery_key=f"{mark.paste}/{mark.number}",  # it outlasts erasure, so it has nothing of the words
        **content,
    )
    accept(bot=group.bot, incoming=incoming)
