import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.fakes.model import fails
from tests.tickets.pipeline.helpers import configure
from tickets.models import Ticket


def case(text, *location):
    label = {"intent": "repair", "location": location, "reporters": ["a"]}
    return {"lang": "en", "messages": [{"sender": "a", "text": text}], "tickets": [label]}


@pytest.fixture
def evaluate(tmp_path):
    def run(*cases, **options):
        path, out = tmp_path / "cases.jsonl", StringIO()
        path.write_text("\n".join(each if isinstance(each, str) else json.dumps(each) for each in cases))
        call_command("evaluate", str(path), stdout=out, **options)
        return " ".join(out.getvalue().split())

    return run


def test_it_prints_the_failures_and_the_figures(evaluate):
    printed = evaluate(case("flat 3 tap drips", "3"), case("flat 31 tap drips", "3"))

    assert "got repair at 'flat 31'" in printed
    assert "conversations/en 1 of 2 50.0%" in printed


def test_a_bot_is_scored_with_its_model_and_no_ticket_is_saved(evaluate, bot, provider, model):
    configure(bot, provider=provider)
    model.script(json.dumps({"faults": [{"intent": "repair", "description": "odd", "location": "flat 3"}]}))
    odd = case("flat 3 gubbins doolally", "3")

    assert "conversations/en 1 of 1" in evaluate(odd, bot=bot.slug)
    assert "conversations/en 0 of 1" in evaluate(odd, bot=bot.slug, builtin=True)
    assert not Ticket.objects.exists()


def test_it_says_when_the_built_in_reader_stood_in(evaluate, bot, provider, model):
    configure(bot, provider=provider)
    model.script(fails(400))

    assert "because the model failed: 1" in evaluate(case("flat 3 tap drips", "3"), bot=bot.slug)


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (["{"], "line 1: not JSON"),
        ([case("x"), {"lang": "en", "messages": []}], "line 2: messages"),
        ([], "empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(evaluate, lines, error):
    with pytest.raises(CommandError, match=error):
        evaluate(*lines)


def test_an_unknown_bot_is_named(evaluate, db):
    with pytest.raises(CommandError, match="no bot 'nobody'"):
        evaluate(case("x"), bot="nobody")
