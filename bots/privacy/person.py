import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, QuerySet

from bots.chat.labels import person_label
from bots.models import Bot, Conversation, Member, Message
from bots.privacy.marks import MARK, erase_log_entries


class Words:
    """Texts to find and blot out."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.texts = sorted(set(filter(None, texts)), key=len, reverse=True)

    def __or__(self, other: "Words") -> "Words":
        return Words([*self.texts, *other.texts])

    def found_in(self, text: str) -> list[str]:
        return [each for each in self.texts if each in text]

    def blot(self, value: Any) -> Any:
        """In a text, or in every text of a JSON value."""
        if isinstance(value, dict):
            return {key: self.blot(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.blot(each) for each in value]
        if isinstance(value, str):
            for each in self.found_in(value):
                value = re.sub(_standing_alone(each), MARK, value)
        return value

    def blot_rows(self, rows: QuerySet[Any], *fields: str) -> None:
        model: type[Model] = rows.model
        changes = [
            (pk, blotted)
            for pk, *values in rows.values_list("pk", *fields).iterator()
            if (blotted := self.blot(values)) != values
        ]
        for pk, values in changes:
            row = model._default_manager.filter(pk=pk)
            row.update(**_fitted(model, fields, values))
            erase_log_entries(row)


def _standing_alone(text: str) -> str:
    """So that Al is not found in Also. Chinese has no such edges."""
    edge = re.compile(r"[A-Za-z0-9]")
    before = r"(?<![A-Za-z0-9])" if edge.match(text[0]) else ""
    after = r"(?![A-Za-z0-9])" if edge.match(text[-1]) else ""
    return before + re.escape(text) + after


def _fitted(model: type[Model], fields: Iterable[str], values: Iterable[Any]) -> dict[str, Any]:
    lengths = {name: getattr(model._meta.get_field(name), "max_length", None) for name in fields}
    return {
        name: value[:length] if length and value else value
        for (name, length), value in zip(lengths.items(), values, strict=True)
    }


@dataclass
class Person:
    """One sender, in all of one bot's conversations."""

    bot: Bot
    sender_id: str
    # Anything may be a nickname, so these are blotted only in what is known to be about the person...
    names: Words = field(default_factory=Words)
    # ...and these, which nobody else has said, wherever they stand.
    words: Words = field(default_factory=Words)

    @property
    def members(self) -> QuerySet[Member]:
        return Member.objects.filter(conversation__bot=self.bot, external_id=self.sender_id)

    @property
    def messages(self) -> QuerySet[Message]:
        return Message.objects.filter(member__in=self.members)

    @property
    def conversations(self) -> QuerySet[Conversation]:
        return Conversation.objects.filter(pk__in=self.members.values("conversation"))

    @property
    def label(self) -> str:
        return person_label(bot_id=self.bot.pk, sender_id=self.sender_id)


class Eraser(ABC):
    """For one kind of personal data. `COPY_ERASERS` and `SOURCE_ERASERS` in the settings name them."""

    def words_of(self, person: Person) -> Iterable[str]:
        """Texts of theirs that this kind holds and others may have copied. Asked before any erasing."""
        return ()

    def is_busy(self, person: Person) -> bool:
        """Whether a worker holds something of theirs, which it would write back afterwards."""
        return False

    @abstractmethod
    def erase(self, person: Person) -> None:
        """It must be safe to repeat."""
