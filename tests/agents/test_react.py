import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.messages import ToolCall
from agents.protocols import Malformed
from agents.protocols.react import parse_react
from tests.agents.helpers import ask, change

PIECES = ["[", "]", "{", "}", '"', "\\", "\n", " ", "漏水", "a", "Thought: ", "Action: ", "Finish[", "t[{}]"]
tricky = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | tricky,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tricky, inner, max_size=3),
    max_leaves=8,
)
arguments = st.dictionaries(tricky, values, max_size=3)
names = st.from_regex(r"[a-z][a-z0-9_-]{0,20}", fullmatch=True)
thoughts = st.text('abc 水[]{}"\n', max_size=30).map("Thought: {}\n".format)
indents = st.sampled_from([None, 2])


@given(thoughts, names, arguments, indents)
def test_any_call_comes_back_as_it_was_written(thought, name, given_arguments, indent):
    call = parse_react(f"{thought}Action: {name}[{json.dumps(given_arguments, indent=indent)}]")
    assert (call.name, call.arguments) == (name, given_arguments)


@given(thoughts, st.sampled_from(["", "Action: "]), st.lists(tricky, max_size=4), indents)
def test_any_array_comes_back_from_finish(thought, prefix, answer, indent):
    text = json.dumps(answer, indent=indent, ensure_ascii=False)
    assert json.loads(parse_react(f"{thought}{prefix}Finish[{text}]")) == answer


@given(st.lists(st.tuples(thoughts, names | st.just("Finish"), arguments), min_size=1, max_size=4))
def test_the_last_action_wins(steps):
    action = parse_react("\n".join(f"{thought}Action: {name}[{json.dumps(a)}]" for thought, name, a in steps))
    got = ("Finish", json.loads(action)) if isinstance(action, str) else (action.name, action.arguments)
    assert got == steps[-1][1:]


@given(st.lists(tricky, max_size=8).map("".join))
def test_any_text_gives_an_action_or_is_malformed(text):
    with suppress(Malformed):
        assert isinstance(parse_react(text), str | ToolCall)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Thought: t\nFinish[See [1] and [2].]", "See [1] and [2]."),
        ("Thought: t\nAction: Finish[a] b]", "a] b"),
        ("Thought: t\nAction: Finish[open [ bracket]", "open [ bracket"),
        ("Thought: t\nAction: Finish[300 a month]\nI hope that helps.", "300 a month"),
        ("Thought: t\nAction: t[{oops}]\nAction：Finish[[]]", "[]"),
    ],
)
def test_an_answer_may_be_prose(text, answer):
    assert parse_react(text) == answer


@pytest.mark.parametrize(
    "text",
    [
        "Just an answer",
        "Action: find[{}]",
        'Finish[["Thought: inside the answer"]]',
        "Action: find[{}]\nThought: too late",
        "Thought: later I will use Finish[...]",
        "Thought: t\nAction: find[parking]",
        "Thought: t\nAction: find[[1]]",
        'Thought: t\nAction: find[{"a": 1}',
        "Thought: t\nAction: Finish[never closed",
        "Thought: t\nAction: find[{}]\nAction: find[{oops}]",
        pytest.param("Action: find[" + '{"a":' * 5000, id="deep"),
        pytest.param("Action: Finish[" * 50_000, id="many"),
    ],
)
def test_anything_else_is_malformed(text):
    with pytest.raises(Malformed):
        parse_react(text)


def test_a_model_that_has_reasoned_needs_no_thought(agent, model):
    model.script("<think>Nothing to look up.</think>Finish[done]")
    assert ask(change(agent, protocol="react")).answer == "done"
