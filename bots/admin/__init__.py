from . import accounts, bots, conversations, energy, members, messages, posters, replies, tokens

__all__ = [
    "accounts",
    "bots",
    "conversations",
    "energy",
    "members",
    "messages",
    "posters",
    "replies",
    "tokens",
]
