from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from bots.models import Lane, Reply
from bots.outbox.errors import PermanentError, UnknownOutcome
from bots.outbox.replies import say
from bots.outbox.splitting import split_text
from bots.platforms.api import ApiPlatform
from bots.platforms.base import Rate
from bots.platforms.credentials import Credential
from tests.support.pipeline import drain, send


@pytest.fixture
def declare(monkeypatch, use_handlers):
    use_handlers()

    def declare(**abilities):
        for name, value in abilities.items():
            monkeypatch.setattr(ApiPlatform, name, value)

    return declare


def failing_with(error):
    def send(self, reply):
        raise error

    return send


def states():
    return list(Reply.objects.order_by("id").values_list("state", flat=True))


@given(st.text("ab 。\n😀", min_size=1), st.integers(2, 30))
def test_parts_fit_and_lose_only_white_space(text, limit):
    parts = split_text(text, limit)
    assert all(len(part.encode("utf-16-le")) <= 2 * limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_text_is_cut_between_sentences_rather_than_words():
    assert split_text("The lift is stuck. We are on our way.", 28) == [
        "The lift is stuck.",
        "We are on our way.",
    ]


def test_a_newer_reply_replaces_every_part_of_an_unsent_one(bot, declare):
    declare(longest_text=5)
    conversation = send(bot, "hi").conversation
    say(conversation=conversation, text="one two three", subject="s")
    say(conversation=conversation, text="four", subject="s")
    assert states() == ["replaced"] * 3 + ["pending"]


def test_replies_over_the_rate_wait_together_without_counting_as_attempts(bot, declare):
    declare(rates=(Rate(2, 3600),))
    busy, quiet = (send(bot, "hi", conversation=name).conversation for name in ("busy", "quiet"))
    for conversation in [busy] * 4 + [quiet]:
        say(conversation=conversation, text="x")
    drain()
    assert states() == ["sent", "sent", "pending", "pending", "sent"]
    free_at = Reply.objects.earliest("id").sent_at + timedelta(hours=1)
    assert set(Reply.objects.filter(state="pending").values_list("held_until", "attempts")) == {(free_at, 0)}
    assert Lane.objects.get().due_at == free_at


@pytest.mark.parametrize(("minutes", "state"), [(0, "pending"), (55, "unknown")])
def test_an_unknown_outcome_is_retried_only_while_the_platform_remembers_the_key(
    bot, declare, minutes, state
):
    declare(deduplicates_for=timedelta(hours=1), send=failing_with(UnknownOutcome("silence")))
    created_at = timezone.now() - timedelta(minutes=minutes)
    say(conversation=send(bot, "hi").conversation, text="x", created_at=created_at)
    drain()
    assert states() == [state]


def test_a_platform_that_only_answers_is_sent_nothing_unprompted(bot, declare):
    declare(sends_unprompted=False)
    message = send(bot, "hi")
    say(conversation=message.conversation, text="answer", message=message)
    say(conversation=message.conversation, text="notice")
    drain()
    assert states() == ["sent", "failed"]


def test_a_reply_waits_while_its_bot_has_no_secret(bot, declare):
    declare(credential_fields=(Credential("token", "Token"),))
    say(conversation=send(bot, "hi").conversation, text="x")
    drain()
    assert Reply.objects.values_list("state", "error").get() == ("pending", "Credentials missing")


def test_a_secret_that_the_platform_repeats_is_not_kept(bot, declare):
    declare(
        credential_fields=(Credential("token", "Token"),), send=failing_with(PermanentError("bad hush-1"))
    )
    bot.credentials = {"token": "hush-1"}
    bot.save()
    say(conversation=send(bot, "hi").conversation, text="x")
    drain()
    assert Reply.objects.get().error == "bad ***"


def test_a_quote_without_an_id_is_found_by_its_words_or_else_joins_the_message(bot, declare):
    first = send(bot, "the lift is stuck")
    reply = say(conversation=first.conversation, text="Which *lift*?")
    drain()
    assert send(bot, "east", quoted_text="@Amy Which ＊lift＊?").quoted_reply == reply
    assert send(bot, "me too", quoted_text="@Desk the lift is stuck").quoted_message == first
    assert send(bot, "see this", quoted_text="water everywhere").text == "see this\nwater everywhere"
