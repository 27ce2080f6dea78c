"""Phone numbers and ways to get in, which no description or reply repeats. A ticket keeps them apart."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class DetailKind(StrEnum):
    NAME = "name"
    PHONE = "phone"
    ACCESS = "access"
    TIMES = "times"


HIDDEN = "***"
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "—–‑’　\xa0碼門鎖電話機號鑰開", "---'  码门锁电话机号钥开"
)
SPOKEN = re.compile(r"[零〇幺一二三四五六七八九]{3,}")
DIGITS = str.maketrans("零〇幺一二三四五六七八九", "001123456789")

PHONE = re.compile(
    r"(?<!\d)(?:\+?86[ -]?)?1[3-9]\d(?:[ .-]{0,2}\d){8}(?!\d)|(?<![\d\-#])(?:"
    r"\+[2-9](?:[ ().-]{0,2}\d){8,12}(?!-\d|[号栋楼a-zA-Z])"
    r"|(?:\(0\d{1,4}\)|0\d{2,4})[ -]?\d{3,4}[ -]?\d{3,4}|0\d(?:[ .]\d\d){4}"
    r"|(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\+?\d{8,15}"
    r")(?!\d)(?:转\d{1,5})?"
)

_IS = r"(?:[\s:=,\-\"'“「【(是为]|号码?|就|改成|改|换成|了|按|输入?|'s|\b(?:is|are|now|number)\b){0,8}"
_NO_ADDRESS = r"(?![\d室号楼栋幢房户位次元]|#[楼栋]|-\d|[:.]\d)"
_SPELT = r"(?:\b(?:oh|zero|one|two|three|four|five|six|seven|eight|nine)\b[ ,-]{0,2}){3,8}\b"
_CODE = (
    r"(?P<secret>(?<![a-z\d])(?!\d\d?-\d{3})[#*]?[a-z]{0,12}"
    r"(?:\d{3} \d{3}|\d{3,12}|\d\d(?:[ -]\d\d){1,3}|\d(?:[ -]\d){2,7})"
    rf"(?:(?: and | or |[和或/])\d{{4,8}})?[a-z\d#*]{{0,12}}{_NO_ADDRESS}|{_SPELT})"
)
_NOT_A_DOORS = "".join(
    f"(?<!{word} )" for word in ["error", "fault", "showing", "shows", "flashing", "boiler", "post", "zip"]
)
_CODE_WORD = (
    r"(?:密码(?!锁)|(?:门禁?|开门|锁)码|口令"
    rf"|{_NOT_A_DOORS}\b(?:pass(?:code|word)|pin|combo|combination|(?:door|key)?codes?)(?![a-z]))"
)
_LOCK = r"(?:门禁|密码锁|门锁|钥匙[盒箱]|\b(?:lock ?box|key ?(?:safe|box|pad)))"
# Between "code" and its digits, these show that the digits are an address: "密码忘了，我是1203".
_ASIDE = (
    r"(?:(?!坏|没|不|忘|错|住|[我家这]是|这里|房号|not\b|n't|\b(?:flat|room|apt|unit|my|we|i)\b)"
    r"[^\d,。.;!?\n*]){0,30}?"
)
_WHAT = r"(?:[一-鿿]{1,3}|\b(?:door|gate|alarm|entry|access|garage|lock|wi-?fi) )?"
_HIDING_PLACE = (
    r"[地脚门]垫|地毯|花盆|鞋[柜架盒]|消[防火]栓|[电水]表箱|[奶信]箱|门框"
    r"|(?:door)?mat\b|pot\b|brick|bin\b|stone|rock"
)

# In this order, each in what those before it have left. The whole match is kept, and its `secret` hidden.
RULES = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in [
        (DetailKind.ACCESS, rf"{_WHAT}{_CODE_WORD}{_IS}{_CODE}"),
        (DetailKind.PHONE, rf"(?P<secret>{PHONE.pattern})"),
        (DetailKind.ACCESS, rf"{_WHAT}{_CODE_WORD}{_ASIDE}(?:[是为成:]|\b(?:is|be|to)\b){_IS}{_CODE}"),
        (DetailKind.ACCESS, rf"{_WHAT}{_LOCK}{_IS}{_CODE}(?= ?(?:$|[^\w ]))"),
        (DetailKind.ACCESS, rf"{_CODE} ?(?:就?是|is |'s ){_ASIDE}{_CODE_WORD}(?= ?(?:$|[^\w ]))"),
        (
            DetailKind.ACCESS,
            rf"(?:[一-鿿]{{1,5}}|(?:\b[a-z]{{2,12}} ){{1,2}})?"
            rf"(?<![\d-])(?P<secret>[#*]?\d{{4,8}}#){_NO_ADDRESS}",
        ),
        (
            DetailKind.ACCESS,
            r"(?:钥匙就?[放藏压]?在|\bkeys?(?:'s| is| are| will be)? (?:under|in|behind) )"
            rf"(?P<secret>[^\d,。.;!?\n]{{0,16}}(?:{_HIDING_PLACE})(?:[底下里上后][面下边]?)?)",
        ),
        (DetailKind.PHONE, r"(?<=[a-z,.] )(?<!flat )(?<!unit )(?<!apt )(?P<secret>[2-9]\d\d-\d{4})(?![\w-])"),
        (DetailKind.PHONE, rf"(?:分机|\bext\b\.?){_IS}(?P<secret>\d{{3,6}}){_NO_ADDRESS}"),
        (
            DetailKind.PHONE,
            r"(?:电话|手机|座机|联系|打|\b(?:phone|tel|mobile|cell|whatsapp|number|call|ring|text|reach)\b)"
            rf"(?:我| me| us)?(?: on| at)?{_IS}"
            rf"(?P<secret>\d{{3,5}}[ .-]?\d{{3,5}}(?<=[\d .-]{{7}})){_NO_ADDRESS}",
        ),
        (
            DetailKind.PHONE,
            rf"(?:电话|手机|短号|\b(?:phone|tel|mobile|cell)\b){_IS}"
            rf"(?P<secret>\d{{4,6}}){_NO_ADDRESS}",
        ),
    ]
]
# Every rule needs one of these, so a text with none of them is spared the rules. A new rule may need more.
WORTH_A_LOOK = re.compile(
    r"\d(?:[ ().-]{0,2}\d){5}|\d#|[码锁]|口令|门禁|钥匙|分机|电话|手机|短号"
    r"|code|\b(?:pass|pin|comb|lock|key|ext|phone|tel|mobile|cell)",
    re.IGNORECASE,
)
LONGEST_GIVING = 200
MOST_BESIDE_A_NUMBER = 3  # letters: "王姐 138…"
OWN = re.compile(
    r"我|本人|联系|聯繫|[电電][话話]|手[机機]|密[码碼]|[门門][禁码锁]|[钥鑰]匙|输入|来之前|到了|\d#"
    r"|\b(?:my|our|me|i|call|ring|text|phone|tel|mobile|cell|number"
    r"|codes?|lock ?box|keys?|keysafe|keypad|pin)\b",
    re.IGNORECASE,
)
SURELY_OWN = re.compile(
    r"我的?(?:[电電][话話]|手[机機]|号)|(?:打给?|联系)我|我家.{0,3}密[码碼]"
    r"|\b(?:my|our) (?:number|phone|mobile|cell|(?:door |gate )?code)|\b(?:call|ring|text|reach) (?:me|us)\b",
    re.IGNORECASE,
)
SOMEBODY_ELSES = re.compile(
    r"物[业業]|[师師]傅的?[电電手]|[他她]|客服|保安|[热熱][线線]|[?？吗]|\b(?:their|his|her|office|plumber'?s?)\b",
    re.IGNORECASE,
)
OTHER_BUSINESS = re.compile(
    r"快[递遞]|外[卖賣]|出售|[转轉][让讓]|出租|有意|需要的|订单|单号"
    r"|\b(?:sale|selling|interested|tracking|order|wi-?fi)\b",
    re.IGNORECASE,
)


class Detail(NamedTuple):
    kind: DetailKind
    text: str
    start: int  # of what is hidden
    end: int


def masked(text: str) -> str:
    """With a star for each private character, so that everything else keeps its position."""
    for detail in _details(text):
        text = _starred(text, detail.start, detail.end)
    return text


def redact(text: str) -> str:
    return re.sub(r"\*{4,}", HIDDEN, masked(text))


def private_details(text: str) -> list[tuple[DetailKind, str]]:
    """All that `redact` hides. A code keeps the words that say what it opens."""
    return [(each.kind, each.text) for each in sorted(_details(text), key=lambda each: each.start)]


def without_details(text: str, details: Iterable[str]) -> str:
    """Hides the numbers in these details, however they are spaced. Others stay, such as the office's."""
    for detail in details:
        for number in re.findall(r"\d(?:[ ().-]{0,2}\d){3,}", _plain(detail)):
            digits = re.sub(r"\D", "", number)
            start = r"(?<![\d-])" if len(digits) < 8 else r"(?:\+?\d{1,4}[ -]?)?"  # or its dialling code
            text = re.sub(rf"{start}{'[ ().-]{0,2}'.join(digits[-10:])}(?![\d室]|-\d)", HIDDEN, text)
    return text


