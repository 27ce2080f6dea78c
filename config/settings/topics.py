"""Settings and plug-ins of the bot's chat and the `topics` app."""

# Subclasses of topics.base.App, in the order in which /help lists them.
CHAT_APPS = [
    "tickets.chat.app.Tickets",
    "topics.builtin.Ask",
    "topics.builtin.Time",
    "topics.builtin.Help",
    "topics.builtin.Mute",
    "topics.builtin.Unmute",
]

# How many earlier messages and replies the agent reads.
CHAT_HISTORY_LENGTH = 50
