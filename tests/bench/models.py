"""Two hundred model calls wait at once on one worker, and meanwhile reports and emergencies come in."""

import threading
from contextlib import contextmanager
from statistics import median

from tests.bench.figures import Figure, ratio
from tests.bench.load import Sender
from tests.bench.sites import chat_bot, running_site
from tests.bench.traffic import Traffic
from tests.fakes.model import FakeModel

CALLS = 200
PROBES, PROBES_A_SECOND = 40, 8
POSTGRES_DEFAULT = 100  # max_connections
CONNECTIONS = (
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)


def measure(mode, options):
    with FakeModel() as model, running_site(mode, **chat_bot(model, platform="api")) as site:
        model.default = ["The office opens at nine."]
        sender, traffic = Sender(site), Traffic()
        sender.at_full_speed(traffic.mixed(100))
        site.wait_until_handled()
        before = _probe(sender, traffic)
        question = {"bot": "chat", "sender": "amy", "text": "When does the office open?", "mentioned": True}
        with _counting_connections(site) as connections:
            with model.held():
                sender.at_full_speed([{**question, "conversation": f"c{number}"} for number in range(CALLS)])
                model.wait_for(CALLS, timeout=100)
                during = _probe(sender, traffic)
                in_flight = CALLS - site.query("SELECT count(*) FROM agents_run WHERE exit <> 'running'")
                memory = site.mebibytes()
            site.wait_until_handled()
        answered = site.query("SELECT count(*) FROM bots_reply WHERE run_id IS NOT NULL")

    yield Figure("Model calls in flight on one worker", in_flight, at_least=CALLS, note=f"{memory:.0f} MiB")
    yield Figure("Of those, answered", answered, at_least=CALLS)
    if connections:
        yield Figure("Peak connections to PostgreSQL", max(connections), at_most=POSTGRES_DEFAULT)
    for what in before:
        yield ratio(f"Handling {what} meanwhile, against before", during[what], before[what], "ms")


def _probe(sender, traffic):
    """The median ms from sending to the result."""
    kinds = {"a report": traffic.reports_only(PROBES), "an emergency": traffic.emergencies(PROBES)}
    return {
        what: median(sender.at_rate(messages, a_second=PROBES_A_SECOND, wait=60))
        for what, messages in kinds.items()
    }


@contextmanager
def _counting_connections(site):
    """SQLite has no limit on them."""
    counts, done = [], threading.Event()

    def watch():
        while site.database_url and not done.wait(0.1):
            counts.append(site.query(CONNECTIONS))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield counts
    finally:
        done.set()
        watcher.join()
