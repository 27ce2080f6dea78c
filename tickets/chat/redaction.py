from bots.models import Conversation
from tickets.intake.reader import redact
from tickets.site.settings import Site


def for_the_agent(text: str, *, conversation: Conversation) -> str:
    """A help desk's agent reads no phone number or door code. A bot that only chats may need its numbers."""
    return redact(text) if Site.of(conversation).options.enabled else text
