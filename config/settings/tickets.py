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

# A flag that nobody handles expires. A possible danger, and somebody who waits for a person, alert instead.
FLAG_DAYS = env.float("GROUPDESK_FLAG_DAYS", 7)
FLAG_DANGER_MINUTES = env.float("GROUPDESK_FLAG_DANGER_MINUTES", 2)
FLAG_DIRECT_MINUTES = env.float("GROUPDESK_FLAG_DIRECT_MINUTES", 30)  # of working time

# So many emergencies of one conversation in ten minutes alert and order singly. The rest share one alert.
EMERGENCY_RATE = env.int("GROUPDESK_EMERGENCY_RATE", 10)

# The same trouble with the system is told once in this time.
SYSTEM_ALERT_PAUSE_MINUTES = 30

# For email targets that name no server or sender of their own.
EMAIL_URL = env.str("EMAIL_URL", "")
EMAIL_FROM = env.str("EMAIL_FROM", "")