def gives_own_details(text: str) -> bool:
    """Whether a line that is part of no report gives its sender's own number or code."""
    if len(text) > LONGEST_GIVING or not private_details(text) or OTHER_BUSINESS.search(text):
        return False
    if SOMEBODY_ELSES.search(text):
        return bool(SURELY_OWN.search(text))
    return bool(OWN.search(text)) or sum(map(str.isalpha, masked(text))) <= MOST_BESIDE_A_NUMBER


@lru_cache(maxsize=256)  # reading, describing and keeping a message's details each ask about the same text
def _details(text: str) -> tuple[Detail, ...]:
    left = plain = _plain(text)
    details = []
    for kind, rule in RULES if WORTH_A_LOOK.search(plain) else ():
        for found in rule.finditer(left):
            start, end = found.span("secret")
            is_number = kind is DetailKind.PHONE and not found[0].lower().startswith(("分机", "ext"))
            kept = plain[start:end] if is_number else text[found.start() : found.end()]
            details.append(Detail(kind, kept, start, end))
            left = _starred(left, start, end)
    return tuple(details)


def _plain(text: str) -> str:
    """Character for character: 幺三八 and １３８ are 138."""
    return SPOKEN.sub(lambda run: run[0].translate(DIGITS), text.translate(NARROW))


def _starred(text: str, start: int, end: int) -> str:
    return text[:start] + "*" * (end - start) + text[end:]
