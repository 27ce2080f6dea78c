"""The agent's ticket tools. They act for the sender of the message, whom the model cannot choose."""

from typing import Any

from agents.tools import Tool, ToolContext
from agents.tools.base import ToolError, object_schema
from bots.chat.answers import ChatCaller
from bots.models import Message
from bots.text import storable
from tickets import own
from tickets.chat.app import latest_tickets
from tickets.desk.site import Site
from tickets.intake.reading import Intent


class SenderTool(Tool):
    takes_pictures = False

    def available(self, context: ToolContext) -> bool:
        return isinstance(context.caller, ChatCaller)

    def message(self, context: ToolContext) -> Message:
        message: Message | None = context.caller.message
        if message is None:
            raise ToolError(
                "Several people wrote at once. Ask the one who wants this to say so again.", code="no_sender"
            )
        return message


class MyTickets(SenderTool):
    name = "my_tickets"
    description = "List the tickets of the person whom you are answering. Nobody else's can be looked up."

    def run(self, arguments: dict[str, Any], context: ToolContext) -> Any:
        member = self.message(context).member
        return {"sender": str(member), "tickets": latest_tickets(member)}


class FileTicket(SenderTool):
    name = "file_ticket"
    description = (
        "File a ticket for the person whom you are answering, if they want one and have none for it yet. "
        "Staff review it. Use only what they said: never guess a location."
    )
    parameters = object_schema(
        description={"type": "string", "pattern": r"\S", "maxLength": 2000},
        location={"type": "string", "maxLength": 200, "description": "Such as a flat's number."},
        intent={"enum": [each.value for each in Intent if each is not Intent.NOISE]},
        optional=("location", "intent"),
    )

    def available(self, context: ToolContext) -> bool:
        return super().available(context) and Site.of(context.caller.batch.conversation).collects

    def run(self, arguments: dict[str, Any], context: ToolContext) -> Any:
        message = self.message(context)
        with context.caller.batch.locked():
            ticket = own.file_for(message=message, **{key: storable(text) for key, text in arguments.items()})
        # As intake would say it here, so that the model cannot repeat what the group should not hear.
        summary = own.describe(member=message.member, tickets=[ticket])
        return {"sender": str(message.member), "id": ticket.pk, "status": ticket.status, "summary": summary}
