"""The database only stores what the rules decide, so both desks must end with the same tickets."""

import json
import random
from pathlib import Path

from tests.support.pipeline import picture, send
from tickets.intake.simulation import MemoryDesk
from tickets.models import Ticket
from tickets.models.values import as_read, as_values

FILES = sorted(Path(__file__).parents[1].rglob("*.jsonl"))
SAMPLE = 40


def conversations():
    rows = [json.loads(line) for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]
    return random.Random(5).sample([row for row in rows if "messages" in row], SAMPLE)


def essence(tickets):
    return sorted(
        (each.key, each.status, each.fault, each.reporters, sorted(each.messages), sorted(each.photos))
        for each in tickets
    )


def test_labelled_conversations_give_the_same_tickets_and_statuses_as_in_memory(bot):
    made = 0
    for case in conversations():
        desk, name, shade = MemoryDesk(), case["id"], 0
        for line in case["messages"]:
            photos = [picture(shade := shade + 1) for _ in range(line.get("photos", 0))]
            fields = {"sender": f"{line['sender']}.{name}", "sender_name": line.get("name", "")}
            message = send(bot, line["text"], conversation=name, photos=photos, **fields)
            outcome = desk.receive(*as_read([message])).outcome
            # The status that an emergency got on arrival stands.
            assert message.status == outcome or Ticket.objects.get(pk=message.outcome["ticket"]).emergency, (
                name
            )

        stored = as_values(Ticket.objects.filter(conversation__external_id=name))
        assert essence(stored) == essence(desk.tickets.values()), name
        made += len(stored)
    assert made > SAMPLE / 2
