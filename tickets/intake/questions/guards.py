"""What must hold of a message before the desk may answer it and be done."""

import re

from tickets.intake.questions.terms import YES_OR_NO, asks, terms
from tickets.intake.reader import BuiltinReader
from tickets.intake.reader.clauses import Kind
from tickets.intake.reading import Act, Certainty, Intent, Reading, Scope

LONGEST_QUESTION = 200
OPENS_A_QUESTION = re.compile(r"\W*(?:is|are|do|does|can|could|may|will|would|should)\b", re.IGNORECASE)


def only_asks(reader: BuiltinReader, reading: Reading) -> bool:
    """It is a question, put to nobody else than the desk, with no sign of a danger."""
    is_alarming = (
        reading.danger or reading.is_emergency or reading.unreadable or reading.unopened or reading.photos
    )
    if is_alarming or reading.act is not Act.NONE or not 0 < len(reading.text) <= LONGEST_QUESTION:
        return False
    if "wants_person" in reading.cues or reading.ticket_number is not None:
        return False
    if not reading.to_desk and any(each.quoted or each.addressees for each in reading.messages):
        return False
    text = reading.text
    is_question = reading.intent is Intent.INQUIRY or reader.is_question(text)
    return is_question or bool(OPENS_A_QUESTION.match(text) or YES_OR_NO.search(text) or asks(terms(text)))


def tells_of_a_fault(reader: BuiltinReader, reading: Reading) -> bool:
    """Even if staff have listed it as an example: "the heating is off, who do I call?"."""
    faults = [each for each in reading.firm_faults if each.intent in (Intent.REPAIR, Intent.COMPLAINT)]
    if any(fault.scope is not Scope.NOWHERE for fault in faults):
        return True
    is_plain_inquiry = not faults and any(each.certainty is Certainty.SURE for each in reading.faults)
    return not is_plain_inquiry and reader.parse(reading.text).shows(Kind.TROUBLE, Kind.SYMPTOM)
