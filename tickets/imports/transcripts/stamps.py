"""A date and a time as phones and spreadsheets write them, before it is known which number is the day."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone

from common.text import folded

# A part of the day is named by the first of its twelve hours: "1:00 at night" is 01:00, and 11:00 is 23:00.
PERIODS = {
    0: "am|上午|早上|早晨|清晨|凌晨|午前|오전|ص|πμ|öö|sa|pg|vorm|fm|dop|de|дп|morgens|vormittags|"
    "inthemorning|damanhã|damadrugada|delamañana|delamadrugada",
    10: "中午|mittags|noon|meiodia|delmediodía",
    12: "pm|下午|傍晚|午後|오후|م|μμ|ös|ch|ptg|nachm|em|odp|du|пп|nachmittags|abends|"
    "intheafternoon|intheevening|datarde|delatarde",
    17: "晚上|夜里|夜裡|半夜|午夜|nachts|atnight|midnight|danoite|delanoche",
}
FIRST_HOUR = {word: hour for hour, words in PERIODS.items() for word in words.split("|")}
FILLER = re.compile(
    r"\b(?:at|à|às|um|klo?|om|uhr|[hгчрน]|a las|"
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b"
    r"|(?:星期|[周週])[一二三四五六日天]|^\s*t\s*$"
)
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th)?"
YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
SPELLED = [
    re.compile(rf"{DAY}\.?[ -]{MONTH}(?:,?[ -]{YEAR})?(?![a-z.]| \d\d?(?:,|$))"),
    re.compile(rf"{MONTH} {DAY}(?![\d:])(?:,? {YEAR})?"),
]
COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)[t ]?(\d\d):?(\d\d):?(\d\d)?")

DATE = r"(?P<a>\d{1,4}) ?[-/.年년] ?(?P<b>\d\d?)(?: ?[-/.月월] ?(?P<c>\d{4}|\d\d?))?(?![\d:])[.日일]?"
YEARLESS = r"(?P<m>\d\d?)月(?P<d>\d\d?)[日号]"
TIME = (
    r"(?P<before>\D*)(?P<hour>\d\d?)(?:[:.时時点]| ?h ?)(?P<minute>\d\d)"
    r"(?:[:.分](?P<second>\d\d)(?:[.,]\d+)?秒?|分)?(?P<after>\D*?)"
)
OFFSET = r"(?: ?(?P<utc>z|utc|gmt)?(?: ?(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)"
SHAPES = [
    re.compile(rf"(?P<lead>\D*)(?:{YEARLESS}|{DATE}){TIME}{OFFSET}"),
    re.compile(rf"{TIME}(?:{YEARLESS}|{DATE})"),
]
UNIX_TIME = re.compile(r"(\d{9,10})(?:\.\d+|\d{3}|\d{6})?")
SPREADSHEET_DAYS = re.compile(r"[3-6]\d{4}[.,]\d+")
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
LONGEST = 60


@dataclass(frozen=True, slots=True)
class Stamp:
    date: tuple[str, ...]  # its numbers in the order written: three, or two where the year is left out
    time: time  # aware only if the text names its offset

    @classmethod
    def of(cls, moment: datetime) -> "Stamp":
        return cls((f"{moment.year:04}", str(moment.month), str(moment.day)), moment.timetz())


def read_stamp(text: str) -> Stamp | None:
    """None unless the whole text is a date with a time. An unknown word might mean "p.m.", so gives None."""
    if len(text) > LONGEST:
        return None
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = " ".join(folded(visible).split())
    if found := UNIX_TIME.fullmatch(text):
        return Stamp.of(datetime.fromtimestamp(int(found[1]), UTC))
    if SPREADSHEET_DAYS.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 24 * 3600)
        return Stamp.of((SPREADSHEET_EPOCH + timedelta(seconds=seconds)).replace(tzinfo=None))
    text = COMPACT.sub(lambda found: "{}-{}-{} {}:{}:{}".format(*found.groups("00")), text)
    for spelled in SPELLED:
        text = spelled.sub(_in_numbers, text)
    found = SHAPES[0].fullmatch(text) or SHAPES[1].fullmatch(text)
    try:
        return _stamp(found.groupdict("")) if found else None
    except ValueError:
        return None


def _in_numbers(found: re.Match[str]) -> str:
    year, month, day = found["year"], MONTHS.index(found["month"]) + 1, found["day"]
    return f"{year.rjust(3, '0').rjust(4, '2')}-{month}-{day}" if year else f"{month}月{day}日"


def _stamp(parts: dict[str, str]) -> Stamp:
    words = (FILLER.sub("", parts.get(name, "")) for name in ("lead", "before", "after"))
    period = "".join(filter(str.isalpha, "".join(words)))
    hour = _hour(int(parts["hour"]), period)
    # "3月7日" says which is the month; an empty year in front records that.
    date = ("", parts["m"], parts["d"]) if parts["m"] else tuple(filter(None, map(parts.get, "abc")))
    return Stamp(date, time(hour, int(parts["minute"]), int(parts["second"] or 0), tzinfo=_offset(parts)))


def _hour(written: int, period: str) -> int:
    if period and period not in FIRST_HOUR:
        raise ValueError(period)
    if not period or written > 12:
        return written
    first = FIRST_HOUR[period]
    return (first + (written - first) % 12) % 24


def _offset(parts: dict[str, str]) -> timezone | None:
    if not parts.get("sign"):
        return UTC if parts.get("utc") else None
    offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
    return timezone(-offset if parts["sign"] == "-" else offset)
