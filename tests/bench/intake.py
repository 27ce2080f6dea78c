"""Intake with no model: how many messages a second, and how soon each is acknowledged."""

import time
from statistics import median

from tests.bench.figures import Figure, percentile
from tests.bench.load import Sender
from tests.bench.sites import running_site
from tests.bench.traffic import Traffic

TARGET = 120  # messages a second, embedded
WARM_UP, MESSAGES, PACED_SECONDS = 200, 2000, 15


def measure(mode, options):
    with running_site(mode) as site:
        sender, traffic = Sender(site), Traffic()
        handle(site, traffic.mixed(WARM_UP))

        seconds, cpu = handle(site, traffic.mixed(MESSAGES))
        target = TARGET if mode == "embedded" else None
        yield Figure("Intake, messages handled", MESSAGES / seconds, "a second", at_least=target)
        yield Figure("Intake, CPU a message", cpu / MESSAGES * 1000, "ms")

        rates = [TARGET // 2] if target else [round(MESSAGES / seconds / 2), TARGET // 2]
        for rate in rates:
            waits = sender.at_rate(traffic.mixed(rate * PACED_SECONDS), a_second=rate)
            name, middle = f"Time to acknowledge at {rate} a second, p99", f"median {median(waits):.1f}"
            yield Figure(name, percentile(waits, 99), "ms", at_most=50, note=middle)
        check_tickets(site, traffic)


def handle(site, messages):
    """Returns the seconds until the last is handled, and the site's CPU seconds."""
    began, cpu = time.perf_counter(), site.cpu_seconds()
    statuses = Sender(site).at_full_speed(messages)
    site.wait_until_handled()
    assert set(statuses) <= {200, 202}, set(statuses)
    return time.perf_counter() - began, site.cpu_seconds() - cpu


def check_tickets(site, traffic):
    site.wait_until_handled()
    assert not site.query("SELECT count(*) FROM bots_message WHERE state = 'parked'")
    tickets = site.query("SELECT count(*) FROM tickets_ticket")
    complete = site.query("SELECT count(*) FROM tickets_ticket WHERE status = 'draft'")
    assert tickets == complete == traffic.reports, f"{traffic.reports} reports: {tickets=}, {complete=}"
