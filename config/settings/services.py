"""The database, the broker and the channel layer: embedded unless the environment names others."""

from typing import Any

from .environment import SQLITE_FILE, env

DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")
EMBEDDED = not REDIS_URL  # `serve` runs the tasks itself

database: dict[str, Any]
if DATABASE_URL:
    database = env.db_url_config(DATABASE_URL)
    database["CONN_HEALTH_CHECKS"] = True
    database["OPTIONS"] = {
        "connect_timeout": 5,
        # A process that freezes inside a transaction loses its locks, as it loses its leases.
        "options": "-c idle_in_transaction_session_timeout=15s",
        "pool": {
            "min_size": 2,
            "max_size": env.int("GROUPDESK_DB_POOL_SIZE", 16),
            "timeout": 10,
            # Longer, and its pauses would double until they outlast the outage by minutes.
            "reconnect_timeout": 1,
        },
        **database.get("OPTIONS", {}),
    }
else:
    database = {
        "ENGINE": "config.sqlite",
        "NAME": SQLITE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "timeout": 20,
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }
    # Celery would otherwise reopen the file for every task.
    CELERY_DB_REUSE_MAX = 100_000
DATABASES = {"default": database}

if EMBEDDED:
    CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "config.serving.broker:Transport"
    CELERY_WORKER_TIMER_PRECISION = 0.05  # seconds that a call with a countdown may come late
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}], "prefix": "groupdesk"},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 2,
        # With it, a worker that loses Redis dies trying to hand back the calls that it holds.
        "ack_emulation": False,
    }

# A task is only a wake-up call, so none is retried, stored or held back.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in ("default", "network", "models")}
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "config.celery:Scheduler"

# Threads of one worker process that may drain each queue's lanes at once.
LANE_THREADS = {
    "default": 4 if DATABASE_URL else 2,
    "network": 32,
    "orders": 16,
    "downloads": 32,
    "late_photos": 8,
    "long_texts": 1,  # reading holds the interpreter, so more would only slow the others
    "models": env.int("GROUPDESK_MODEL_THREADS", 200),
    "voice": 8,
}
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = sum(LANE_THREADS.values()) + 96  # for other tasks, and those that stand by

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
