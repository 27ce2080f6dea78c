"""Which matter a message is about, and how surely: the step between reading and deciding."""

from tickets.intake.linking.linker import Linker, is_plainly_idle

__all__ = ["Linker", "is_plainly_idle"]
