"""The name in a cell, less what a spreadsheet did to it. What cannot be undone for certain is refused."""

import re
import unicodedata
from datetime import date, time, timedelta
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tickets.intake.reader import redact
from tickets.models.places import NAME_LENGTH

LONGEST_ADDRESS = 200  # each of its parts is checked once it has been taken apart
MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
DATE = re.compile(
    rf"(?:(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.](?:\d\d){{1,2}})(?:[ T].*)?"
    r"|\d+[年月]\d+[月日].*|\d+:\d\d.*"
    rf"|\d\d?[-. ]+{MONTH}(?:[- ]\d+)?|{MONTH}[- ]\d+"
    r"|4[4-9]\d{3}",  # a date of these years, once its cell is formatted as text
    re.I,
)
MANGLED = re.compile(
    r"\d(?:[.,]\d+)?e[+-]\d+|\d\.\d{3}|-?inf(?:inity)?|#{2,}|#[a-z/0]+[!?]|.*(?:\?\?|\ufffd).*|\?.*|.*\?",
    re.I,
)
# It is read only with every digit there: 1.00E+02 was flat 1E2.
EXPONENT = re.compile(r"(\d)(?:\.(\d*[1-9]|0))?e\+(\d\d)", re.I)
FORCED_TEXT = re.compile(r'^="(.*)"$|^\'')
WHOLE_NUMBER = re.compile(r"(\d{1,2})[, '](\d{3})(?:\.0+)?|(\d+)[.,]0{1,2}")


@lru_cache(maxsize=4096, typed=True)  # a list repeats its buildings and numbers
def text_of(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = unicodedata.normalize("NFKC", str(cell))
    if not text.isprintable():
        text = "".join(each for each in text if each.isprintable() or each.isspace())
    return re.sub("[–—−]", "-", FORCED_TEXT.sub(r"\1", " ".join(text.split())))


@lru_cache(maxsize=4096, typed=True)
def name_in(cell: object) -> str:
    text = text_of(cell)
    if isinstance(cell, date | time | timedelta) or DATE.fullmatch(text):
        raise ValidationError(
            _(
                "It looks like a date, which is what Excel makes of a number such as 3-12. "
                "Format the column as Text and type it again, with a word such as “Flat” if it is right."
            )
        )
    if (power := EXPONENT.fullmatch(text)) and len(power[2] or "") == int(power[3]):
        return power[1] + (power[2] or "")
    if (isinstance(cell, float) and not cell.is_integer()) or MANGLED.fullmatch(text):
        raise ValidationError(
            _("The spreadsheet may have changed it. Format the column as Text and type it again.")
        )
    if number := WHOLE_NUMBER.fullmatch(text):
        return "".join(filter(None, number.groups()))
    return checked(text) if len(text) > LONGEST_ADDRESS else text


def checked(name: str) -> str:
    if len(name) > NAME_LENGTH:
        raise ValidationError(_("A name has at most %(count)d characters.") % {"count": NAME_LENGTH})
    if len(name) > 6 and redact(name) != name:
        raise ValidationError(_("It seems to hold a phone number. Move that to a column of its own."))
    return name
