"""Tickets from inside a chat: commands for staff, and apps and tools for residents."""
