"""Tries each part that a site depends on, and says how to mend the ones that fail."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.client import ModelError, check_provider
from agents.models import McpServer, Provider
from bots.lanes.leases import lane_key
from bots.lanes.wakeups import wake
from bots.models import Bot, Lane, Message, Queue, Reply
from bots.models.deliveries import GIVEN_UP
from bots.platforms.base import platform_of
from bots.platforms.health import State, health_of
from common.deadlines import Deadline
from config.backup.versions import data_version, is_behind, unknown_migrations
from config.broker import load_broker
from config.secret_key import how_to_mend, key_trouble
from tickets.admin.setup_warnings import setup_warnings

SECONDS = 5


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warn"
    FAILED = "FAIL"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    part: str
    what: str
    mend: str = ""


_ok = partial(Finding, Verdict.OK)
_warning = partial(Finding, Verdict.WARNING)
_failed = partial(Finding, Verdict.FAILED)


def examine(*, patience: float) -> Iterator[Finding]:
    """`patience` is how many seconds the workers get to answer."""
    yield (database := _database())
    yield _storage()
    yield (broker := _broker())
    if database.verdict is Verdict.FAILED:
        return
    yield (key := _secret_key())
    if key.verdict is Verdict.FAILED:
        return
    if broker.verdict is Verdict.OK:
        yield from _workers(patience)
    yield from map(_provider, Provider.objects.all())
    yield from map(_mcp_server, McpServer.objects.filter(enabled=True))
    yield from map(_platform, Bot.objects.filter(enabled=True).select_related("connection"))
    yield from _left_to_people()


def _database() -> Finding:
    part = _("Database")
    try:
        if connection.vendor == "postgresql":  # the pool would hide the reason behind its own timeout
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        loader = MigrationLoader(connection)
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        mend = _("Start the database server, and check the address, user and password in DATABASE_URL.")
        return _failed(part, str(error).partition("\n")[0], mend)
    if unknown_migrations(loader, data_version(loader)):
        mend = _("Install the newer version again, or restore a backup from before the upgrade.")
        return _failed(part, _("It is newer than this groupdesk."), mend)
    if is_behind(loader):
        return _failed(part, _("Its tables are not up to date."), _("Run `groupdesk migrate`."))
    return _ok(part, connection.display_name)


def _secret_key() -> Finding:
    if trouble := key_trouble():
        return _failed(_("Secret key"), trouble, how_to_mend())
    return _ok(_("Secret key"), _("It opens every stored secret."))


def _storage() -> Finding:
    try:
        default_storage.delete(default_storage.save("doctor", ContentFile(b"ok")))
    except Exception as error:  # any storage's own
        mend = _("Free some space, and let this user write to %s.") % settings.MEDIA_ROOT
        return _failed(_("Photos"), str(error), mend)
    return _ok(_("Photos"), str(settings.MEDIA_ROOT))


def _broker() -> Finding:
    if settings.EMBEDDED:
        return _ok(_("Broker"), _("inside `groupdesk serve`"))
    try:
        load_broker()
    except CommandError as error:
        return _failed(_("Broker"), str(error))
    import redis

    timeouts = {"socket_connect_timeout": SECONDS, "socket_timeout": SECONDS}
    try:
        with redis.from_url(settings.REDIS_URL, **timeouts) as client:
            client.ping()
    except redis.RedisError as error:
        mend = _("Start Redis, and check REDIS_URL. Messages are kept meanwhile, but not answered.")
        return _failed(_("Broker"), str(error), mend)
    return _ok(_("Broker"), "Redis")


def _workers(patience: float) -> Iterator[Finding]:
    """Embedded, this process cannot call the workers, so only the beat's sweep can."""
    start = _("Start `groupdesk %s`, with the same environment.")
    if idle := _unserved(list(Queue), patience, call=not settings.EMBEDDED):
        what = _("Nobody takes work from these queues: %s.") % ", ".join(idle)
        yield _failed(_("Workers"), what, start % ("serve" if settings.EMBEDDED else "worker"))
        return
    yield _ok(_("Workers"), ", ".join(Queue))
    if not settings.EMBEDDED and _unserved([Queue.DEFAULT], patience, call=False):
        yield _failed(_("Timer"), _("Nothing is retried, expired or deleted on time."), start % "beat")
    else:
        yield _ok(_("Timer"), _("running"))


