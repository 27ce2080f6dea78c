"""The agent: ask the model, run the tools that it asks for, and go round until it answers."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from agents.client import Completion, ContextOverflow, ModelError, complete
from agents.compression import Compressor
from agents.documents import names_of_documents
from agents.messages import ToolCall, Turn
from agents.models import Agent, Event, Exit
from agents.pictures import Picture
from agents.prompt import Prompt
from agents.protocols import DIALECTS, Dialect, Malformed
from agents.tools import ToolContext
from agents.tools.results import Envelope
from agents.tools.toolbox import Toolbox
from agents.trace import Result, Trace, Write
from common.deadlines import Deadline

MAX_CALLS_A_STEP = 16


def run_agent(
    *,
    agent: Agent,
    history: Sequence[Turn],
    pictures: Sequence[Picture] = (),
    instructions: str = "",
    parse_answer: Callable[[str], Any] = str,
    allow_writes: bool = False,
    tool_context: Any = None,
    history_key: str = "",
    purpose: str = "chat",
    scope: str = "",
    labels: Iterable[str] = (),
    take_last_write: Callable[[Write], None] | None = None,
) -> Result:
    """Answer the end of `history`. A failing model or tool gives a named exit, never an exception.

    `pictures` are those within the tools' reach, the default first; the history's own follow, newest first.
    `instructions` join the system prompt. `parse_answer` makes `Result.value`, or raises a ValueError
    whose text the model gets in its one corrective turn. Tools see `tool_context` as `context.caller`.
    A summary is stored under `history_key`. `labels` name the people whose words the history holds.
    A caller that is about to commit anyway can `take_last_write` of the trace; until then the run has no id.
    """
    provider, deadline = agent.provider, Deadline(agent.max_seconds)
    question = history[-1].text if history else ""
    trace = Trace(
        agent=agent,
        provider=provider,
        purpose=purpose,
        question=question,
        scope=scope,
        labels=labels,
        take_last_write=take_last_write,
    )
    in_reach = [*pictures, *(picture for turn in reversed(history) for picture in reversed(turn.pictures))]
    with trace.recording_a_crash():
        context = ToolContext(
            agent=agent,
            deadline=deadline,
            caller=tool_context,
            allow_writes=allow_writes,
            pictures={picture.name: picture for picture in in_reach},
            document_names=names_of_documents(agent.pk),
            result_tokens=min(ToolContext.result_tokens, provider.context_tokens // 8),
        )
        toolbox, dialect = Toolbox(context, trace), DIALECTS[agent.protocol]
        prompt = Prompt(
            history=history, instructions=instructions, dialect=dialect, tools=toolbox.tools, context=context
        )
        compressor = Compressor(
            prompt, provider=provider, history_key=history_key, deadline=deadline, trace=trace
        )
        loop = Loop(agent, dialect, prompt, compressor, toolbox, parse_answer, deadline, trace)
        try:
            return loop.run()
        except Stop as stop:
            return trace.finish(stop.exit, detail=stop.detail)
        except ModelError as error:
            return trace.finish(Exit.TIME_LIMIT if deadline.passed else error.exit, detail=str(error))


@dataclass
class Stop(Exception):
    exit: Exit
    detail: str = ""


@dataclass
class Loop:
    agent: Agent
    dialect: Dialect
    prompt: Prompt
    compressor: Compressor
    toolbox: Toolbox
    parse_answer: Callable[[str], Any]
    deadline: Deadline
    trace: Trace
    outcomes: dict[str, list[Envelope]] = field(default_factory=lambda: defaultdict(list))

    def run(self) -> Result:
        corrected = False
        for step in range(1, self.agent.max_steps + 1):
            self.trace.run.steps = step
            completion = self.ask()
            try:
                action = self.parse(completion)
                if isinstance(action, str):
                    value = self.parse_answer(action)
            except (ValueError, RecursionError) as problem:
                self.trace.error(Exit.MALFORMED, str(problem))
                if corrected:
                    raise Stop(Exit.MALFORMED, str(problem)) from problem
                corrected = True
                self.prompt.add_correction(completion.text, str(problem))
            else:
                if isinstance(action, str):
                    return self.trace.finish(Exit.FINISHED, answer=action, value=value)
                if step < self.agent.max_steps:  # else nobody would read the results
                    results = [(call, self.call(call)) for call in action]
                    self.prompt.add_results(self.dialect.call_message(completion), results)
            self.trace.save()
        raise Stop(Exit.STEP_LIMIT)

    def ask(self) -> Completion:
        self.compressor.fit()
        try:
            return self.send(first=self.trace.run.steps == 1)
        except ContextOverflow as overflow:
            self.compressor.lower_budget(overflow)
            if not self.compressor.fit():
                raise
            return self.send(first=False)

    def send(self, *, first: bool) -> Completion:
        self.check_time()
        request = self.prompt.request()
        details: dict[str, Any] = {"message_count": len(request.messages), "estimated_tokens": request.tokens}
        if first:  # later prompts are this one plus the events since
            details["messages"] = [message.for_trace() for message in request.messages]
            details["tools"] = [tool.name for tool in self.toolbox.tools]
        self.trace.add(Event.Kind.CONTEXT_BUILD, **details)
        return complete(self.agent.provider, request, deadline=self.deadline, trace=self.trace)

    def parse(self, completion: Completion) -> str | Sequence[ToolCall]:
        if completion.cut_off:
            raise Malformed("It was cut off at the length limit, so be brief.")
        action = self.dialect.parse(completion)
        if not action:
            raise Malformed("It is empty.")
        if not isinstance(action, str) and len(action) > MAX_CALLS_A_STEP:
            raise Malformed(f"It calls more than {MAX_CALLS_A_STEP} tools at once.")
        return action

    def call(self, call: ToolCall) -> Envelope:
        self.check_time()
        earlier = self.outcomes[json.dumps([call.name, call.arguments], sort_keys=True)]
        if len(earlier) >= 2 and earlier[-1] == earlier[-2]:
            raise Stop(Exit.REPEATED_CALL, call.name)
        earlier.append(self.toolbox.call(call))
        return earlier[-1]

    def check_time(self) -> None:
        if self.deadline.passed:
            raise Stop(Exit.TIME_LIMIT)
