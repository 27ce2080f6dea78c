import socket
from contextlib import ExitStack

import pytest

from common.deadlines import Deadline, hanging_up


@pytest.fixture
def pairs():
    with ExitStack() as stack:
        made = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(2)]
        for ours, _theirs in made:
            ours.settimeout(60)
        yield made


def is_open(ours, theirs):
    theirs.send(b"x")
    return ours.recv(1) == b"x"


def test_a_call_is_ended_at_its_own_deadline_beside_one_with_a_later_deadline(pairs):
    patient, (hurried, _) = pairs

    with hanging_up([patient[0]], at=Deadline(600)), hanging_up([hurried], at=Deadline(0.05)):
        assert hurried.recv(1) == b""
        assert is_open(*patient)


def test_a_connection_that_is_kept_after_its_call_outlives_the_deadline(pairs):
    kept, (later, _) = pairs

    with hanging_up([kept[0]], at=Deadline(0.5)):
        pass
    with hanging_up([later], at=Deadline(0.6)):
        assert later.recv(1) == b""

    assert is_open(*kept)
