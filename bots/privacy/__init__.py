"""Forgetting: one person on request, and everybody after a while. See docs/operators/privacy.md."""
