"""A broker that is away will come back, and work waits for it. One that cannot be loaded never will."""

from celery import current_app
from channels.exceptions import InvalidChannelLayerError
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.management import CommandError


def load_broker() -> None:
    """Calls nobody. The clients' own complaints about an address may quote its password."""
    if settings.EMBEDDED:
        return
    try:
        import redis

        redis.ConnectionPool.from_url(settings.REDIS_URL).make_connection()
        get_channel_layer()
        with current_app.connection_for_write() as broker:
            broker.create_transport()
            int(broker.virtual_host.strip("/") or 0)
    except (ImportError, InvalidChannelLayerError) as error:
        raise CommandError(
            f"The Redis client cannot be loaded: {error}. Install groupdesk again, with its dependencies."
        ) from None
    except (KeyError, TypeError, ValueError):
        raise CommandError(
            "REDIS_URL cannot be read. Write it as redis://:password@host:6379/0, or rediss:// for TLS,"
            " with any / ? # or @ in the password percent-encoded."
        ) from None
