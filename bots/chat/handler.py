"""The bot's turn in a conversation: check, pay, run the agent, then reply or refund."""

from dataclasses import dataclass, field

from agents.models import Exit
from agents.trace import Result
from bots import energy, message_log
from bots.chat.answers import ask_agent, asking
from bots.chat.policy import is_addressed, is_asked, is_stale, reason_to_keep_quiet
from bots.chat.signals import chat_finished
from bots.chat.trouble import report_failed_run
from bots.energy import Reason
from bots.inbox.handlers import Batch, Handler, Outcome
from bots.models import Message, Status, Strategy

REFUNDS = {"silent": Reason.SILENT, "unreadable": Reason.UNREADABLE, "failed": Reason.FAILED}


@dataclass(frozen=True)
class Attempt:
    new: list[Message] = field(default_factory=list)  # the batch without its stale messages
    result: Result | None = None
    skipped: str = ""  # why there is no result


class ChatHandler(Handler[Attempt]):
    def takes(self, message: Message) -> bool:
        bot = message.conversation.bot
        if bot.agent_id is None:
            return False
        return bot.message_handler_type == Strategy.ACTIVE or is_addressed(message)

    def waits_on_model(self, message: Message) -> bool:
        return True

    def read(self, batch: Batch) -> Attempt:
        new = [each for each in batch.messages if not is_stale(each)]
        if not new:
            return Attempt(skipped="stale")
        if reason := reason_to_keep_quiet(batch.conversation, new):
            return Attempt(skipped=reason)
        if not self._pay(batch):
            return Attempt(skipped="no_energy")
        result = ask_agent(batch=batch, new=new)
        return Attempt(new, result, skipped="" if result else "withdrawn")

    def commit(self, batch: Batch, reading: Attempt) -> Outcome:
        conversation, result = batch.conversation, reading.result
        run, verdict = result.run if result else None, self._verdict(batch, reading)
        message_log.note_run((each.pk for each in batch.messages), run.pk if run else None)
        if result and verdict == "answered":
            for text in result.value[: conversation.bot.max_replies]:
                batch.say(text, message=asking(reading.new)[-1], run=run)
        else:
            reason = REFUNDS.get(verdict, Reason.WITHDRAWN)
            energy.refund(conversation=conversation, message=batch.messages[0], reason=reason)
        if result and not result.ok:
            report_failed_run(bot=conversation.bot, result=result)
        status = Status.REPLIED if batch.replies else Status.IGNORED
        chat_finished.send(ChatHandler, batch=batch, replies=list(batch.replies), run=run)
        return Outcome(status, {"chat": verdict, "chat_run": run.pk if run else None})

    def _pay(self, batch: Batch) -> bool:
        """Under the batch's first message, which is also the first to be tried again after a crash."""
        conversation = batch.conversation
        if conversation.bot.message_handler_type == Strategy.PASSIVE or any(map(is_asked, batch.messages)):
            return True
        with batch.locked():
            return energy.spend(conversation=conversation, message=batch.messages[0])

    def _verdict(self, batch: Batch, attempt: Attempt) -> str:
        if attempt.result is None:
            return attempt.skipped
        if not attempt.result.ok:
            return "unreadable" if attempt.result.exit == Exit.MALFORMED else "failed"
        if not attempt.result.value:
            return "silent"
        return reason_to_keep_quiet(batch.conversation, attempt.new) or "answered"
