"""Settings and plug-ins of the `topics` app."""
