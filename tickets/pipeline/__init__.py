"""Intake on the database: load the state, let `tickets.intake.rules` decide, apply the actions."""
