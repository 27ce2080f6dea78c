from copy import deepcopy
from pathlib import Path

import pytest
import yaml

from tests.config.releases.schemas import breaking_changes

RELEASED = yaml.safe_load((Path(__file__).parent / "releases" / "openapi.yaml").read_bytes())
GONE = object()
SEND = ("paths", "/api/v1/bots/{slug}/messages/", "post")
TICKETS = ("paths", "/api/v1/tickets/")
MESSAGE = ("components", "schemas", "NewMessageRequest")
TEXT = (*MESSAGE, "properties", "text")
TICKET = ("components", "schemas", "Ticket")
STATUS_FILTER = next(
    (*TICKETS, "get", "parameters", index)
    for index, parameter in enumerate(RELEASED["paths"]["/api/v1/tickets/"]["get"]["parameters"])
    if parameter["name"] == "status"
)


def changes_after(path, value):
    schema = node = deepcopy(RELEASED)
    for key in path[:-1]:
        node = node[key]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return list(breaking_changes(RELEASED, schema))


def test_a_program_for_the_released_api_still_works(client):
    current = yaml.safe_load(client.get("/api/v1/schema/").content)
    assert list(breaking_changes(RELEASED, current)) == []


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (TICKETS, GONE, "GET /api/v1/tickets/: is gone"),
        (SEND, GONE, "POST /api/v1/bots/{slug}/messages/: is gone"),
        ((*SEND, "security"), [{"cookie": []}], "asks for other credentials"),
        ((*SEND, "responses", "202"), GONE, "response 202 is gone"),
        ((*SEND, "requestBody", "content", "multipart/form-data"), GONE, "as multipart/form-data is gone"),
        (STATUS_FILTER, GONE, "parameters.query.status is gone"),
        ((*STATUS_FILTER, "required"), True, "query.status is newly required"),
        ((*STATUS_FILTER, "schema", "enum", 0), GONE, "query.status takes fewer values"),
        ((*MESSAGE, "required"), ["conversation", "sender", "text"], "body.text is newly required"),
        (TEXT, GONE, "body.text is gone"),
        (TEXT, {"oneOf": [{"type": "integer"}]}, "body.text no longer takes one of its forms"),
        ((*TEXT, "type"), "integer", "body.text has another type"),
        ((*TEXT, "maxLength"), 7999, "body.text has a tighter maxLength"),
        ((*TEXT, "minLength"), 1, "body.text has a tighter minLength"),
        ((*TEXT, "pattern"), "^a", "body.text has a tighter pattern"),
        ((*MESSAGE, "properties", "image_urls", "items", "maxLength"), 9, "urls[] has a tighter maxLength"),
        ((*TICKET, "properties", "location"), GONE, "response 200.results[].location is gone"),
        ((*TICKET, "properties", "id", "type"), "string", "response 200.id has another type"),
        ((*TICKET, "properties", "status", "nullable"), True, "response 200.status may now be null"),
        ((*TICKET, "properties", "opened_at", "format"), "date", "response 200.opened_at has another type"),
        ((*TICKET, "required"), [], "response 200.id may now be absent"),
        (("components", "schemas", "TicketStatusEnum", "type"), "integer", "200.status has another type"),
    ],
)
def test_a_breaking_change_is_named(path, value, complaint):
    assert any(change.endswith(complaint) for change in changes_after(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/api/v1/new/"), {"get": {"responses": {}}}),
        ((*SEND, "responses", "429"), {"description": "Too fast."}),
        ((*MESSAGE, "properties", "new"), {"type": "string"}),
        ((*MESSAGE, "required"), ["sender"]),
        ((*TEXT, "maxLength"), 9000),
        (TEXT, {"oneOf": [{"type": "integer"}, {"type": "string"}]}),
        ((*TICKET, "properties", "new"), {"type": "string"}),
    ],
)
def test_an_addition_or_a_looser_limit_passes(path, value):
    assert changes_after(path, value) == []
