"""A year of a large site's life, written straight into its database. This runs inside that site.

Every tenth message is a report. Fifty busy groups of the bot `desk` have three tenths of everything, so the
history of the groups that are measured grows with the site's.
"""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import connection

from agents.models import Event, Run
from bots.models import Access, Attachment, Bot, Conversation, EnergyChange, Member, Message, Reply
from tests.bench.filling import ago, dice, fill, indexed_afterwards, key, one_of, text, when
from tests.bench.traffic import BUILDINGS, CHAT, FLOORS
from tests.support.site import PASSWORD
from tickets.intake.reader import BuiltinReader
from tickets.intake.reading import Intent
from tickets.models import Alert, Incident, Order, OrderTarget, Reporter, Ticket, TicketEvent

HOUR, DAY, YEAR = 3600, 86400, 365 * 86400
BOTS, BUSY = 10, 50
AT_HOME = [
    *("厨房水管漏水", "马桶堵了", "卧室的灯不亮", "门锁坏了", "空调不制冷", "暖气不热", "卫生间天花板渗水"),
    *("The tap is leaking", "The socket has no power", "The window will not close", "No hot water"),
]
SHARED = ["电梯坏了", "The hallway light is out", "楼道垃圾没人清理"]
NAMES = ["王芳", "Amy", "李伟", "Ben", "张敏", "Chloe", "刘洋", "David", "陈静"]


def seed(messages):
    for number in range(2, BOTS + 1):
        Bot.objects.create(pk=number, slug=f"site{number}", platform="api")
    dispatcher = User.objects.create_user("dispatcher", password=PASSWORD, is_staff=True)
    Access.objects.create(user=dispatcher, role="dispatcher", all_bots=False).bots.set([1])
    History(messages).write()
    if connection.vendor == "postgresql":  # as autovacuum would have by now
        connection.cursor().execute("VACUUM ANALYZE")


