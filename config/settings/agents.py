"""Settings and plug-ins of the `agents` app."""
