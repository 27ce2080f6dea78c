import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from agents.ask import ask_model
from agents.erasure import erase_label
from agents.loop import run_agent
from agents.messages import ModelMessage, Turn
from agents.models import DailyUsage, Event, Exit, Run
from agents.trace import json_lines
from tests.agents.helpers import Photo, ask, change, events, kinds, png
from tests.fakes.model import Reply, calls, fails, tool_call


@pytest.fixture
def fees(agent):
    return agent.documents.create(name="fees.md", content="Parking costs 300 a month.")


def in_thread(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    finally:
        connections.close_all()


def test_a_plain_answer_is_returned_and_traced(agent, model):
    model.script("Good morning")
    result = ask(agent, scope="desk")
    assert (result.ok, result.answer) == (True, "Good morning")
    assert kinds(result) == ["context_build", "model_output", "finish"]
    run = Run.objects.get()
    assert (run.exit, run.scope, run.prompt_tokens, run.completion_tokens) == ("finished", "desk", 100, 10)


def test_a_plain_run_takes_five_queries_and_one_transaction(agent, model):
    model.default = "Hi"
    ask(agent)
    with CaptureQueriesContext(connection) as queries:
        ask(agent)
    verbs = [query["sql"].split()[0] for query in queries]
    assert verbs == ["SELECT", "SELECT", "SAVEPOINT", "INSERT", "INSERT", "INSERT", "RELEASE"]


def test_the_prompt_is_system_then_rules_then_tools_then_history(agent, model, fees):
    change(agent, rules="Never promise a date.")
    model.default = "Hi"
    history = [Turn("1", "user", "one"), Turn("2", "assistant", "two"), Turn("3", "user", "three")]
    run_agent(agent=agent, history=history[:1], instructions="Answer in JSON.")
    run_agent(agent=agent, history=history, instructions="Answer in JSON.")
    first, second = model.requests
    places = [first.texts[0].index(part) for part in ("Maple", "Never promise", "Answer in JSON", "fees.md")]
    assert places == sorted(places)
    assert second.texts[1:] == ["one", "two", "three"]
    assert (second.messages[:2], second.body["tools"]) == (first.messages, first.body["tools"])


def test_native_results_go_back_under_their_call_ids(agent, model, fees):
    both = [tool_call("read_document", {"name": "fees.md"}), tool_call("read_document", {"name": "no.md"})]
    model.script(Reply(extra={"tool_calls": both}), "300")
    result = ask(agent)
    found, missing = model.requests[1].messages[-2:]
    assert [found["tool_call_id"], missing["tool_call_id"]] == [call["id"] for call in both]
    assert json.loads(found["content"]) == {"ok": True, "result": fees.content}
    assert json.loads(missing["content"])["error"]["code"] == "not_found"
    assert result.answer == "300"


def test_react_needs_no_tool_support_from_the_server(agent, model, fees):
    change(agent, protocol="react")
    model.script(
        'Thought: look it up\nAction: read_document[{"name": "fees.md"}]',
        'Thought: found it\nAction: Finish[["300 [a month]"]]',
    )
    result = ask(agent, parse_answer=json.loads)
    assert result.value == ["300 [a month]"]
    request = model.requests[1]
    assert "tools" not in request.body
    assert "read_document" in request.texts[0]
    assert [message["role"] for message in request.messages] == ["system", "user", "assistant", "user"]
    assert request.last_result["result"] == fees.content


@pytest.mark.parametrize(
    ("text", "reminded"),
    [("see @fees.md", True), ("看看＠Fees.md里面", True), ("see @other.md", False), ("@fees.mdx", False)],
)
def test_mentioning_a_document_that_exists_adds_a_reminder(agent, model, fees, text, reminded):
    model.script("OK")
    ask(agent, text)
    assert ("read fees.md with read_document" in model.requests[0].last_text) == reminded


@pytest.mark.parametrize("bad", ["not JSON", "", Reply("[1]", finish_reason="length"), Reply("[" * 5000)])
def test_a_malformed_answer_gets_one_corrective_turn(agent, model, bad):
    model.script(bad, ["mended"], bad, bad)
    assert ask(agent, parse_answer=json.loads).value == ["mended"]
    assert "could not be used" in model.requests[1].last_text
    second = ask(agent, parse_answer=json.loads)
    assert (second.exit, second.answer, len(model.requests)) == (Exit.MALFORMED, "", 4)


def test_a_call_that_was_cut_off_is_not_run(agent, model):
    cut = calls("write_document", name="a.md", content="half")
    cut.finish_reason = "length"
    model.script(cut, "Sorry")
    assert ask(agent, allow_writes=True).ok
    assert not agent.documents.exists()


def test_too_many_steps_end_the_run(agent, model, fees):
    change(agent, max_steps=3)
    model.default = lambda request: calls("find_documents", query=f"try {len(request.messages)}")
    assert (ask(agent).exit, len(model.requests)) == (Exit.STEP_LIMIT, 3)


def test_a_third_identical_call_ends_the_run(agent, model, fees):
    model.default = lambda request: calls("read_document", name="fees.md")
    result = ask(agent)
    assert (result.exit, len(events(result, "tool_result"))) == (Exit.REPEATED_CALL, 2)


def test_running_out_of_time_ends_the_run(agent, model):
    change(agent, max_seconds=0.2)
    with model.held():
        assert ask(agent).exit == Exit.TIME_LIMIT


def test_a_failing_model_gives_an_exit_and_an_error_event(agent, model):
    model.script(fails(500))
    result = ask(agent)
    assert (result.exit, result.answer) == (Exit.PROVIDER_ERROR, "")
    assert kinds(result) == ["context_build", "error", "finish"]


def test_a_bug_in_the_caller_is_raised_and_traced(agent, model):
    model.script("Hi")
    with pytest.raises(ZeroDivisionError):
        ask(agent, parse_answer=lambda text: 1 / 0)
    assert Run.objects.get().exit == Exit.CRASHED


def test_the_trace_holds_the_prompt_once(agent, model, fees):
    model.script(calls("read_document", name="fees.md"), calls("find_documents", query="parking"), "300")
    lines = json_lines(ask(agent).run)
    assert (lines.count('"context_build"'), lines.count("You help Maple Court")) == (3, 1)


def test_text_that_a_database_refuses_is_still_traced(agent, model, fees):
    model.script(calls("read_document", name="a\x00\ud800", more=float("nan")), "a\x00b\ud800")
    assert ask(agent, "x\x00\udfff").answer == "ab\ufffd"


@pytest.mark.django_db(transaction=True)
def test_each_step_is_saved_before_the_next_and_an_erased_run_stays_erased(agent, model, fees):
    seen = []

    def look_then_erase():
        seen.extend(Event.objects.values_list("kind", "run__exit"))
        erase_label(label="desk:amy")
        return "Done"

    model.script(calls("read_document", name="fees.md"), lambda request: in_thread(look_then_erase))
    assert ask(agent, labels=["desk:amy"]).ok
    assert seen == [
        (kind, "running") for kind in ("context_build", "model_output", "tool_call", "tool_result")
    ]
    assert not Run.objects.exists()
    assert DailyUsage.objects.get().calls == 2


@pytest.mark.django_db(transaction=True)
def test_more_runs_than_database_connections_wait_on_the_model_at_once(agent, model):
    model.default = lambda request: request.last_text
    with ThreadPoolExecutor(40) as threads, model.held():
        runs = [threads.submit(in_thread, ask, agent, f"n{number}") for number in range(40)]
        model.wait_for(40)
    assert [run.result().answer for run in runs] == [f"n{number}" for number in range(40)]
    assert DailyUsage.objects.get().calls == 40


def test_a_label_finds_only_its_own_runs(agent, model):
    model.default = "Hi"
    amy = ask(agent, labels=["desk:amy", "desk:bo"]).run
    ask(agent, labels=["desk:Amy", "desk:amy2"])
    assert list(Run.objects.labelled("desk:amy")) == [amy]


def test_a_single_call_is_traced_without_an_agent_or_base64(provider, model):
    change(provider, vision=True)
    model.script('```json\n{"intent": "repair"}\n```', "nonsense")
    messages = [
        ModelMessage("system", "Answer in JSON."),
        ModelMessage("user", "leak", [Photo("photo-1", png())]),
    ]
    options = {"messages": messages, "json_object": True, "parse_answer": json.loads, "purpose": "intake"}
    result = ask_model(provider=provider, **options)
    assert (result.value, result.run.agent) == ({"intent": "repair"}, None)
    assert model.requests[0].body["response_format"] == {"type": "json_object"}
    assert len(model.requests[0].images) == 1
    assert events(result, "context_build")[0]["messages"][1] == {
        "role": "user",
        "content": "leak",
        "pictures": ["photo-1"],
    }
    assert ask_model(provider=provider, **options).exit == Exit.MALFORMED
