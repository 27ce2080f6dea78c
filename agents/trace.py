"""Collects a run's events, and writes them in one transaction whenever a step is over."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from agents.models import Agent, Event, Exit, Provider, Run
from agents.models.runs import pack_labels
from agents.text import scrub, scrub_text, to_json
from agents.usage import Usage, add_daily_usage
from common.deadlines import milliseconds_since
from common.prepared import insert, update

JSON_LINES = "application/x-ndjson; charset=utf-8"
PROGRESS = ("exit", "answer", "steps", "prompt_tokens", "completion_tokens", "cost", "duration_ms", "labels")

Write = Callable[[], None]


@dataclass(frozen=True)
class Result:
    exit: Exit
    run: Run
    answer: str = ""  # empty unless `ok`
    value: Any = None  # what `parse_answer` made of the answer
    detail: str = ""  # for staff: why the run did not finish

    @property
    def ok(self) -> bool:
        return self.exit == Exit.FINISHED


class Trace:
    def __init__(
        self,
        *,
        provider: Provider,
        agent: Agent | None = None,
        purpose: str,
        question: str,
        scope: str,
        labels: Iterable[str],
        take_last_write: Callable[[Write], None] | None = None,
    ) -> None:
        self.run = Run(
            agent=agent,
            provider=provider,
            purpose=purpose,
            question=scrub_text(question)[:500],
            scope=scope,
            labels=pack_labels(labels),
        )
        self._take_last_write = take_last_write
        self._started = time.monotonic()
        self._events: list[Event] = []
        self._usage: list[tuple[Provider, Usage]] = []

    def add(self, kind: Event.Kind, **data: Any) -> None:
        self._events.append(Event(kind=kind, step=self.run.steps, data=scrub(data)))

    def error(self, code: str, message: str, **data: Any) -> None:
        self.add(Event.Kind.ERROR, code=code, message=message, **data)

    def spend(self, provider: Provider, usage: Usage) -> None:
        self._usage.append((provider, usage))
        self.run.prompt_tokens += usage.prompt_tokens
        self.run.completion_tokens += usage.completion_tokens
        self.run.cost += usage.cost

    def save(self) -> None:
        if self._events:
            with transaction.atomic():
                self._unsaved()()

    def _unsaved(self) -> Write:
        """For a transaction. If that is rolled back, it can be done again."""
        run, events, spent, is_new = self.run, self._events, self._usage, self.run.pk is None
        run.duration_ms = milliseconds_since(self._started)
        self._events, self._usage = [], []

        def write() -> None:
            if is_new:
                insert(run)
            # Erasing a person may have deleted it meanwhile, and it must not come back.
            if is_new or update(run, *PROGRESS):
                for event in events:
                    event.run = run
                insert(*events)
            for provider, usage in spent:
                add_daily_usage(provider=provider, usage=usage)

        return write

    def finish(self, exit: Exit, *, answer: str = "", value: Any = None, detail: str = "") -> Result:
        run = self.run
        run.exit, run.answer = exit, scrub_text(answer)
        total = Usage(run.prompt_tokens, run.completion_tokens, cost=run.cost).as_json()
        del total["cached_tokens"]
        self.add(
            Event.Kind.FINISH,
            exit=exit.value,
            answer=answer,
            detail=detail,
            usage=total,
            duration_ms=milliseconds_since(self._started),
        )
        if self._take_last_write:
            self._take_last_write(self._unsaved())
        self.save()
        return Result(exit, run, run.answer, value, detail)

    @contextmanager
    def recording_a_crash(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.finish(Exit.CRASHED, detail=type(error).__name__)
            raise


def json_lines(run: Run) -> str:
    # Escaped, or readers that split on every Unicode line break would cut an event in two.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return "".join(to_json(event.as_json()).translate(breaks) + "\n" for event in run.events.all())
