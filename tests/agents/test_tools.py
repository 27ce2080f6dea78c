import base64
import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image

from agents.documents import find_passages, write_document
from agents.loop import run_agent
from agents.messages import Turn
from agents.text import OMITTED, scrub_text
from agents.tools import Tool, object_schema
from agents.tools.pictures import PLACEHOLDER
from tests.agents.helpers import Photo, ask, change, events, everything_written, png, use
from tests.fakes.model import calls

ONE, TWO = Photo("photo-1", png(seed=1)), Photo("photo-2", png(seed=2))


def encoded(photo):
    return base64.b64encode(photo.content).decode()


class Record(Tool):
    """Appends its arguments to the list that the caller passes."""

    name = description = "record"
    parameters = {"type": "object"}

    def available(self, context):
        return context.caller is not None

    def run(self, arguments, context):
        context.caller.append(arguments)
        return arguments


class Divide(Tool):
    name = description = "divide"
    parameters = object_schema(by={"type": "integer"})

    def run(self, arguments, context):
        return 12 / arguments["by"]


@pytest.fixture(autouse=True)
def _register(settings):
    settings.AGENT_TOOLS = [*settings.AGENT_TOOLS, f"{__name__}.Record", f"{__name__}.Divide"]


def test_every_outcome_is_an_envelope(agent, model):
    attempts = [calls("divide", by=4), calls("divide", by="x"), calls("divide"), calls("divide", by=0)]
    _, (good, *bad) = use(agent, model, *attempts, calls("record"))
    assert good == {"ok": True, "result": 3}
    codes = [envelope["error"]["code"] for envelope in bad]
    assert codes == ["invalid_arguments", "invalid_arguments", "crashed", "unknown_tool"]
    assert bad[0]["error"]["message"] == "$.by: 'x' is not of type 'integer'"
    assert "record" not in model.requests[0].tool_names


def test_a_long_result_is_cut_kept_whole_and_can_be_read_to_its_end(agent, model):
    content = "".join(f"第{number}条 rule. " for number in range(1500))
    agent.documents.create(name="rules.md", content=content)

    def read_on(request):
        part = request.last_result["part"]
        more = part["next_offset"]
        return calls("read_result", result_id=part["result_id"], offset=more) if more else "Done"

    model.script(calls("read_document", name="rules.md"))
    model.default = read_on
    result = ask(agent)
    pages = [request.last_result["result"] for request in model.requests[1:]]
    assert len(pages) > 2
    assert "".join(pages) == content == events(result, "tool_result")[0]["result"]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("停车费多少钱", "收费.md"),
        ("几点下班", "时间.md"),
        ("Are DOGS allowed?", "pets.md"),
        ("pets", "pets.md"),
    ],
)
def test_documents_are_found_in_both_languages(agent, query, name):
    agent.documents.create(name="收费.md", content="物业费每平米三元。\n" * 100 + "地下停车每月300元。")
    agent.documents.create(name="时间.md", content="前台九点上班，六点下班。")
    agent.documents.create(name="pets.md", content="A dog must be on a lead.")
    hits = find_passages(agent=agent, query=query)
    assert hits[0].name == name
    assert name != "收费.md" or "300元" in hits[0].passage
    assert find_passages(agent=agent, query="游泳 swimming") == []


def test_an_agent_cannot_read_another_agents_documents(agent, provider, model):
    agent.documents.create(name="own.md")
    provider.agents.create(name="other").documents.create(name="codes.md", content="door code")
    _, (read, found) = use(
        agent, model, calls("read_document", name="codes.md"), calls("find_documents", query="door")
    )
    assert (read["error"]["code"], found["result"]) == ("not_found", [])


def test_writing_is_off_unless_the_caller_allows_it(agent, model):
    write = calls("write_document", name="new.md", content="Hello")
    use(agent, model, write)
    assert not agent.documents.exists()
    use(agent, model, write, allow_writes=True)
    assert agent.documents.get().content == "Hello"


class EditMeanwhile(Tool):
    name = description = "meanwhile"

    def run(self, arguments, context):
        write_document(agent=context.agent, name="fees.md", content="Theirs", version_read=1)


def test_a_write_needs_the_newest_version_to_have_been_read(agent, model, settings):
    settings.AGENT_TOOLS = [*settings.AGENT_TOOLS, f"{__name__}.EditMeanwhile"]
    change(agent, max_steps=20).documents.create(name="fees.md", content="Old")
    read = calls("read_document", name="fees.md")
    blind, stale, fresh, again = (calls("write_document", name="fees.md", content=text) for text in "abcd")
    _, got = use(agent, model, blind, read, calls("meanwhile"), stale, read, fresh, again, allow_writes=True)
    assert [got[0]["error"]["code"], got[3]["error"]["code"], got[4]["result"]] == [
        "conflict",
        "conflict",
        "Theirs",
    ]
    assert agent.documents.values_list("content", "version").get() == ("d", 4)


