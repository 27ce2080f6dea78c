from dataclasses import dataclass, field

from bots.inbox.handlers import Batch, Outcome
from bots.models import Message, Status
from tickets.intake.rules.actions import Decision, Say
from tickets.intake.rules.actions import Outcome as Verdict
from tickets.models import Ticket
from tickets.pipeline.decisions import apply

# Messages that are handled together share the first of these that any of them earned.
PRECEDENCE = [
    Verdict.SAVED,
    Verdict.CANCELLED,
    Verdict.UPDATED,
    Verdict.NEED_MORE_INFO,
    Verdict.REPLIED,
    Verdict.HELD,
    Verdict.DUPLICATE,
    Verdict.IGNORED,
]


@dataclass
class Effects:
    """What the decisions about one batch came to."""

    batch: Batch
    decisions: list[Decision] = field(default_factory=list)
    saved: dict[str, Ticket] = field(default_factory=dict)

    def carry_out(self, decision: Decision) -> None:
        last = self.batch.last
        self.decisions.append(decision)
        self.saved |= apply(last.member, decision.actions, message=last)

    @property
    def says(self) -> list[Say]:
        return [action for each in self.decisions for action in each.actions if isinstance(action, Say)]

    def outcome(
        self, *, passes_on: bool = False, wants: Message.Wants | None = None, **details: object
    ) -> Outcome:
        decision = min(reversed(self.decisions), key=lambda each: PRECEDENCE.index(each.outcome))
        return Outcome(
            Status(decision.outcome.value),
            {
                "intent": decision.intent.value,
                "actionable": decision.actionable,
                "missing": list(decision.missing),
                "ticket": self._number(decision.ticket),
                **({"flagged": True} if any(each.flagged for each in self.decisions) else {}),
                **details,
            },
            passes_on,
            wants=wants,
        )

    def _number(self, key: str | None) -> int | None:
        if key is None:
            return None
        return self.saved[key].pk if key in self.saved else Ticket.objects.get(key=key).pk
