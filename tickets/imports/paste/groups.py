"""The groups that staff paste into, and who is who in them. A paste gives only nicknames."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from bots.models import Bot, Conversation, Member, Status
from bots.roles.limits import visible_to
from tickets.intake.reader.privacy import PHONE
from tickets.site.settings import CALLS, Site

PASTED, UNNAMED = "pasted-", "unnamed-"  # how the ids of such groups and members begin
TELLING = (Status.NEED_MORE_INFO, Status.SAVED, Status.UPDATED, Status.CANCELLED)
CALLER = re.compile(
    r"(?:姓名|来电人|报修人|联系人|\b[Nn]ame|\b[Cc]aller)[:：] ?([^\d\n,，。]{1,30})"
    r"|([\u4e00-\u9fff](?:先生|女士|小姐|阿姨|大爷|奶奶|老师)|\b(?:Mrs?|Ms|Miss|Dr)\.? [A-Z]\w{1,30})"
)


class Sender(NamedTuple):
    id: str
    name: str


def groups_of(user: Any) -> QuerySet[Conversation]:
    return visible_to(user, Conversation.objects.filter(is_pasted=True)).select_related("bot")


def open_group(*, bot: Bot, title: str) -> Conversation:
    """Naming a group again gives the same one."""
    if known := bot.conversations.filter(is_pasted=True, title=title).first():
        return known
    # No platform's group can have this id. Muted, because nobody is there for the agent to chat with.
    external_id = PASTED + salted_hmac(PASTED, title).hexdigest()[:16]
    defaults = {"title": title, "is_pasted": True, "muted": True}
    return bot.conversations.get_or_create(external_id=external_id, defaults=defaults)[0]


def is_calls(group: Conversation) -> bool:
    return group.external_id.startswith(CALLS)


def is_unnamed(member: Member) -> bool:
    return member.external_id.startswith(UNNAMED)


def named(group: Conversation, name: str) -> Sender:
    """Two groups' "Wang" are two people, and no nickname can pass for one of the bot's staff ids."""
    known = group.members.filter(name=name).values_list("external_id", flat=True).first()
    return Sender(known or f"{name}@{group.pk}", name)


def caller(group: Conversation, *, name: str, phone: str, note: str) -> Sender | None:
    """Known by their number, which goes into their name: a ticket's description never holds one."""
    if not phone and (number := PHONE.search(f"{name}\n{note}")):
        phone = number[0]
    if not name and (found := CALLER.search(note)):
        name = (found[1] or found[2]).strip()
    name = name if phone in name else f"{name} {phone}".strip()
    if digits := re.sub(r"\D", "", phone):
        return Sender(f"tel-{digits[-11:]}@{group.pk}", name)
    return named(group, name) if name else None


def unnamed(group: Conversation) -> Sender:
    """Somebody new each time, or one stranger's flat would be assumed for the next."""
    number = (group.members.order_by("pk").values_list("pk", flat=True).last() or 0) + 1
    with translation.override(group.bot.language):
        name = _("Unnamed %(letters)s") % {"letters": _letters(group.members.count() + 1)}
    return Sender(f"{UNNAMED}{number}@{group.pk}", name)


def _letters(number: int) -> str:
    """A, B, … AA. A number in a nickname could be read as a flat."""
    rest, last = divmod(number - 1, 26)
    return (_letters(rest) if rest else "") + chr(ord("A") + last)


def awaited(group: Conversation) -> Sender | None:
    """Who has been asked where or what and has not said, if that is only one person."""
    lately = group.messages.filter(received_at__gte=timezone.now() - Site.of(group).settings.patience)
    telling = lately.filter(outcome__status__in=TELLING).order_by("id")
    rows = telling.values_list("member__external_id", "member__name", "outcome")
    latest = {Sender(sender, name): outcome for sender, name, outcome in rows}
    asked = [sender for sender, outcome in latest.items() if outcome.get("missing")]
    return asked[0] if len(asked) == 1 else None


def mark_as_staff(*, group: Conversation, names: Iterable[str]) -> None:
    """Their messages are kept and, like another bot's, never read."""
    for name in names:
        sender = named(group, name)
        group.members.update_or_create(external_id=sender.id, defaults={"name": name, "is_bot": True})


def mark_as_resident(*, member: Member) -> None:
    member.is_bot = False
    member.save(update_fields=["is_bot"])
