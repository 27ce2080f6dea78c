"""When the desk is unsure it tells staff, not the group. And nothing that is said to it goes unheard."""

from dataclasses import replace

from tickets.intake.reading import Act
from tickets.intake.rules.actions import Raise, Reply
from tickets.intake.rules.locations import locate
from tickets.intake.rules.state import Audience, Flag, Reason
from tickets.intake.rules.turn import Turn

# The chances from which a message that the desk does not act on is flagged.
MAY_BE_NEW = 0.08
MAY_FOLLOW_UP = 0.25
GREETINGS = ("small_talk", "hello")
SAID_TO_THE_DESK = 0.25  # from which it is acted on, if it is said to the desk


def is_meant_for_the_desk(turn: Turn) -> bool:
    return turn.reading.to_desk and bool(turn.reading.firm_faults) and turn.link.new >= SAID_TO_THE_DESK


def only_wants_a_person(turn: Turn) -> bool:
    reading = turn.reading
    return "wants_person" in reading.cues and not (
        reading.firm_faults or reading.place or turn.link.answers_staff
    )


def tell_staff(turn: Turn) -> None:
    reading, settings = turn.reading, turn.state.settings
    if (reason := _reason(turn)) is None:
        is_greeted = settings.audience is Audience.DIRECT and "hello" in reading.cues
        if is_greeted and not (turn.has_acted or settings.has_agent):
            turn.say(Reply.ASK_FAULT)
        return
    fault = None
    if reading.faults and reason is not Reason.FOLLOW_UP and not turn.has_acted:
        fault = replace(locate(turn, reading.faults[0]), hazard=reading.danger)
    matter = turn.link.matter if turn.link.known >= MAY_FOLLOW_UP / 2 else None
    ticket = turn.doubted_ticket or next(iter(turn.touched()), None) or (matter and matter.ticket)
    message = reading.unheard or reading.message_ids[-1]
    flag = Flag(message, reading.sender, reading.at, reason, ticket.key if ticket else "", fault)
    is_told = any(each.sender == reading.sender for each in turn.state.flags)
    is_unanswered = not turn.has_acted and (reason is Reason.DIRECT or not settings.has_agent)
    turn.add(Raise(replace(flag, photos=reading.photos, chance=round(turn.link.new, 2))))
    if settings.audience is Audience.DIRECT and is_unanswered and not is_told:
        turn.say(Reply.PASSED_ON)


def _reason(turn: Turn) -> Reason | None:
    reading, link = turn.reading, turn.link
    if reading.danger and not any(each.fault.emergency for each in turn.touched()):
        return Reason.DANGER
    if "wants_person" in reading.cues and (reading.to_desk or "to_desk" in reading.cues):
        return Reason.DIRECT
    if reading.unheard:  # whatever was made of the words around it
        return Reason.UNREAD
    if turn.has_acted or turn.doubted:
        return turn.doubted
    if reading.unreadable or reading.unopened:
        return Reason.UNREAD
    if reading.is_forwarded and reading.named_place:  # its writer is not here to say the rest
        return Reason.REPORT
    has_more_than_a_greeting = reading.text and reading.cues.isdisjoint(GREETINGS)
    if reading.to_desk and has_more_than_a_greeting and not turn.state.settings.has_agent:
        return None if turn.held and not reading.detail else Reason.DIRECT
    if reading.unsure or (reading.faults and link.new >= MAY_BE_NEW and link.new >= link.known / 2):
        return Reason.REPORT
    roles = reading.chances
    has_news = (
        reading.place or reading.act is not Act.NONE or roles.chase + roles.withdraw + roles.report > 0.15
    )
    return Reason.FOLLOW_UP if has_news and link.known + link.others >= MAY_FOLLOW_UP else None
