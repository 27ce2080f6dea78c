"""Long connections: exactly one a bot, kept up, and watched."""
