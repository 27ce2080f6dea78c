from . import accounts, bots, conversations, energy, members, messages, replies, tokens

__all__ = ["accounts", "bots", "conversations", "energy", "members", "messages", "replies", "tokens"]
