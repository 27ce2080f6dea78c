"""Settings and plug-ins of the `tickets` app."""
