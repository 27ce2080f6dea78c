"""Each fault strikes and mends its cause, as an operator would. The rest is up to the site."""

import signal
import time
from contextlib import contextmanager

import redis

from tests.chaos.traffic import PATIENCE_SECONDS
from tests.fakes.model import Reply, fails
from tests.support.pipeline import eventually

WAITING_FOR_US = (
    "SELECT application_name FROM pg_stat_activity WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
)


def kill_server(stage, traffic):
    _kill(stage.site.server)
    stage.site.serve()


def terminate_server(stage, traffic):
    seconds = _terminate(stage.site.server)
    stage.site.serve()
    return seconds


def freeze_server(stage, traffic):
    with _frozen(stage.site.server):
        time.sleep(stage.lease + 1)


def kill_worker(stage, traffic):
    _kill(_take_a_worker(stage))
    stage.start_worker()


def terminate_worker(stage, traffic):
    seconds = _terminate(_take_a_worker(stage))
    stage.start_worker()
    return seconds


def freeze_worker(stage, traffic):
    """The other worker must do everything, this one's lanes too, before it wakes up and finds them gone."""
    stage.wait_for_workers()
    with _frozen(stage.random.choice(stage.workers)):
        time.sleep(stage.lease)
        traffic.wait_until_handled()


def freeze_worker_in_transaction(stage, traffic):
    """It is frozen while it waits for a conversation's lock, which it is then given."""
    with stage.postgres.connect() as database:
        stage.wait_for_workers()
        worker = eventually(lambda: _freeze_one_at_a_lock(stage, database))
    try:
        traffic.wait_until_handled()
    finally:
        worker.send_signal(signal.SIGCONT)


def kill_beat(stage, traffic):
    _kill(stage.beat)
    stage.beat = stage.site.start("beat")


def terminate_beat(stage, traffic):
    seconds = _terminate(stage.beat)
    stage.beat = stage.site.start("beat")
    return seconds


def restart_redis(stage, traffic):
    stage.redis.stop()
    time.sleep(stage.random.uniform(0.5, 3))
    stage.redis.start()


def empty_redis(stage, traffic):
    with redis.Redis.from_url(stage.redis.url) as client:
        for _ in range(50):
            client.flushall()
            time.sleep(0.02)


def restart_postgres(stage, traffic):
    stage.postgres.stop()
    stage.postgres.start()


def crash_postgres(stage, traffic):
    stage.postgres.crash()
    time.sleep(stage.random.uniform(1, 2 * stage.lease))
    stage.postgres.start()


def fail_model(stage, traffic):
    failures = [fails(500), fails(429), Reply(hang_up=True), Reply("nonsense {"), Reply("[]", delay=60)]
    asked = len(stage.model.requests)
    stage.model.script(*stage.random.sample(failures, 3))
    stage.model.wait_for(asked + 3, timeout=PATIENCE_SECONDS)


def fail_order_target(stage, traffic):
    stage.receiver.script += stage.random.sample([500, 503, "drop", "hang"], 4)
    eventually(lambda: not stage.receiver.script, seconds=PATIENCE_SECONDS)


ANYWHERE = [kill_server, terminate_server, fail_model, fail_order_target]
EMBEDDED = [*ANYWHERE, freeze_server]
SCALED_OUT = [
    *ANYWHERE,
    *(kill_worker, terminate_worker, freeze_worker, freeze_worker_in_transaction, kill_beat, terminate_beat),
    *(restart_redis, empty_redis, restart_postgres, crash_postgres),
]


def _take_a_worker(stage):
    stage.wait_for_workers()
    return stage.workers.pop(stage.random.randrange(len(stage.workers)))


def _kill(process):
    assert process.poll() is None, f"{process.args[-1]} had died by itself"
    process.kill()
    process.wait()


def _terminate(process):
    """The seconds that it took. One that is still starting has no handler yet, and no work."""
    assert process.poll() is None, f"{process.args[-1]} had died by itself"
    started = time.monotonic()
    process.terminate()
    assert process.wait(60) in (0, -signal.SIGTERM), f"SIGTERM ended it with {process.returncode}"
    return time.monotonic() - started


@contextmanager
def _frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def _freeze_one_at_a_lock(stage, database):
    with database.transaction():
        database.execute("SELECT id FROM bots_conversation FOR NO KEY UPDATE")
        time.sleep(0.4)
        names = {name for (name,) in database.execute(WAITING_FOR_US)}
        if worker := next((each for each in stage.workers if each.name in names), None):
            worker.send_signal(signal.SIGSTOP)
            return worker
    time.sleep(0.3)
    return None
