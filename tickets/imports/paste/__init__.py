"""The paste box: staff carry messages in from groups that no bot can join, and the replies back."""
