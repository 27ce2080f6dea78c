from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from agents.erasure import erase_label
from bots import live
from bots.conversations import locked_conversations
from bots.models import Bot, Message
from bots.privacy.person import Eraser, Person, Words
from common import plugins

SHORTEST_PHRASE = 8  # bytes: "ok" and 好的 are everybody's, and would blot out half of every text


class StillBusy(Exception):
    """Staff read its text."""


def erase_person(*, bot: Bot, sender_id: str) -> None:
    """Copies go first and their sources last, so an erasure that was cut short can be run again.

    Searching long histories takes time, so no lock is held until the sources' turn.
    """
    person = Person(bot, sender_id)
    copies: list[Eraser] = [plugins.load(path)() for path in settings.COPY_ERASERS]
    sources: list[Eraser] = [plugins.load(path)() for path in settings.SOURCE_ERASERS]
    _refuse_if_busy(person, copies + sources)
    person.names = Words([sender_id, *person.members.values_list("name", flat=True)])
    person.words = _theirs_alone(
        person, [text for each in copies + sources for text in each.words_of(person)]
    )
    for eraser in copies:
        eraser.erase(person)
    with transaction.atomic():
        conversations = list(locked_conversations().filter(pk__in=person.conversations).order_by("pk"))
        _refuse_if_busy(person, sources)
        for eraser in sources:
            eraser.erase(person)
        for conversation in conversations:
            live.conversation_changed(conversation.pk)
    erase_label(label=person.label)  # of the runs that began meanwhile


def _refuse_if_busy(person: Person, erasers: list[Eraser]) -> None:
    if any(eraser.is_busy(person) for eraser in erasers):
        raise StillBusy(_("A message from or about this person is being handled. Try again in a moment."))


def _theirs_alone(person: Person, texts: list[str]) -> Words:
    """When forty neighbours say "no water", it stays in what the other thirty-nine were told."""
    lines = {line.strip() for text in texts for line in [text, *text.splitlines()]}
    words = Words(line for line in lines if len(line.encode()) >= SHORTEST_PHRASE)
    others = Message.objects.filter(conversation__bot=person.bot).exclude(member__in=person.members)
    shared = {
        each for text in others.values_list("text", flat=True).iterator() for each in words.found_in(text)
    }
    return Words(set(words.texts) - shared)
