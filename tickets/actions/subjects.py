"""The keys by which a newer reply takes the place of an unsent one."""

from bots.models import Member
from bots.outbox.replies import withdraw


def about(ticket_id: int, what: str) -> str:
    return f"ticket:{ticket_id}:{what}"


def question(member: Member) -> str:
    return f"intake:question:{member.pk}"


def confirmation(member: Member, ticket_id: int | None) -> str:
    return f"intake:confirmation:{member.pk}:{ticket_id}"


def amendment(member: Member, ticket_id: int | None) -> str:
    return f"intake:amendment:{member.pk}:{ticket_id}"


def withdraw_confirmations(member: Member, ticket_id: int) -> None:
    for subject in (confirmation(member, ticket_id), amendment(member, ticket_id)):
        withdraw(conversation=member.conversation, subject=subject)


def is_question(subject: str) -> bool:
    return subject.startswith("intake:question:")


def is_confirmation(subject: str) -> bool:
    return subject.startswith(("intake:confirmation:", "intake:amendment:"))
