"""One run on one site: traffic, faults, calm, and the verdict."""

import itertools
import time
from collections import Counter

import pytest

from tests.chaos import faults
from tests.chaos.checking import broken_promises, gather
from tests.chaos.stage import staged
from tests.chaos.traffic import PATIENCE_SECONDS, Traffic

WAYS = {"embedded": faults.EMBEDDED, "scaled-out": faults.SCALED_OUT}


def run(way, *, seed, seconds, lease, folder):
    """Returns the promises that were broken."""
    try:
        return [f"{way}: {problem}" for problem in _run(way, seed, seconds, lease, folder)]
    except pytest.skip.Exception as missing:
        return [f"{way}: {missing}. `--way embedded` needs no service."]


def _run(way, seed, seconds, lease, folder):
    def tell(text):
        print(f"{way:<11}{text}", flush=True)

    with staged(scaled_out=way == "scaled-out", folder=folder / way, seed=seed, lease=lease) as stage:
        with Traffic(stage, seed) as traffic:
            struck = _strike(stage, traffic, WAYS[way], until=time.monotonic() + seconds, tell=tell)
        traffic.wait_until_handled()
        traffic.talk_until_answered()
        _wait_for_orders(stage, traffic)
        evidence = gather(stage, traffic)
    tell(
        f"{struck} faults, {len(evidence.reports)} reports, {len(evidence.tickets)} tickets, "
        f"{len(evidence.accepted)} orders and updates in {len(evidence.orders)} requests, "
        f"{sum(map(len, evidence.said.values()))} chat lines, refusals {dict(Counter(traffic.refusals))}"
    )
    problems = broken_promises(evidence)
    if 500 in traffic.refusals:
        problems.append("a request was answered with 500")
    return problems


def _strike(stage, traffic, deck, *, until, tell):
    """Each fault once, timing the recovery from it. After that they come without waiting for one."""
    for number in itertools.count():
        if number % len(deck) == 0:
            deck = stage.random.sample(deck, len(deck))
        is_first_round = number < len(deck)
        if not is_first_round and time.monotonic() > until:
            return number
        time.sleep(stage.random.uniform(0, 1))
        fault, started = deck[number % len(deck)], time.monotonic()
        exit_seconds = fault(stage, traffic)
        line = f"{fault.__name__:<30}lasted {time.monotonic() - started:4.1f} s"
        if is_first_round:
            mended = time.monotonic()
            traffic.wait_until_handled()
            line += f", caught up {time.monotonic() - mended:4.1f} s later"
        tell(line + (f", exit took {exit_seconds:.1f} s" if exit_seconds else ""))


def _wait_for_orders(stage, traffic):
    """If they never come, the verdict says which."""
    places, deadline = {report.place for report in traffic.reports}, time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if places <= {order["data"]["location"] for order in stage.receiver.orders}:
            return
        time.sleep(0.2)
