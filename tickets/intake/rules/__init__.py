"""The rules of intake, as pure functions from a state, a reading and its link to actions."""

from tickets.intake.rules.decisions import decide, decide_alarm
from tickets.intake.rules.expiry import expire

__all__ = ["decide", "decide_alarm", "expire"]
