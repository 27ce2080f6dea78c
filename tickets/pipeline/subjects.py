"""What each of intake's replies is about, so that a newer one can take the place of an unsent one."""

from bots.models import Member
from bots.outbox.replies import withdraw


def question(member: Member) -> str:
    return f"intake:question:{member.pk}"


def confirmation(member: Member, ticket_id: int | None) -> str:
    return f"intake:confirmation:{member.pk}:{ticket_id}"


def amendment(member: Member, ticket_id: int | None) -> str:
    return f"intake:amendment:{member.pk}:{ticket_id}"


def withdraw_question(member: Member) -> None:
    withdraw(conversation=member.conversation, subject=question(member))


def withdraw_confirmations(member: Member, ticket_id: int) -> None:
    for subject in (confirmation(member, ticket_id), amendment(member, ticket_id)):
        withdraw(conversation=member.conversation, subject=subject)