class History:
    def __init__(self, messages):
        self.messages, self.tickets = messages, messages // 10
        self.members, self.conversations = messages // 10, messages // 100

    def write(self):
        self._people()
        with indexed_afterwards(Message):
            self._messages()
        self._tickets()
        self._ticket_records()
        self._chat_records()

    def group_of(self, member):
        quiet = f"{BUSY + 1} + ({member}) / 10 % {self.conversations - BUSY}"
        return when(f"({member}) % 10 < 3", f"1 + ({member}) / 10 % {BUSY}", quiet)

    def sender_of(self, message):
        return f"(1 + {dice(message, self.members, 1)})"

    def age_of(self, message):
        return f"(600 + ({self.messages} - ({message})) * {YEAR} / {self.messages})"

    def _people(self):
        fill(
            Conversation,
            self.conversations,
            id="n",
            bot=when(f"n <= {BUSY}", 1, f"2 + n % {BOTS - 1}"),
            external_id="'g' || (n - 1)",
            title="'Group ' || n",
            last_message_at=ago(dice("n", 30 * DAY, 2)),
        )
        regular = (
            f"'u' || (n / 10 % {BUSY}) || '-' || (n / {10 * BUSY} * 3 + n % 10)"  # as `Traffic` has them
        )
        fill(
            Member,
            self.members,
            id="n",
            conversation=self.group_of("n"),
            external_id=when("n % 10 < 3", regular, "'p' || n"),
            name=f"{one_of(NAMES, 'n')} || ' ' || n",
        )

    def _messages(self):
        is_report, at = "n % 10 = 0", ago(self.age_of("n"))
        fill(
            Message,
            self.messages,
            id="n",
            member=self.sender_of("n"),
            conversation=self.group_of(self.sender_of("n")),
            text=when(is_report, one_of(AT_HOME + SHARED, "n / 10"), one_of(CHAT, "n")),
            external_id="'old' || n",
            delivery_key="'old' || n",
            sent_at=at,
            received_at=at,
            state=when("n % 20011 = 0", "'parked'", "'handled'"),
            outcome=when(is_report, """'{"status": "SAVED", "ticket": ' || (n / 10) || '}'""", "'{}'"),
        )

    def _tickets(self):
        """Most of the last week's are unfinished, and one in a hundred of the older ones."""
        age = self.age_of("n * 10")
        self.pending = when(f"{age} < {7 * DAY}", f"{dice('n', 10, 3)} < 8", f"{dice('n', 100, 3)} = 0")
        unfinished = one_of(["draft"] * 3 + ["incomplete", "approved"] + ["dispatched"] * 3, dice("n", 8, 4))
        finished = one_of(["resolved"] * 17 + ["rejected", "cancelled", "merged"], dice("n", 20, 4))
        self.status = when(self.pending, unfinished, finished)
        self.approved = f"{self.status} IN ('approved', 'dispatched', 'resolved')"
        self.emergency = f"{dice('n', 100, 5)} = 0"
        building, flat = f"(1 + {dice('n', BUILDINGS, 6)})", f"(101 + 100 * {dice('n', FLOORS, 7)} + n % 4)"
        examples = [
            *(_example(each, "987栋6543") for each in AT_HOME),
            *(_example(each, "987栋") for each in SHARED),
        ]

        def like_example(column):
            chosen = one_of([getattr(each, column) for each in examples], "n")
            return f"replace(replace({chosen}, '6543', '' || {flat}), '987', '' || {building})"

        response = when(self.approved, ago(f"{age} - {dice('n', 600, 8)}"))
        fill(Incident, self.tickets // 100, id="n", bot=f"1 + n % {BOTS}", title=one_of(SHARED, "n"))
        fill(
            Ticket,
            self.tickets,
            id="n",
            conversation=self.group_of(self.sender_of("n * 10")),
            key="'old' || n",
            status=self.status,
            **{
                name: like_example(name)
                for name in ("description", "category", "location", "building", "details")
            },
            location_source="'said'",
            at_home=when(f"n % {len(examples)} < {len(AT_HOME)}", 1, 0),
            emergency=when(self.emergency, 1, 0),
            priority=when(self.emergency, 4, f"1 + {dice('n', 3, 9)}"),
            flag=when(f"{self.pending} AND n % 50 = 0", "'answered'", "''"),
            incident=when("n % 100 < 3", "nullif(n / 100, 0)"),
            reference=when(self.approved, "'WO-' || n", "''"),
            **dict.fromkeys(["opened_at", "last_report_at", "updated_at"], ago(age)),
            **dict.fromkeys(["responded_at", "approved_at", "taken_at"], response),
            resolved_at=when(f"{self.status} = 'resolved'", ago(f"{age} - {dice('n', 3 * DAY, 10)} % {age}")),
            respond_by=ago(f"{age} - {4 * HOUR}"),
            resolve_by=ago(f"{age} - {3 * DAY}"),
            alert_at=when(f"{self.pending} AND {age} < {2 * DAY}", ago(f"{age} - {3 * DAY}")),
        )

    def _ticket_records(self):
        rows, at, sender = self.tickets, ago(self.age_of("n * 10")), self.sender_of("n * 10")
        fill(Reporter, rows, id="n", ticket="n", member=sender, last_report_at=at)
        fill(Reporter.messages.through, rows, reporter="n", message="n * 10")
        fill(Attachment, rows, where="n % 5 = 0", id="n", message="n * 10", state="'stored'")
        fill(Reporter.photos.through, rows, where="n % 5 = 0", reporter="n", attachment="n")
        event = {"ticket": "n", "at": at, "via": "'admin'", "version": 1}
        corrected = one_of([{name: ["a", "b"]} for name in ("location", "category", "description")], "n")
        with indexed_afterwards(TicketEvent):
            fill(TicketEvent, rows, kind="'reported'", member=sender, message="n * 10", **event)
            fill(TicketEvent, rows, kind="'edited'", where="n % 11 = 0", changes=corrected, **event)
            fill(TicketEvent, rows, kind="'approved'", where=self.approved, **event)
            fill(TicketEvent, rows, kind="'resolved'", where=f"{self.status} = 'resolved'", **event)
        sent = {"key": key("n"), "created_at": at, "sent_at": at, "text": one_of(AT_HOME + SHARED, "n")}
        sent["state"] = when("n % 5003 = 0", "'failed'", "'sent'")
        target = OrderTarget.objects.create(name="crew", kind="webhook", url="http://127.0.0.1:9/").pk
        parcel = {"ticket": "n", "title": "'Ticket #' || n", **sent}
        order = {"type": "'ticket.created'", "lane": "'orders:' || n", "target": target}
        fill(Order, rows, where=self.approved, **order, **parcel)
        alerted = f"{self.emergency} OR n % 10 = 0"
        fill(Alert, rows, where=alerted, type="'alert.overdue'", bot=f"1 + n % {BOTS}", **parcel)
        group = self.group_of(sender)
        fill(Reply, rows, conversation=group, message="n * 10", lane=f"'replies:' || {group}", **sent)

    def _chat_records(self):
        rows, at = self.messages // 20, ago(self.age_of("n * 20"))
        asked = {"question": one_of(CHAT, "n"), "exit": "'finished'", "steps": 1, "prompt_tokens": 900}
        fill(Run, rows, id="n", scope=when("n % 3 = 0", "'desk'", "'site2'"), started_at=at, **asked)
        fill(Event, rows, run="n", kind="'finish'", step=1, at=at, data=text({"answer": CHAT[0]}))
        group = self.group_of(self.sender_of("n * 20 - 1"))
        spent = {"reason": "'spent'", "amount": -1, "level": 99}
        fill(EnergyChange, rows, conversation=group, message="n * 20 - 1", at=at, **spent)


def _example(description, place):
    reader, ticket = BuiltinReader(), Ticket()
    ticket.set_fault(replace(reader.fault(description, intent=Intent.REPAIR), place=reader.place(place)))
    return ticket
