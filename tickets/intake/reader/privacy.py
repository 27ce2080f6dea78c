"""Phone numbers and door codes, which no description or reply repeats."""

import re

PHONE = re.compile(
    r"(?<![\d\-#])(?:"
    r"(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}"
    r"|(?:\+\d{1,3}[ -]?|0)\d{2,4}[ -]?\d{3,4}[ -]?\d{3,4}"
    r"|(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}"
    r"|[2-9]\d\d-\d{4}|\+?\d{8,15}"
    r")(?!\d)"
)
LABELLED = re.compile(
    r"(?P<label>密[码碼]|[门門]禁[码碼]|[开開][门門锁鎖][码碼]|口令|[电電][话話]|手[机機][号號]?|分[机機]"
    r"|\b(?:pass(?:code|word)|pin|combo|combination|lock ?box|key ?safe|phone|tel|mobile|cell|ext"
    r"|(?<!error )(?<!fault )code)(?![a-z]))"
    r"(?P<link>(?:[ :：=#.是为為号號码碼]|is|'s|number|(?:for|to) (?:the|my|our) [a-z]{2,12}){0,8})"
    r"[a-z#*]{0,12}\d(?:[ -]?\d){2,14}[a-z\d#*]{0,12}",
    re.IGNORECASE,
)
HIDDEN = "***"


def redact(text: str) -> str:
    return PHONE.sub(HIDDEN, LABELLED.sub(rf"\g<label>\g<link>{HIDDEN}", text))
