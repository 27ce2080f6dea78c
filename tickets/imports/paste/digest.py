"""One message for staff to copy back, in place of a reply to each sender."""

from collections.abc import Sequence

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bots.models import Conversation, Reply
from tickets.actions import subjects, wording
from tickets.imports.paste.replies import text_to_copy
from tickets.intake.reader import redact
from tickets.models.replies import link_of
from tickets.models.values import as_values
from tickets.site.wording import spoken_by

HEADING = gettext_lazy("[From the help desk]")


def digest_of(group: Conversation, replies: Sequence[Reply]) -> str:
    """Safety texts and notices stand whole. Confirmations become a list, and questions one line."""
    confirmations = [reply for reply in replies if subjects.is_confirmation(reply.subject)]
    confirmed = {reply: link.ticket for reply in confirmations if (link := link_of(reply))}
    asked = {
        reply: f"@{redact(reply.message.member.name)}"
        for reply in replies
        if subjects.is_question(reply.subject) and reply.message
    }
    with spoken_by(group.bot, group.reply_language):
        lines = [str(HEADING)]
        lines += [text_to_copy(each) for each in replies if each not in confirmed and each not in asked]
        if tickets := as_values(dict.fromkeys(confirmed.values())):
            lines.append(wording.status(tickets, private=False))
        if asked:
            question = _("%(names)s Please tell us what is wrong and where, with a flat or room number.")
            lines.append(question % {"names": " ".join(dict.fromkeys(asked.values()))})
    return "\n".join(lines)


def is_a_digest(text: str) -> bool:
    """It comes back with the next paste."""
    return text.lstrip().startswith(tuple(_heading_in(code) for code, _name in settings.LANGUAGES))


def _heading_in(language: str) -> str:
    with translation.override(language):
        return str(HEADING)
