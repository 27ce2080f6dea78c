"""Forgetting: one person on request, and everybody after a while. See docs/privacy.md."""
