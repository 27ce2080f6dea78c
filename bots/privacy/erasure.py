from django.conf import settings
from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _

from bots import live
from bots.conversations import locked_conversations
from bots.models import Bot, Conversation, Message
from bots.privacy.database_file import rewrite_database_file
from bots.privacy.erasers import erase_traces
from bots.privacy.person import Eraser, OpenWork, Person
from bots.privacy.words import SHORTEST_PHRASE, Clues, Words
from common import plugins


class StillBusy(Exception):
    """Staff read its text."""


def open_work_of(person: Person) -> list[OpenWork]:
    erasers = _load(settings.COPY_ERASERS + settings.SOURCE_ERASERS)
    work = [each for eraser in erasers for each in eraser.open_work(person)]
    return sorted(work, key=lambda each: not each.is_danger)


def erase_person(*, bot: Bot, sender_id: str) -> bool:
    """Copies go first and their sources last, so an erasure that was cut short can be run again.

    Long histories take time to read, so no lock is held until the sources' turn.
    Returns False if the database's file could not be rewritten yet.
    """
    person = Person(bot, sender_id)
    copies, sources = _load(settings.COPY_ERASERS), _load(settings.SOURCE_ERASERS)
    _refuse_if_busy(person, copies + sources)
    _look_up(person, copies + sources)
    for eraser in copies:
        eraser.erase(person)
    with transaction.atomic():
        here = {*person.heard_in, *person.conversations.values_list("pk", flat=True)}
        list(locked_conversations().filter(pk__in=here).order_by("pk"))
        person.found.clear()
        _refuse_if_busy(person, sources)
        for eraser in sources:
            eraser.erase(person)
        here.update(person.heard_in)
        Conversation.objects.filter(pk__in=here).update(erased_at=timezone.now())
        for conversation_id in here:
            live.conversation_changed(conversation_id)
    erase_traces(person)  # of the runs that began meanwhile
    return rewrite_database_file()


def _load(paths: list[str]) -> list[Eraser]:
    return [plugins.load(path)() for path in paths]


def _refuse_if_busy(person: Person, erasers: list[Eraser]) -> None:
    if any(eraser.is_busy(person) for eraser in erasers):
        raise StillBusy(_("A message from or about this person is being handled. Try again in a moment."))


def _look_up(person: Person, erasers: list[Eraser]) -> None:
    person.names = Words([person.sender_id, *person.members.values_list("name", flat=True)])
    person.clues = Clues([*person.names.texts, *(clue for each in erasers for clue in each.clues_of(person))])
    person.words = _theirs_alone(person, [text for each in erasers for text in each.words_of(person)])
    person.found.clear()  # it was found without their words
    for conversation_id, at in person.messages.values_list("conversation").annotate(Min("received_at")):
        person.was_heard(conversation_id, at)


def _theirs_alone(person: Person, texts: list[str]) -> Words:
    """When forty neighbours say "no water", it stays in what the other thirty-nine were told."""
    lines = {line.strip() for text in texts for line in [text, *text.splitlines()]}
    words = Words(line for line in lines if len(line.encode()) >= SHORTEST_PHRASE)
    others = Message.objects.filter(conversation__bot=person.bot).exclude(member__in=person.members)
    shared = {
        each for text in others.values_list("text", flat=True).iterator() for each in words.found_in(text)
    }
    return Words(set(words.texts) - shared)
