"""Intake's place in the sender's lane."""

from dataclasses import replace

from django.core.cache import cache
from django.db.models import Q

from bots.inbox.handlers import Batch, Handler, NotYet, Outcome
from bots.inbox.incoming import UNOPENED
from bots.models import Attachment, Message, Queue, Status
from tickets.actions.reports import drop_unread, unread_key
from tickets.intake.linking import is_plainly_idle
from tickets.intake.reader.builtin import LONGEST_READ_ON_ARRIVAL
from tickets.intake.reading import Intent, Reading
from tickets.intake.rules import decide, decide_alarm
from tickets.intake.rules.actions import Decision
from tickets.intake.rules.actions import Outcome as Verdict
from tickets.intake.rules.links import Link
from tickets.intake.rules.state import State
from tickets.models import Ticket
from tickets.models.values import without_photos
from tickets.pipeline import merged_tickets
from tickets.pipeline.answers import Answer, answer_to, as_inquiry, give
from tickets.pipeline.contacts import gives_details, note_details
from tickets.pipeline.effects import Effects
from tickets.pipeline.inquiries import asks_the_agent, inquiries, latest_answer_time, less_its_chat
from tickets.pipeline.lines import as_heard, in_full
from tickets.pipeline.model_reader.reader import Readings
from tickets.pipeline.readers import needs_the_model, read_with_model
from tickets.pipeline.replies import Voice
from tickets.pipeline.state import is_reporting, load_state
from tickets.pipeline.waiting import wait_for_earlier_messages
from tickets.site.settings import Site

KEPT_READING_SECONDS = 300


class IntakeHandler(Handler[Readings]):
    def takes(self, message: Message) -> bool:
        conversation = message.conversation
        is_staff = message.member.external_id in conversation.bot.staff and not message.is_relayed
        return not is_staff and Site.of(conversation).collects

    def waits_on_model(self, message: Message) -> bool:
        site = Site.of(message.conversation)
        return bool(site.options.provider_id) and needs_the_model(site, message)

    def passes_over(self, batch: Batch) -> Outcome | None:
        if self.waits_on_model(batch.last) or gives_details(batch.last):
            return None
        if not (reading := _read_on_arrival(batch)):
            return None
        decision = _as_idle_talk(batch, reading)
        if not decision or answer_to(batch, reading):
            return None
        return Effects(batch, [decision]).outcome(passes_on=True)

    def claims(self, batch: Batch) -> bool:
        reading = _read_on_arrival(batch)
        return bool(reading and reading.intent is Intent.REPAIR and reading.firm_faults)

    def glance(self, batch: Batch) -> Outcome | None:
        """An emergency is saved and answered on arrival: without a model, and ahead of any queue."""
        site, message = Site.of(batch.conversation), batch.last
        if not (alarm := site.builtin.alarm(in_full(batch.conversation, message, without_photos(message)))):
            return None
        alarm = replace(alarm, messages=tuple(as_heard(batch.conversation, [message])))
        state = load_state(message.member, site, alarm.messages[0])
        decision = decide_alarm(state, alarm, site.linker.link(state, alarm))
        if not decision.actions:
            return None
        effects = Effects(batch)
        effects.carry_out(decision)
        Voice(batch, effects.saved).tell(effects.says)
        return effects.outcome()

    def read(self, batch: Batch) -> Readings:
        site = Site.of(batch.conversation)
        messages = as_heard(batch.conversation, batch.messages)
        if not site.options.provider_id or batch.messages[0].queue != Queue.MODELS:
            read = Readings(site.builtin.read(State(settings=site.settings), messages))
            wait_for_earlier_messages(batch, read.readings)
            return read
        key = f"intake:{batch.messages[0].pk}-{batch.last.pk}"
        read = cache.get(key) or read_with_model(batch, site, messages)
        try:
            wait_for_earlier_messages(batch, read.readings)
        except NotYet:
            cache.add(key, read, KEPT_READING_SECONDS)  # so that waiting costs no second call
            raise
        return read

    def commit(self, batch: Batch, reading: Readings) -> Outcome:
        if outcome := _settle_retry(batch.messages):
            return outcome
        effects, bot = Effects(batch), batch.conversation.bot
        readings = [less_its_chat(batch, _with_the_unopened(batch, each)) for each in reading.readings]
        voice = Voice(batch, effects.saved)
        for each in readings:
            answer = answer_to(batch, each)
            decision = _decide(batch, each, answer)
            effects.carry_out(decision)
            if answer and answer.text and decision.ticket:
                give(voice, effects.saved[decision.ticket], answer)
        if (outcome := note_details(batch, effects)) and not effects.says:
            return outcome
        details = {"reader_run": reading.run} if reading.run else {}
        if asked := inquiries(bot, effects.says):
            voice.held = dict.fromkeys(asked, latest_answer_time(bot))
        voice.tell(effects.says)
        pairs = list(zip(readings, effects.decisions, strict=True))
        is_chat = all(_is_for_chat(batch, *pair) for pair in pairs) or any(
            decision.outcome is Verdict.UPDATED and asks_the_agent(batch, each) for each, decision in pairs
        )
        wants = Message.Wants.ANSWER if asked else None
        return effects.outcome(passes_on=is_chat or bool(asked), wants=wants, **details)