def test_a_link_is_the_default_and_each_picture_can_be_addressed(agent, model):
    received = []
    _, (link, handle, _) = use(
        agent,
        model,
        calls("get_image_from_context"),
        calls("get_image_from_context", return_type="base64", picture="photo-1"),
        lambda request: calls(
            "record", a=[{"b": request.last_result["result"]}], c=f"data:;base64,{PLACEHOLDER}"
        ),
        pictures=[TWO, ONE],
        tool_context=received,
    )
    assert (link["result"], handle["result"]) == (TWO.signed_url(), f"{PLACEHOLDER}/photo-1")
    assert received == [{"a": [{"b": encoded(ONE)}], "c": f"data:;base64,{encoded(TWO)}"}]
    assert "photo-2, photo-1" in model.requests[0].last_text


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"url": ""}, {"url": encoded(ONE)}),
        ({"image": None, "note": ""}, {"image": encoded(ONE), "note": ""}),
        ({"image": "", "url": "http://testserver/a.png"}, {"image": "", "url": "http://testserver/a.png"}),
    ],
    ids=["url", "image", "a link is given"],
)
def test_an_empty_picture_argument_is_filled(agent, model, given, expected):
    received = []
    result, _ = use(agent, model, calls("record", **given), attached=[ONE], tool_context=received)
    assert received == [expected]
    assert encoded(ONE)[40:80] not in everything_written(result, model)


def test_a_nested_empty_image_is_filled_and_a_nested_link_is_left_alone(agent, model):
    def arguments(image):
        return {"pages": [{"image": image}], "image_url": {"url": image}, "callback": {"url": ""}}

    received = []
    use(agent, model, calls("record", **arguments("")), attached=[ONE], tool_context=received)
    assert received == [arguments(encoded(ONE))]


@pytest.mark.parametrize(
    ("pictures", "image"), [([], ""), ([Photo("lost", None)], PLACEHOLDER), ([ONE], f"{PLACEHOLDER}/photo-9")]
)
def test_without_a_picture_to_give_the_tool_is_not_run(agent, model, pictures, image):
    received = []
    _, [envelope] = use(agent, model, calls("record", image=image), pictures=pictures, tool_context=received)
    assert (envelope["error"]["code"], received) == ("no_picture", [])


def test_vision_shows_new_pictures_scaled_down_and_only_names_old_ones(agent, provider, model):
    change(provider, vision=True)
    new = [Photo("wide", png((3000, 30))), Photo("broken", b"not a picture")]
    model.script("I see")
    result = run_agent(agent=agent, history=[Turn("1", "user", "old", [ONE]), Turn("2", "user", "new", new)])
    [request] = model.requests
    [uri] = request.images
    assert Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2]))).size == (1024, 10)
    assert request.messages[1]["content"] == "old [picture: photo-1]"
    assert events(result, "error")[0]["message"] == "broken: it is not a readable picture"
    assert uri[60:100] not in everything_written(result, model)


def test_without_vision_a_picture_is_only_named(agent, model):
    use(agent, model, attached=[ONE])
    assert model.requests[0].messages[1]["content"] == "Hello [picture: photo-1]"


NOISE = random.Random(1).randbytes(900)


@pytest.mark.parametrize(
    "text",
    [
        base64.b64encode(NOISE).decode(),
        base64.encodebytes(NOISE).decode().strip(),
        json.dumps(base64.encodebytes(NOISE).decode().strip())[1:-1].replace("/", "\\/"),
        base64.urlsafe_b64encode(ONE.content).decode(),
        base64.b64encode(png((1, 1))).decode(),
        "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iIi8+",
    ],
    ids=["plain", "wrapped", "escaped", "url-safe", "tiny", "data URI"],
)
def test_base64_is_recognised_in_its_usual_forms(text):
    assert scrub_text(f'got "{text}", thanks') == f'got "{OMITTED}", thanks'


@pytest.mark.parametrize(
    "text", ["ha" * 5000, NOISE.hex(), PLACEHOLDER, "水" * 999], ids=lambda text: text[:4]
)
def test_other_long_text_is_left_alone(text):
    assert scrub_text(text) == text


def test_the_example_tool_in_the_manual_works(agent, model, settings, tmp_path, monkeypatch):
    manual = (
        (Path(__file__).parents[2] / "docs/developers/plug-ins.md")
        .read_text("utf-8")
        .split("## Add a tool")[1]
    )
    (tmp_path / "bins.py").write_text(manual.split("```python\n")[1].split("```")[0])
    monkeypatch.syspath_prepend(tmp_path)
    settings.AGENT_TOOLS = ["bins.BinDay"]
    _, (day, refused) = use(agent, model, calls("bin_day", building=3), calls("bin_day", building=9))
    assert (day["result"], refused["error"]["message"]) == ("Monday", "There are eight buildings.")
