from . import accounts, bots, conversations, members, messages, replies, tokens

__all__ = ["accounts", "bots", "conversations", "members", "messages", "replies", "tokens"]
