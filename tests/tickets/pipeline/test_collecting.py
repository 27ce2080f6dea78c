import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bots.inbox.failures import retry_parked
from bots.inbox.incoming import IncomingFile
from bots.models import Bot, Conversation, Lane, Reply, ReplyMode
from bots.platforms.api import ApiPlatform
from tests.support.pipeline import drain, drain_without_pauses, picture, receive, send
from tests.tickets.pipeline.helpers import ago, configure, let_replies_settle, said, tickets
from tickets.actions.actors import SYSTEM
from tickets.actions.edits import edit_ticket
from tickets.chat import own_tickets
from tickets.intake.reader import BuiltinReader
from tickets.models import ConversationSettings, MessageContext, SiteWord, Ticket
from tickets.tasks import expire_contexts


def test_each_sender_is_answered_in_their_language(bot):
    assert "Where is it?" in said(send(bot, "The kitchen tap is leaking"))[0]
    assert "请问" in said(send(bot, "灯坏了", sender="li"))[0]
    (confirmation,) = said(send(bot, "Flat 4B"))
    assert confirmation.startswith(f"Thanks, that's logged as #{tickets()[0].pk}: ")
    assert "4B" in confirmation


def test_a_quick_sender_gets_one_reply_which_has_the_correction(bot):
    bot.settle_seconds = 600
    bot.save()
    for text in ("The light is broken", "Flat 12", "Sorry, I meant flat 21"):
        send(bot, text)
    assert said() == []

    let_replies_settle(bot)
    (reply,) = said()
    assert "logged as" in reply
    assert "21" in reply


def test_a_report_that_is_withdrawn_in_time_is_not_confirmed(bot):
    bot.settle_seconds = 600
    bot.save()
    send(bot, "The light in flat 12 is broken")
    send(bot, "Never mind, it works now")
    let_replies_settle(bot)
    assert said() == [f"All right, #{tickets()[0].pk} is cancelled."]


def test_a_question_says_to_mention_a_bot_that_hears_nothing_else(bot, monkeypatch):
    monkeypatch.setattr(ApiPlatform, "sees_all_messages", False)
    assert "@ me" in said(send(bot, "The light is broken"))[0]
    assert "@ me" not in said(send(bot, "The light is broken", conversation="dm", is_direct=True))[0]


def test_a_group_hears_neither_a_phone_number_nor_whom_a_complaint_is_about(bot):
    send(bot, "3-201的灯坏了，电话13812345678")
    send(bot, "5-402半夜噪音太大，太吵了", sender="li")
    assert len(said()) == 2
    assert not any(secret in text for text in said() for secret in ("13812345678", "402"))


def test_a_home_is_remembered_across_the_bots_conversations_and_not_told_to_the_group(bot):
    send(bot, "3-201的灯坏了", conversation="dm", is_direct=True)
    message = send(bot, "我家马桶堵了")

    ticket = tickets()[1]
    assert (ticket.location, ticket.location_source) == ("3-201", "earlier_ticket")
    assert "201" not in said(message)[0]
    assert send(Bot.objects.create(slug="other", platform="api"), "我家马桶堵了").status == "NEED_MORE_INFO"


def test_the_same_text_and_photo_again_is_a_duplicate(bot):
    send(bot, "3-201漏水了", photos=[picture(1)])
    assert send(bot, "3-201漏水了", photos=[picture(1)]).status == "DUPLICATE"
    assert send(bot, "3-201漏水了", photos=[picture(2)]).status == "UPDATED"
    assert [len(ticket.photos) for ticket in tickets()] == [2]


def test_an_expired_context_with_a_fault_goes_to_staff(bot):
    message = send(bot, "灯坏了", photos=[picture()])
    send(bot, "3-201", sender="li")
    expire_contexts()
    assert MessageContext.objects.count() == 2

    MessageContext.objects.update(expires_at=ago(seconds=1))
    expire_contexts()
    (ticket,) = tickets()
    assert (ticket.status, len(ticket.photos), list(ticket.messages())) == ("incomplete", 1, [message])
    assert not MessageContext.objects.exists()


def test_a_backlog_is_collected_on_its_own_clock(bot):
    send(bot, "灯坏了", sent_at=ago(hours=3))
    expire_contexts()
    answer = receive(bot, "3-201", sent_at=ago(hours=2, minutes=59))
    MessageContext.objects.update(expires_at=ago(seconds=1))
    expire_contexts()
    drain()

    answer.refresh_from_db()
    assert answer.status == "SAVED"
    assert [ticket.status for ticket in tickets()] == ["draft"]


