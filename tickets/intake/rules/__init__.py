"""The rules of intake, as pure functions from a state and a reading to actions."""

from tickets.intake.rules.deciding import decide, decide_alarm
from tickets.intake.rules.expiry import expire

__all__ = ["decide", "decide_alarm", "expire"]
