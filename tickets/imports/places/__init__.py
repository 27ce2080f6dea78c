"""Keeping a bot's location register: reading a file or a pattern, changing it, and loading it."""
