import io
import random
import socket
from dataclasses import dataclass

from PIL import Image

from agents.loop import run_agent
from agents.messages import Turn
from agents.pictures import PictureError
from agents.trace import json_lines


def ask(agent, text="Hello", *, attached=(), **options):
    return run_agent(agent=agent, history=[Turn("1", "user", text, attached)], **options)


def change(instance, **values):
    for name, value in values.items():
        setattr(instance, name, value)
    instance.save()
    return instance


def kinds(result):
    return [event.kind for event in result.run.events.all()]


def events(result, kind):
    return [event.data for event in result.run.events.filter(kind=kind)]


def png(size=(24, 24), seed=1):
    output = io.BytesIO()
    Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3)).save(output, "PNG")
    return output.getvalue()


@dataclass
class Photo:
    name: str
    content: bytes | None
    content_type: str = "image/png"

    def read(self, *, timeout):
        if self.content is None:
            raise PictureError("the download failed")
        return self.content

    def signed_url(self):
        return f"http://testserver/photos/{self.name}/?signature=abc"


def use(agent, model, *tool_calls, **options):
    """Let the model make these calls in turn, and return the run's result with each envelope."""
    before = len(model.requests)
    model.script(*tool_calls, "Done")
    result = ask(agent, **options)
    assert result.ok, result
    return result, [request.last_result for request in model.requests[before + 1 :]]


def everything_written(result, model):
    """All text of the prompts and the trace."""
    calls = [message.get("tool_calls") for request in model.requests for message in request.messages]
    return "\n".join([*(request.text for request in model.requests), str(calls), json_lines(result.run)])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
