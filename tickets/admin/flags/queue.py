"""Which flags a person is shown, and in which order."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Subquery

from bots.models import Message
from bots.roles.limits import visible_to
from tickets.models import Flag
from tickets.models.flags import FlagQuerySet

SHOWN = 10  # the section's heading leads to the rest
MOST_SHOWN = 50  # a possible danger is never left out for the first limit


@dataclass(frozen=True)
class FlagSection:
    count: int
    flags: list[Flag]

    @property
    def more(self) -> int:
        return self.count - len(self.flags)


def waiting_for(user: Any) -> FlagQuerySet:
    return visible_to(user, Flag.objects.waiting().most_pressing_first())


def flag_section(user: Any) -> FlagSection:
    """Each flag comes with the text `before` its message."""
    waiting = list(waiting_for(user).values_list("pk", "reason"))
    dangers = sum(reason == Flag.Reason.DANGER for _pk, reason in waiting)
    shown = [pk for pk, _reason in waiting[: min(max(SHOWN, dangers), MOST_SHOWN)]]
    earlier = Message.objects.filter(conversation=OuterRef("conversation"), pk__lt=OuterRef("message"))
    flags = Flag.objects.filter(pk__in=shown).select_related("conversation", "message__member")
    with_context = flags.most_pressing_first().annotate(
        before=Subquery(earlier.order_by("-id").values("text")[:1])
    )
    return FlagSection(len(waiting), list(with_context))


def next_after(flag: Flag, user: Any) -> int | None:
    """A possible danger, or else the one below it, or else the top one."""
    waiting = list(waiting_for(user).values_list("pk", "reason"))
    below = next((index for index, (pk, _reason) in enumerate(waiting) if pk == flag.pk), 0)
    others = [each for each in waiting[below:] + waiting[:below] if each[0] != flag.pk]
    dangers = [each for each in others if each[1] == Flag.Reason.DANGER]
    return next((pk for pk, _reason in dangers or others), None)
