"""Orders and alerts on their way out, and one module for each kind of target."""
