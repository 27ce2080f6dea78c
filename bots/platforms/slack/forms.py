"""A workflow posts a form as a bot, with each question in bold above its answer."""

import re

from bots.platforms.payloads import Payload

_SUBMITTER = re.compile(
    r"(?:\b(?:(?:\w+ed |sent )?by|from|reporter|requester|submitter|name)|来自|"
    r"(?:提交|报修|报告|申请)[人者])\W{0,5}<@(\w+)[^<>]*>"
    r"|<@(\w+)[^<>]*>\W{0,3}(?:has |just )?(?:submitted|reported|filled|提交|报修|填写)",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"^\*([^*\n]{1,200})\*(?:[:：] ?|(?<=[:：?？]\*) ?|\n)\n?(?:&gt; ?)?([^*\n].*)", re.MULTILINE
)
_HEADING = re.compile(
    r"^(?:[\W_]|an? |new|repair|maintenance|service|support|request|submission|form|报修单?|新的?|了)*$",
    re.IGNORECASE,
)
_PLAIN_LABEL = re.compile(
    r"(?:what|where|which|describe).*|problem|issue|description|details|location"
    r"|(?:问题|故障)?(?:描述|详情)|问题|位置|地点|地址",
    re.IGNORECASE,
)
_YES = re.compile(r"yes|是的?|有|对", re.IGNORECASE)
_NO = re.compile(r"no|none|否|无|没有|不是", re.IGNORECASE)
_ABOUT_HARM = re.compile(
    r"gas|fire|smoke|smell|flood|leak|danger|emergenc|urgent|trap|hurt|[燃煤]气|火|烟|漏|危|急|困|伤"
)


def is_from_workflow(message: Payload) -> bool:
    profile = message["bot_profile"]
    is_named_so = "workflow" in f"{profile['name'].text} {message['username'].text}".lower()
    return bool(message["bot_id"] and (message["workflow_id"] or profile["is_workflow_bot"] or is_named_so))


def submitter_in(mrkdwn: str) -> str:
    """Only a text that says so tells: others may be named in it to be told."""
    return (found[1] or found[2]) if (found := _SUBMITTER.search(mrkdwn)) else ""


def answers_in(mrkdwn: str) -> str:
    """Without its heading, and the questions that their answers do not need."""
    lines = _FIELD.sub(_answer, _SUBMITTER.sub("", mrkdwn, count=1)).splitlines()
    return "\n".join(line for line in lines if not _HEADING.match(line))


def _answer(field: re.Match[str]) -> str:
    label, words = field[1].strip(" :："), field[2].strip()
    if _NO.fullmatch(words) and _ABOUT_HARM.search(label.lower()):  # the question alone would raise an alarm
        return ""
    if _YES.fullmatch(words):
        return label.rstrip("?？")
    return words if _PLAIN_LABEL.fullmatch(label) else f"{label} {words}"
