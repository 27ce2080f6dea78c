"""Settings and plug-ins of the `tickets` app."""

from .environment import env

# Subclasses of tickets.orders.base.Target, by kind.
ORDER_TARGETS = {
    "webhook": "tickets.orders.webhook.Webhook",
    "chat": "tickets.orders.chat.Chat",
    "email": "tickets.orders.email.Email",
}

# How long a target has to answer, and how long the photo links in an order work.
ORDER_SECONDS = env.float("GROUPDESK_ORDER_SECONDS", 15)
ORDER_PHOTO_DAYS = env.float("GROUPDESK_ORDER_PHOTO_DAYS", 14)

# The same trouble with the system is told once in this time.
SYSTEM_ALERT_PAUSE_MINUTES = 30

# For email targets that name no server or sender of their own.
EMAIL_URL = env.str("EMAIL_URL", "")
EMAIL_FROM = env.str("EMAIL_FROM", "")
