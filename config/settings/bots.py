"""Settings and plug-ins of the `bots` app."""
