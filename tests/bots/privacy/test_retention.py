from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import timezone

from agents.models import Run, Summary
from bots.models import Attachment, Bot, Conversation, Message, Poster, Reply
from bots.outbox.replies import say
from bots.platforms.web.posters import private_room
from config import retention
from config.models import Retention
from config.tasks import apply_retention
from tests.support.pipeline import picture, receive, send
from tests.support.staff import signed_in
from tickets.models import Ticket


def age(days):
    then = timezone.now() - timedelta(days=days)
    Message.objects.update(received_at=then)
    Reply.objects.update(created_at=then)
    Run.objects.update(started_at=then)
    Summary.objects.update(updated_at=then)
    Conversation.objects.update(created_at=then)


def keep(**days):
    Retention.objects.update_or_create(pk=1, defaults=days)
    apply_retention()


def closed_report(bot):
    send(bot, "The lift in building 3 is broken", photos=[picture()], sender="closed")
    Ticket.objects.update(status="resolved")
    return Path(Attachment.objects.get().file.path)


def test_everything_is_kept_until_an_owner_says_otherwise(bot):
    photo = closed_report(bot)
    age(5000)
    apply_retention()
    assert (Message.objects.count(), photo.exists()) == (1, True)
    assert "config.tasks.apply_retention" in settings.CELERY_BEAT_SCHEDULE


def test_old_messages_go_in_batches_with_their_photos_and_replies_and_the_ticket_stays(bot, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    photo = closed_report(bot)
    for number in range(5):
        send(bot, f"ha {number}", sender="joker")
    age(31)
    young = send(bot, "hello", sender="joker")
    described = Ticket.objects.get().description
    keep(message_days=30)
    assert (list(Message.objects.all()), Reply.objects.count(), photo.exists()) == ([young], 0, False)
    ticket = Ticket.objects.get()
    assert (ticket.description, ticket.senders) == (described, ["closed"])


def test_what_is_unhandled_unsent_or_still_worked_on_stays(bot):
    send(bot, "The lift in building 3 is broken", photos=[picture()], sender="open")
    send(bot, "the tap is leaking", sender="collecting")
    parked = send(bot, "hello", sender="parked")
    Message.objects.filter(pk=parked.pk).update(state="parked")
    receive(bot, "The gym door is broken", sender="queued")
    unsent = say(conversation=parked.conversation, text="Soon")
    age(31)
    keep(message_days=30, photo_days=1)
    assert (Message.objects.count(), list(Reply.objects.all())) == (4, [unsent])
    assert Attachment.objects.get().state == "stored"


def test_a_photo_can_go_before_its_message_which_then_says_so(bot, admin_client):
    photo = closed_report(bot)
    age(8)
    keep(message_days=30, photo_days=7)
    assert not photo.exists()
    page = admin_client.get(f"/admin/bots/message/{Message.objects.get().pk}/change/")
    assert "deleted after its time" in page.text


@pytest.mark.parametrize("days", [{"trace_days": 7}, {"trace_days": 90, "message_days": 7}])
def test_traces_and_summaries_go_on_time_and_never_outlast_messages(bot, days):
    Run.objects.create().events.create(kind="finish", step=1)
    Summary.objects.create(history_key="k")
    age(8)
    young = Run.objects.create()
    keep(**days)
    assert (list(Run.objects.all()), Summary.objects.count()) == ([young], 0)


def test_a_private_room_in_which_nobody_wrote_goes_after_a_day(bot):
    poster = Poster.objects.create(bot=Bot.objects.create(slug="web", platform="web"))
    used, _ = (private_room(poster=poster, visitor=each) for each in "ab")
    send(poster.bot, "hello", conversation=used.external_id)
    age(2)
    apply_retention()
    assert list(Conversation.objects.all()) == [used]


def test_only_an_owner_of_every_bot_sets_it(bot, admin_client):
    assert signed_in("owner", bot).get("/admin/config/retention/").status_code == 403
    page = admin_client.get("/admin/config/retention/").url
    assert admin_client.post(page, {"message_days": 0}).context["errors"]
    admin_client.post(page, {"message_days": 90})
    assert (Retention.current().message_days, Retention.current().photo_days) == (90, None)
