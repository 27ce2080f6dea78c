"""Values that would break the database's driver if they reached it unchecked."""

from base64 import b64encode

import pytest
from django.db import connection

BEFORE_THE_YEAR_1 = 200 if connection.vendor == "postgresql" else 404  # only PostgreSQL has such times


def cursor(text):
    return {"cursor": b64encode(text.encode()).decode()}


@pytest.mark.parametrize(
    ("route", "query", "status"),
    [
        ("tickets", cursor("p=abc"), 404),
        ("replies", cursor("p=abc"), 404),
        ("replies", cursor("p=0001-01-01T00:00:00%2B08:00"), BEFORE_THE_YEAR_1),
        ("runs", cursor("p=%00"), 404),
        ("conversations", cursor("p=" + "9" * 40), 200),
        ("replies", {"sent_after": "0001-01-01T00:00:00+08:00"}, 400),
        ("tickets", {"updated_after": "9999-12-31T23:59:59-08:00"}, 400),
        ("runs", {"bot": "\0"}, 400),
        ("messages/1", {"wait": "nan"}, 404),
        (f"messages/{10**40}", {}, 404),
        (f"tickets/{10**40}", {}, 404),
    ],
)
def test_an_odd_query_gets_a_plain_answer(api, route, query, status):
    assert api.get(f"/api/v1/{route}/", query).status_code == status


def test_a_wait_that_is_no_number_is_refused(api):
    body = {"conversation": "g1", "sender": "amy", "text": "hi"}
    assert api.post("/api/v1/bots/desk/messages/?wait=nan", body, format="json").status_code == 400
