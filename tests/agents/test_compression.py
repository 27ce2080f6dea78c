import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.erasure import erase_label
from agents.loop import run_agent
from agents.messages import Turn
from agents.models import Exit, Run, Summary
from agents.tokens import cut_to_tokens, estimate_tokens
from tests.agents.helpers import ask, change, events
from tests.fakes.model import Reply, calls, fails, overflows


def history(first, last):
    return [Turn(str(n), "user", f"第{n}条：" + "楼道的灯又坏了" * 10) for n in range(first, last + 1)]


def is_summary(request):
    return request.texts[0].startswith("Summarise")


@pytest.fixture(autouse=True)
def _small_context(request):
    if "model" in request.fixturenames:
        change(request.getfixturevalue("provider"), context_tokens=3000)
        request.getfixturevalue("model").default = lambda asked: "灯坏了" if is_summary(asked) else "OK"


def test_chinese_weighs_far_more_than_english():
    assert estimate_tokens("水" * 100) == 100
    assert 20 <= estimate_tokens("the tap leaks again " * 5) <= 30


@given(st.text(), st.integers(0, 30))
def test_a_cut_is_the_longest_start_that_fits(text, tokens):
    cut = cut_to_tokens(text, tokens)
    assert text.startswith(cut)
    assert estimate_tokens(cut) <= tokens
    assert cut == text or estimate_tokens(text[: len(cut) + 1]) > tokens


def test_old_turns_are_summarised_and_recent_ones_kept_whole(agent, model):
    turns = history(1, 60)
    result = run_agent(agent=agent, history=turns)
    *summaries, final = model.requests
    kept = final.texts[2:]
    assert "灯坏了" in final.texts[1]
    assert len(kept) > 5
    assert kept == [turn.text for turn in turns[-len(kept) :]]
    assert all(any(turn.text in request.text for request in summaries) for turn in turns[: -len(kept)])
    assert all(estimate_tokens(request.text) < 3000 for request in model.requests)
    assert events(result, "compression")[0]["turns_summarised"] == 60 - len(kept)


def test_the_stored_summary_is_reused_as_the_history_slides_on(agent, model):
    run_agent(agent=agent, history=history(1, 40), history_key="group")
    earlier = model.requests.pop()
    model.requests.clear()
    result = run_agent(agent=agent, history=history(3, 42), history_key="group")
    [request] = model.requests
    assert request.messages[:-2] == earlier.messages
    assert events(result, "compression")[0]["reused_summary"]


def test_a_new_summary_builds_on_the_old_one_and_is_erased_with_anyone_in_it(agent, model):
    run_agent(agent=agent, history=history(1, 40), history_key="group", labels=["amy"])
    model.requests.clear()
    run_agent(agent=agent, history=history(25, 70), history_key="group", labels=["bo"])
    assert "Earlier: 灯坏了" in model.requests[0].last_text
    assert Summary.objects.labelled("amy").labelled("bo").count() == 1
    erase_label(label="amy")
    assert (Summary.objects.count(), Run.objects.count()) == (0, 0)


def test_another_history_never_gets_this_summary(agent, model):
    Summary.objects.create(history_key="other", last_turn="5", text="Their secret")
    run_agent(agent=agent, history=history(1, 40), history_key="group")
    assert not any("Their secret" in request.text for request in model.requests)


def test_when_summarising_fails_the_agent_still_answers(agent, model):
    model.script(fails(400))
    assert run_agent(agent=agent, history=history(1, 40), history_key="group").answer == "OK"
    assert not Summary.objects.exists()


def test_an_overflow_compresses_and_tries_once_more(agent, provider, model):
    change(provider, context_tokens=32_000)
    model.script(overflows())
    assert run_agent(agent=agent, history=history(1, 20)).answer == "OK"
    assert len(model.requests[-1].messages) < len(model.requests[0].messages)

    model.requests.clear()
    model.default = lambda request: "灯坏了" if is_summary(request) else overflows()
    assert run_agent(agent=agent, history=history(1, 20)).exit == Exit.CONTEXT_OVERFLOW
    assert sum(not is_summary(request) for request in model.requests) == 2


def test_the_context_size_that_a_server_names_is_believed(agent, provider, model):
    change(provider, context_tokens=32_000)
    model.script(Reply(status=400, body=b'{"error":{"type":"exceed_context_size_error","n_ctx":2048}}'))
    assert run_agent(agent=agent, history=history(1, 200)).ok
    assert all(estimate_tokens(request.text) < 2048 for request in model.requests[1:])


def test_a_long_run_shrinks_old_results_and_keeps_each_with_its_call(agent, model):
    for number in range(7):
        agent.documents.create(name=f"{number}.md", content=f"{number}" + "规" * 370)
    model.script(*(calls("read_document", name=f"{number}.md") for number in range(7)))
    assert ask(agent).ok  # the server refuses a call without its result
    results = [message["content"] for message in model.requests[-1].messages if message["role"] == "tool"]
    assert len(results) == 7
    assert ("next_offset" in results[0], "next_offset" in results[-1]) == (True, False)
