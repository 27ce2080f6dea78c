"""Chats and lists that staff bring in: pasted messages, exported chats and building lists."""
