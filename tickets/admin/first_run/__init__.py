"""The guide that takes an empty install to its first live group."""