class StaffHandler(Handler[None]):
    """What staff say in a group may answer a question there, or tell that a job is done."""

    def takes(self, message: Message) -> bool:
        is_said_to_people = message.member.is_staff and not message.mentioned
        return is_said_to_people and Site.of(message.conversation).collects

    def passes_over(self, batch: Batch) -> Outcome | None:
        return (
            None if Ticket.objects.pending().filter(conversation=batch.conversation).exists() else Outcome()
        )

    def commit(self, batch: Batch, reading: None) -> Outcome:
        if read := _read_on_arrival(batch):
            Effects(batch).carry_out(_decide(batch, read))
        return Outcome(passes_on=True)


def _read_on_arrival(batch: Batch) -> Reading | None:
    """Only a short text is read while the conversation is locked."""
    message, site = batch.last, Site.of(batch.conversation)
    if not 0 < len(message.text) <= LONGEST_READ_ON_ARRIVAL:
        return None
    return site.builtin.read(State(), [in_full(batch.conversation, message, without_photos(message))])[0]


def _settle_retry(messages: list[Message]) -> Outcome | None:
    """A parked message is read after all. That replaces its ticket, unless staff have taken it up."""
    taken_up = None
    for message in (each for each in messages if each.error):
        ticket = Ticket.objects.filter(key=unread_key(message)).first()
        if ticket and ticket.status == Ticket.Status.INCOMPLETE:
            message.outcome.pop("ticket", None)
            drop_unread(ticket=ticket)
        elif ticket and len(messages) == 1:
            taken_up = Outcome(Status.SAVED, {"intent": ticket.intent, "ticket": ticket.pk})
    return taken_up


def _with_the_unopened(batch: Batch, reading: Reading) -> Reading:
    """A closed file, or a voice message that has no words, may be a report, so staff must look at it."""
    if batch.messages[0].queue in (Queue.DEFAULT, Queue.LONG_TEXTS):  # where no message with files waits
        return reading
    closed = Q(error=UNOPENED.error) | Q(kind=Attachment.Kind.VOICE, is_transcribed=False)
    files = Attachment.objects.filter(closed, message__in=map(int, reading.message_ids))
    last_of_kind = dict(files.order_by("id").values_list("kind", "message"))
    unheard = str(last_of_kind.get(Attachment.Kind.VOICE, ""))
    unreadable = reading.unreadable or bool(unheard and not (reading.text or reading.photos))
    return replace(reading, unopened=bool(last_of_kind), unheard=unheard, unreadable=unreadable)


def _decide(batch: Batch, reading: Reading, answer: Answer | None = None) -> Decision:
    if answer and answer.text:
        return as_inquiry(batch, reading, answer)
    decision = _by_the_rules(batch, reading)
    is_left = decision.ticket is None and decision.outcome in (Verdict.IGNORED, Verdict.REPLIED)
    return as_inquiry(batch, reading, answer) if answer and is_left else decision


def _by_the_rules(batch: Batch, reading: Reading) -> Decision:
    site, member = Site.of(batch.conversation), batch.last.member
    if not member.is_staff and (decision := _as_idle_talk(batch, reading)):
        return decision
    state = load_state(member, site, reading.messages[0], reading.ticket_number)
    if reading.act in merged_tickets.FOLLOW_UPS:
        state = merged_tickets.with_tickets_elsewhere(state, member)
    return decide(state, reading, site.linker.link(state, reading))


def _as_idle_talk(batch: Batch, reading: Reading) -> Decision | None:
    """Most of a group's talk is this, and one query shows that the rest of the state has no bearing on it."""
    if not is_plainly_idle(reading):
        return None
    site = Site.of(batch.conversation)
    decision = decide(State(settings=site.settings), reading, Link())
    if decision.actions or is_reporting(batch.last.member, site, reading.at):
        return None
    return decision


def _is_for_chat(batch: Batch, reading: Reading, decision: Decision) -> bool:
    """Noise is. So are the words that come with a photo, which intake only keeps in case a fault follows."""
    if decision.outcome is Verdict.DUPLICATE and decision.intent is Intent.NOISE:
        return bool(batch.last.text and batch.last.mentioned and reading.photos)  # chat may repeat itself
    if decision.outcome is Verdict.HELD and decision.intent is Intent.NOISE and not reading.unreadable:
        return bool(batch.last.text) and (batch.last.mentioned or reading.place is None)
    return decision.outcome is Verdict.IGNORED and not batch.last.outcome.get("ticket")
