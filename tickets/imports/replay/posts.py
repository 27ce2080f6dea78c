"""The words of what a live group would have been told."""

from django.utils import translation

from tickets.actions import wording
from tickets.intake.reading import FOREIGN
from tickets.intake.rules.actions import Reply, Say
from tickets.models import IntakeSettings

LOCALES = {"zh": "zh-hans", FOREIGN: "en"}


def text_of(say: Say, options: IntakeSettings) -> str:
    with translation.override(LOCALES.get(say.language, say.language)):
        return wording.sentences(_statement(say, options), wording.where_exactly() if say.ask_place else "")


def _statement(say: Say, options: IntakeSettings) -> str:
    match say.reply:
        case Reply.SAFETY:
            return wording.safety(options, say.tickets, private=False)
        case Reply.ASK_PLACE | Reply.ASK_FAULT:
            return wording.question(say.reply)
        case Reply.PASSED_ON:
            return wording.passed_on()
        case Reply.STATUS:
            return wording.status(say.tickets, private=False)
        case Reply.ASK_WHICH:
            return wording.which_one(say.tickets, private=False)
    confirmations = [wording.confirmation(say.reply, ticket, private=False) for ticket in say.tickets]
    return "\n".join(confirmations) or wording.dropped()
