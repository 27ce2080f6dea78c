"""A selection may begin inside a message. Its first words are then the end of one that is pasted whole."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bots.models import Conversation, Message
from tickets.imports.paste.groups import Sender, is_unnamed
from tickets.imports.paste.overlap import Line, Mark, Match
from tickets.imports.transcripts.clipboard import Copied


def ending_in(group: Conversation, words: str) -> Message | None:
    return group.messages.filter(text__endswith=words).order_by("id").last() if words else None


def as_whole(group: Conversation, copied: Sequence[Copied], first: Line) -> Line:
    """The first line, marked like the stored message of which it has only the end, or only half the head."""
    said = copied[0]
    if not (whole := ending_in(group, said.text)):
        return first
    if said.name:
        is_half = whole.member.name.endswith(said.name) or not any(map(str.isalpha, said.name))
        if not is_half or whole.text != said.text or group.members.filter(name=said.name):
            return first
    elif len(copied) == 1:
        return first  # a note may well end as somebody else's report did
    sender = "" if is_unnamed(whole.member) else whole.member.external_id
    return replace(first, mark=replace(first.mark, words=Mark.read(whole.external_id).words), sender=sender)


def begun_by(
    copied: Sequence[Copied],
    seen: dict[int, Match],
    stored: Sequence[Message],
    is_report: Callable[[str], bool],
) -> dict[int, Sender]:
    """New lines whose end was pasted as a nameless report, each with that sender: they complete it."""
    above = {n - 1: stored[match.stored - 1] for n, match in seen.items() if n and match.stored}
    return {
        n: Sender(end.member.external_id, copied[n].name)
        for n, end in above.items()
        if n not in seen and is_unnamed(end.member)
        if copied[n].text.endswith(end.text) and is_report(end.text)
    }
