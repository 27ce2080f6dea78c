"""Importing this package registers its model admins."""

# ruff: noqa: F401
from . import accounts, bots, conversations, energy, members, messages, posters, replies, sign_in, tokens
