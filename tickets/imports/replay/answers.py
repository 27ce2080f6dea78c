"""Which reports somebody in the chat answered. docs/operators/replay.md states the rules."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from datetime import datetime, timedelta

from tickets.imports.replay.results import Replayed
from tickets.imports.transcripts.lines import Line

PATIENCE = timedelta(hours=24)
SOON = timedelta(minutes=30)  # whatever staff write this soon after a report is taken to be about it
MOST_IN_MIND = 50

ACKNOWLEDGES = re.compile(
    r"收到|已经?(?:安排|通知|联系|登记|记录|上报|反馈|派|处理|修复)|师傅.{0,8}(?:过去|上门|到)|在路上|我去看看"
    r"|(?:马上|立即|尽快|稍后|这就|正在|会)(?:安排|处理|过[去来]|派|联系|核实|查看|抢修|维修|上门)"
    r"|\b(?:noted|logged|(?:^|(?:['’]m|['’]re|am|are) )on it|on (?:my|our|his|her|its|the|their) way"
    r"|(?:will|ll) (?:send|check|look|take a look|arrange|sort|fix|chase|get (?:some|it|the|a)\w*)"
    r"|(?:have|has|ve) (?:been )?(?:called|booked|reported|arranged|passed)|looking into"
    r"|(?:is|are) (?:booked|coming)|thanks? (?:you )?for (?:reporting|letting))\b"
)
ASKS = re.compile(r"请|麻烦|能不能|希望|有没有|没有?收到|什么时候|一下|[吗?？]\s*$|\bplease\b")
NAME_WORD = re.compile(r"[^\W\d_]{2,}")


def find_answers(tickets: list[Replayed], chat: list[Line], is_staff: Callable[[Line], bool]) -> None:
    """Sets each ticket's `answer` to the first line of the chat that answers it."""
    by_line, by_id = defaultdict(list), defaultdict(list)
    for made in tickets:
        for line in made.lines:
            by_line[line].append(made)
            by_id[line.id].append(made)
    knows_staff = any(map(is_staff, chat))
    latest: deque[tuple[datetime, Replayed]] = deque(maxlen=MOST_IN_MIND)
    for line in chat:
        while latest and line.at - latest[0][0] > PATIENCE:
            latest.popleft()
        if line.reply_to and line.reply_to in by_id:
            meant = by_id[line.reply_to]
        else:
            meant = _meant(line, latest, by_staff=is_staff(line), knows_staff=knows_staff)
        for made in meant:
            if not made.answer and line.sender not in made.ticket.reporters and line not in made.lines:
                made.answer = line
        latest.extend((line.at, made) for made in by_line.get(line, ()))


def _meant(
    line: Line, latest: deque[tuple[datetime, Replayed]], *, by_staff: bool, knows_staff: bool
) -> list[Replayed]:
    """The reports that a line which is no reply speaks to."""
    if not latest:
        return []
    text = line.text.casefold()
    promises = bool(ACKNOWLEDGES.search(text)) and (by_staff or not (knows_staff or ASKS.search(text)))
    responds = promises or by_staff
    if not (responds or "@" in text):
        return []
    candidates = dict.fromkeys(made for _at, made in latest)
    aimed = [made for made in candidates if "@" in text and _names_a_reporter(text, made)]
    aimed += [made for made in candidates if responds and _names_the_place(text, made)]
    if aimed or "@" in text:
        return aimed
    recent = [made for at, made in latest if line.at - at <= SOON]
    return [*recent, latest[-1][1]] if promises else recent


def _names_a_reporter(text: str, made: Replayed) -> bool:
    names = {line.name.casefold() for line in made.lines}
    names |= {word for name in names for word in NAME_WORD.findall(name)[:1]}
    return any(_stands_in(text, f"@{name}") for name in names)


def _names_the_place(text: str, made: Replayed) -> bool:
    return len(made.location) > 2 and _stands_in(text, made.location.casefold())


def _stands_in(text: str, words: str) -> bool:
    """Whole: 3-201 is not in 13-2012, nor @Ann in @Anna."""
    return words in text and bool(re.search(rf"(?<![a-z\d]){re.escape(words)}(?![a-z\d])", text))
