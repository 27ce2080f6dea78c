from dataclasses import dataclass
from typing import Any, Self

from bots.models import ApiToken, Member, Message
from tickets.models import TicketEvent

Via = TicketEvent.Via


@dataclass(frozen=True)
class Actor:
    """Who changes a ticket, and by which way."""

    via: Via
    name: str = ""
    user_id: int | None = None
    member: Member | None = None
    message: Message | None = None

    @classmethod
    def of_user(cls, user: Any) -> Self:
        return cls(Via.ADMIN, user.get_full_name() or user.get_username(), user_id=user.pk)

    @classmethod
    def of_token(cls, token: ApiToken, *, by: str = "") -> Self:
        return cls(Via.API, f"{by} ({token.name})" if by else token.name)

    @classmethod
    def of_staff(cls, message: Message) -> Self:
        return cls(Via.CHAT, str(message.member), member=message.member, message=message)

    @classmethod
    def of_reporter(cls, member: Member, message: Message | None = None) -> Self:
        return cls(Via.CHAT, member=member, message=message)


SYSTEM = Actor(Via.SYSTEM)
