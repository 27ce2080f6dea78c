"""Settings and plug-ins of the bot's chat and the `topics` app."""

# Subclasses of topics.base.App, in the order in which /help lists them.
CHAT_APPS = [
    "tickets.chat.app.Tickets",
    "topics.builtin.Ask",
    "topics.builtin.Time",
    "topics.builtin.Help",
    "topics.builtin.Mute",
    "topics.builtin.Unmute",
    "tickets.staff.commands.Approve",
    "tickets.staff.commands.Take",
    "tickets.staff.commands.Done",
    "tickets.staff.commands.Reject",
    "tickets.staff.commands.FalseAlarm",
]

# How many earlier messages and replies the agent reads.
CHAT_HISTORY_LENGTH = 50
