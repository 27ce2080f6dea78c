"""A site's buildings, flats and shared places, in memory. Looking one up needs no database."""

from tickets.intake.register.entries import Entry
from tickets.intake.register.names import is_code, key_of
from tickets.intake.register.resolver import Register

__all__ = ["Entry", "Register", "is_code", "key_of"]