@pytest.fixture
def parked(bot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tickets.pipeline.handler.decide", lambda state, reading: 1 / 0)
        message = receive(bot, "3-201的灯坏了", photos=[picture()])
        drain_without_pauses()
    message.refresh_from_db()
    return message


def test_a_parked_message_goes_to_staff_unread(parked):
    (ticket,) = tickets()
    assert (ticket.status, ticket.reader, ticket.description) == ("incomplete", "unread", "3-201的灯坏了")
    assert (ticket.senders, len(ticket.photos)) == (["amy"], 1)


def test_a_retry_that_reads_it_replaces_the_unread_ticket(parked):
    retry_parked(message=parked)
    drain()
    assert [(each.status, each.location) for each in tickets()] == [("cancelled", ""), ("draft", "3-201")]


def test_a_retry_makes_no_second_ticket_once_staff_have_taken_up_the_first(parked):
    Ticket.objects.update(status="approved")
    retry_parked(message=parked)
    drain()
    assert [ticket.status for ticket in tickets()] == ["approved"]


def test_an_emergency_is_saved_and_answered_on_arrival(bot):
    configure(bot, duty_phone="555 0100", emergency_number="000")
    bot.settle_seconds = 600
    bot.save()
    message = receive(bot, "I can smell gas!", photos=[picture()])
    assert [(ticket.emergency, ticket.status) for ticket in tickets()] == [(True, "draft")]

    drain()
    (text,) = said(message)
    assert all(part in text for part in ("555 0100", "call 000", "Where exactly"))
    assert send(bot, "Flat 12").status == "UPDATED"
    assert [(ticket.location, len(ticket.photos)) for ticket in tickets()] == [("Flat 12", 1)]


def test_the_safety_text_is_the_sites_own_or_a_default_in_the_senders_language(bot):
    configure(bot, safety_text_en="Go to the assembly point.")
    assert said(send(bot, "There's a fire in flat 12"))[0].startswith("Go to the assembly point.")
    assert "119" in said(send(bot, "3-201着火了", sender="li"))[0]


def test_staff_and_switched_off_places_make_no_reports(bot):
    bot.staff = ["manager"]
    bot.save()
    send(bot, "3号楼电梯坏了，有人被困", sender="manager")
    ConversationSettings.objects.create(conversation=Conversation.objects.get(), enabled=False)
    send(bot, "3-201的灯坏了")
    configure(bot, enabled=False)
    send(bot, "3-201的灯坏了", conversation="g2")
    assert tickets() == said() == []


@pytest.mark.parametrize("building", ["5号楼", "枫林苑"])
def test_a_default_building_locates_a_shared_place(bot, building):
    send(bot, "早")
    ConversationSettings.objects.create(conversation=Conversation.objects.get(), default_building=building)
    assert send(bot, "电梯坏了").status == "SAVED"
    assert tickets()[0].location.startswith(building)
    assert tickets()[0].location_assumed


def test_shadow_mode_makes_tickets_and_only_records_the_replies(bot):
    bot.new_conversations = "shadow"
    bot.save()
    send(bot, "3-201的灯坏了")
    assert len(tickets()) == 1
    assert [reply.state for reply in Reply.objects.all()] == ["withheld"]


def test_site_words_and_placeless_categories_apply_at_once(bot):
    options = configure(bot, placeless=["payroll"])
    send(bot, "hello")
    SiteWord.objects.create(settings=options, text="Zorbo", category="payroll")
    assert send(bot, "Zorbo is not working").status == "SAVED"
    assert tickets()[0].category == "payroll"


def test_in_topic_mode_a_report_is_answered_in_one_thread(bot):
    bot.reply_mode = ReplyMode.TOPIC
    bot.save()
    for sender, text in [
        ("amy", "灯坏了"),
        ("li", "5-101漏水了"),
        ("amy", "3-201"),
        ("amy", "不对，是3-301"),
    ]:
        send(bot, text, sender=sender)
    asked, other, saved, updated = Reply.objects.order_by("id").values_list("topic", flat=True)
    assert asked == saved == updated
    assert len({asked, other, None}) == 3


def test_a_voice_message_without_a_transcript_is_flagged(bot):
    voice = [IncomingFile(data=b"OggS" + bytes(60), kind="voice")]
    assert send(bot, files=voice).flag.reason == "unread"
    assert (tickets(), said()) == ([], [])
    assert send(bot, "3-201的灯坏了", files=voice).status == "SAVED"


def test_what_staff_corrected_survives_the_reporters_next_detail(bot):
    send(bot, "3-201的灯坏了")
    edit_ticket(actor=SYSTEM, ticket=tickets()[0], location="3-202", category="plumbing")
    assert send(bot, photos=[picture()]).status == "UPDATED"
    (ticket,) = tickets()
    assert (ticket.location, ticket.location_source, ticket.category) == ("3-202", "staff", "plumbing")


def test_a_fragment_that_was_deleted_meanwhile_does_not_stop_the_report(bot):
    send(bot, "灯坏了", photos=[picture()]).delete()
    assert send(bot, "3-201").status == "SAVED"


def test_filing_for_a_message_happens_once_and_is_among_the_senders_own(bot):
    message = send(bot, "hello", photos=[picture()])
    first = own_tickets.file_for(message=message, description="The gate sticks", location="Tower B lobby")
    assert own_tickets.file_for(message=message, description="Again") == first
    send(bot, "The light in flat 9 is broken", sender="li")

    mine = list(own_tickets.tickets_of(member=message.member))
    assert mine == [first]
    assert (first.status, first.reader, len(first.photos)) == ("draft", "agent", 1)
    assert f"#{first.pk}, Gate sticks (Tower B lobby)" in own_tickets.describe(
        member=message.member, tickets=mine
    )


def test_idle_talk_is_finished_as_it_is_accepted(bot):
    send(bot, "3-201的灯坏了", sender="li")
    send(bot, "good morning")
    with CaptureQueriesContext(connection) as queries:
        message = receive(bot, "did anyone watch the match last night")
    assert sum(query["sql"].startswith(("SELECT", "INSERT", "UPDATE")) for query in queries) == 8
    message.refresh_from_db()
    assert (message.status, message.outcome["intent"]) == ("IGNORED", "noise")
    assert not Lane.objects.exists()


def test_what_looks_idle_takes_its_turn_behind_a_report_and_while_one_is_fresh(bot):
    receive(bot, "The kitchen tap is leaking in flat 4B")
    behind = receive(bot, "it started this morning")
    drain()
    after = receive(bot, "it started this morning")
    assert behind.status == after.status == "QUEUED"


def test_a_message_that_breaks_the_reader_on_arrival_is_stored_and_reaches_staff(bot, monkeypatch):
    monkeypatch.setattr(BuiltinReader, "read", lambda *_: 1 / 0)
    receive(bot, "good morning")
    drain_without_pauses()
    assert [(each.description, each.status) for each in tickets()] == [("good morning", "incomplete")]