def _unserved(queues: list[Queue], patience: float, *, call: bool) -> list[str]:
    """Put an empty lane on each queue. A worker that takes it finds nothing to do, and deletes it."""
    nobody = -secrets.randbelow(10**9) - len(queues)
    lanes = Lane.objects.bulk_create(
        Lane(key=lane_key("sender", nobody + number), queue=queue, due_at=timezone.now())
        for number, queue in enumerate(queues)
    )
    left, deadline = Lane.objects.filter(pk__in=[lane.pk for lane in lanes]), Deadline(patience)
    try:
        for queue in queues if call else ():
            wake(queue)
        while left.exists() and not deadline.passed:
            time.sleep(0.1)
        return sorted(left.values_list("queue", flat=True))
    finally:
        left.delete()


def _provider(provider: Provider) -> Finding:
    part = _("Provider %s") % provider
    try:
        checked = check_provider(provider)
    except ModelError as error:
        mend = _(
            "Check its address, model and API key in the admin. The built-in reader takes reports meanwhile."
        )
        return _failed(part, str(error), mend)
    if checked.doubts:
        return _warning(part, " ".join(checked.doubts))
    return _ok(part, f"{provider.model} ({', '.join(checked.passed)})")


def _mcp_server(server: McpServer) -> Finding:
    from agents.mcp_connections import McpFailure, check_server

    part = _("MCP server %s") % server
    try:
        return _ok(part, ", ".join(check_server(server)))
    except McpFailure as error:
        return _failed(part, str(error), _("Check its address or command, or switch it off."))


def _platform(bot: Bot) -> Finding:
    part, platform, health = _("Bot %s") % bot.slug, platform_of(bot), health_of(bot)
    what = f"{platform.label}: {health.state.label}"
    if health.state == State.INCOMPLETE:
        missing = ", ".join(str(each.label) for each in platform.missing_credentials)
        return _failed(part, what, _("Enter these on the bot's page: %s.") % missing)
    if health.state == State.DOWN:
        if platform.dials:
            mend = _("Check its credentials, and that `groupdesk %s` runs and can reach the platform.")
            mend %= "serve" if settings.EMBEDDED else "connect"
        else:
            mend = _("Have the platform connect to %s on this site, with the same token.")
            mend %= platform.inbound_path
        return _failed(part, f"{what} {health.error}".strip(), mend)
    if health.state == State.READY:
        if platform.inbound_path and not settings.PUBLIC_URL_IS_GIVEN:
            return _warning(part, what, _("Set GROUPDESK_URL to an address that the platform can call."))
        if health.error_at and not bot.conversations.filter(last_message_at__gt=health.error_at).exists():
            mend = _("Compare the credentials on the bot's page with the platform's.")
            return _warning(part, health.error, mend)
    return _ok(part, what)


def _left_to_people() -> Iterator[Finding]:
    part, admin = _("Desk"), f"{settings.PUBLIC_URL}/admin/"
    if not User.objects.filter(is_superuser=True, is_active=True).exists():
        yield _warning(part, _("It has no owner."), _("Run `groupdesk createsuperuser`."))
    if not Bot.objects.exists():
        yield _warning(part, _("It has no bot."), f"{admin}first-run/")
    for warning in setup_warnings():
        yield _warning(part, warning.text, settings.PUBLIC_URL + warning.url)
    if parked := Message.objects.filter(state=Message.State.PARKED).count():
        what = _("Messages that could not be handled: %d.") % parked
        yield _warning(part, what, f"{admin}bots/message/?state__exact=parked")
    if undelivered := Reply.objects.filter(state__in=GIVEN_UP).count():
        what = _("Replies that were not delivered: %d.") % undelivered
        yield _warning(part, what, f"{admin}bots/reply/?delivery=undelivered")
