import io
import random
from dataclasses import dataclass

from PIL import Image

from agents.loop import run_agent
from agents.messages import Turn
from agents.pictures import PictureError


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
