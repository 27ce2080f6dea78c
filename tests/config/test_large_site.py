"""That no message, task or page reads a site's history. SQLite's plans are the same at any size."""

import re

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.module_loading import import_string

from bots.models import Bot, Conversation, Member, Message, Reply
from bots.tokens import issue_token
from config.models import Retention
from tests.bench.history import seed
from tests.support.pipeline import send
from tests.support.staff import signed_in
from tickets.admin.review import queue
from tickets.models import Ticket

MESSAGES, TICKETS = 20_000, 2000


@pytest.fixture
def desk(db):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite counts its steps")
    bot = Bot.objects.create(pk=1, slug="desk", platform="api")
    seed(MESSAGES)
    return signed_in("read_only", bot)


def steps(work):
    """Reading one row takes several."""
    taken = []
    connection.connection.set_progress_handler(lambda: taken.append(None), 10)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(taken) * 10


def test_what_runs_by_itself_or_on_every_page_reads_no_history(desk, admin_user):
    Retention.objects.create(message_days=730, photo_days=730, trace_days=730)
    Ticket.objects.pending().update(status="resolved", flag="", alert_at=None)
    work = {task: import_string(task) for task in settings.CELERY_BEAT_SCHEDULE}
    work["queue"] = lambda: queue.sections(admin_user)
    costs = {name: steps(each) for name, each in work.items()}
    assert {name: cost for name, cost in costs.items() if cost > TICKETS / 2} == {}


def test_a_report_reads_none_of_its_groups_finished_tickets_or_silent_members(desk):
    group = Conversation.objects.get(bot=1, external_id="g1")

    def cost(flat):
        return steps(lambda: send(group.bot, f"77-{flat}停水了", conversation="g1", sender=f"new{flat}"))

    cost(101)
    before = cost(102)
    Ticket.objects.filter(status="resolved").update(conversation=group)
    Member.objects.bulk_create(Member(conversation=group, external_id=f"x{n}") for n in range(TICKETS))
    assert cost(103) < before + TICKETS / 2
    assert Ticket.objects.latest("id").incident


def test_polling_for_replies_reads_only_the_new_ones(desk):
    last = Reply.objects.filter(state="sent", conversation__bot=1).order_by("-sent_at")[1]
    query = {"bot": "desk", "sent_after": last.sent_at.isoformat()}
    headers, found = {"Authorization": f"Bearer {issue_token(name='test')[1]}"}, []
    assert (
        steps(lambda: found.extend(desk.get("/api/v1/replies/", query, headers=headers).json()["results"]))
        < TICKETS
    )
    assert len(found) == 1


def test_a_search_reads_its_table_once_and_pages_as_ever(desk):
    mine = {"conversation__bot": 1}
    searches = {
        "/admin/tickets/ticket/?q=漏水&p=2": Ticket.objects.filter(description__contains="漏水", **mine),
        "/admin/bots/message/?q=漏水": Message.objects.filter(text__contains="漏水", **mine),
        "/admin/bots/message/?q=羽毛球&p=3": Message.objects.filter(text__contains="羽毛球", **mine),
    }
    for address, rows in searches.items():
        with CaptureQueriesContext(connection) as queries:
            page = desk.get(address).context["cl"]
        start = (page.page_num - 1) * page.list_per_page
        assert list(page.result_list) == list(rows.order_by("-id")[start : start + page.list_per_page]) != []
        assert page.result_count == rows.count()
        assert sum(f"%{page.query}%" in query["sql"] for query in queries) == 1, address


@pytest.mark.skipif(connection.vendor != "postgresql", reason="it reads PostgreSQL's plans")
def test_neither_a_report_nor_the_queue_tests_every_row_against_a_subquery(bot, admin_user):
    with CaptureQueriesContext(connection) as queries:
        send(bot, "3栋502厨房水管漏水了")
        assert queue.sections(admin_user)
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    with connection.cursor() as cursor:
        plans = "\n".join(line for sql in reads for (line,) in cursor.execute(f"EXPLAIN {sql}"))
    assert re.findall(r"Filter:.* OR \(hashed SubPlan.*", plans) == []
