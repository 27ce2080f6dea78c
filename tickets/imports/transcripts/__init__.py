"""Chats as other programs write them down. One module reads one format; none touches the database."""
