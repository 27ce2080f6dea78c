from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.pipeline import send
from tickets.actions.actors import SYSTEM
from tickets.actions.creation import create_from_messages
from tickets.actions.history import Change
from tickets.actions.reporters import LINES_BEFORE
from tickets.intake.reading import Fault, Intent
from tickets.models import Incident, Ticket, TicketEvent


def test_a_change_leaves_the_incident_that_was_set_meanwhile(bot):
    send(bot, "The kitchen tap in flat 4B is leaking")
    ticket, incident = Ticket.objects.get(), Incident.objects.create(bot=bot, title="no water")
    change = Change(ticket)
    Ticket.objects.update(incident=incident)
    ticket.priority = Ticket.Priority.HIGH
    change.record(TicketEvent.Kind.EDITED, SYSTEM)
    assert Ticket.objects.values_list("incident", "priority").get() == (incident.pk, Ticket.Priority.HIGH)


def test_a_report_keeps_a_message_that_is_not_among_its_senders_latest(bot):
    messages = [send(bot, f"good morning {'!' * count}") for count in range(LINES_BEFORE + 1)]
    chosen = [messages[0], messages[-1]]
    ticket = create_from_messages(messages=chosen, fault=Fault(Intent.REPAIR, "a leak"), key="old")
    assert list(ticket.messages()) == chosen


def test_a_new_report_reads_back_nothing_that_it_has(bot):
    send(bot, "good morning")
    with CaptureQueriesContext(connection) as queries:
        send(bot, "The kitchen tap in flat 4B is leaking")
    statements = [query["sql"] for query in queries]
    start = next(at for at, sql in enumerate(statements) if sql.startswith('INSERT INTO "tickets_ticket"'))
    end = next(at for at, sql in enumerate(statements) if sql.startswith('INSERT INTO "tickets_ticketevent"'))
    assert (
        sum(sql.startswith("SELECT") for sql in statements[start:end]) == 2
    )  # their lines, and the deadlines
