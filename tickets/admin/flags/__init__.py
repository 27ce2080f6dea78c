"""Needs a look: the messages that the desk is unsure about."""
