"""A replay for the terminal."""

import re
from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from tickets.imports.replay.results import Replay, Replayed
from tickets.imports.transcripts.lines import Line

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")  # a terminal would obey them


def plain(text: str) -> str:
    return CONTROLS.sub(" ", text)


def notes(replay: Replay) -> Iterator[str]:
    """How the file was read."""
    yield replay.summary
    for problem in replay.transcript.problems:
        yield plain(f"  {problem}")
    if replay.warning:
        yield replay.warning
    if replay.doubt:
        yield f"{replay.doubt} {_('If that is wrong, give --date-order dmy or --date-order mdy.')}"


def report(replay: Replay) -> Iterator[str]:
    yield _("Tickets: %(count)d") % {"count": len(replay.tickets)}
    for each in replay.tickets:
        yield ""
        yield plain(_heading(each, replay))
        yield plain(f"    {' · '.join(each.labels)}")
        yield from (plain(f"    {_said(line)}") for line in each.lines)
        if each.answer:
            yield plain(f"    ↳ {_said(each.answer)}")
    yield ""
    yield _("Reports that nobody in the chat answered: %(count)d") % {"count": len(replay.unanswered)}
    yield from (plain(_heading(each, replay)) for each in replay.unanswered)


def _heading(each: Replayed, replay: Replay) -> str:
    fault = each.ticket.fault
    chat = each.lines[0].chat if replay.has_many_chats else ""
    parts = [_("Emergency") if fault.emergency else "", chat, each.location, fault.title or fault.description]
    return f"#{each.id} {' · '.join(filter(None, parts))}"


def _said(line: Line) -> str:
    words = [*[_("[photo]")] * line.photos, line.text, _("(edited)") if line.edited else ""]
    return f"{timezone.localtime(line.at):%Y-%m-%d %H:%M} {line.name}: {' '.join(filter(None, words))}"
