"""The built-in reader: what Chinese and English messages say, by vocabulary and grammar alone."""

from tickets.intake.reader.builtin import BuiltinReader, Reader
from tickets.intake.reader.privacy import redact
from tickets.intake.reader.site import PRESETS, PlaceNames, SiteWord, SiteWords

__all__ = [
    "PRESETS",
    "BuiltinReader",
    "PlaceNames",
    "Reader",
    "SiteWord",
    "SiteWords",
    "redact",
]
