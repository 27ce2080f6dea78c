import csv
import io
from datetime import UTC, datetime

import openpyxl
import pytest

from bots.models import Bot
from tests.tickets.admin.review.helpers import LIST, listed, report
from tickets.admin.review import export
from tickets.models import Ticket

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "{=1+1}"]


def sheet(client, **query):
    return openpyxl.load_workbook(io.BytesIO(client.get(f"{LIST}export.xlsx", query).content)).active


def table(client, **query):
    content = client.get(f"{LIST}export.csv", query).content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_search_finds_chinese_words_places_names_and_numbers(bot, desk):
    toilet = report(bot, "3-201的马桶堵了", sender_name="王姐")
    light = report(bot, "5-602的灯坏了")
    Ticket.objects.filter(pk=light.pk).update(description=f"灯坏了{toilet.pk}次")
    for query in ("马桶", "王姐 堵", "３-２０１", f"#{toilet.pk}", f"＃{toilet.pk}"):
        assert listed(desk, q=query) == [toilet], query
    assert listed(desk, q=str(toilet.pk)) == [toilet, light]
    for query in ("马桶 灯", "%", "#" + "9" * 30):
        assert listed(desk, q=query) == []


def test_search_ignores_case_and_takes_wildcards_as_letters(bot, desk):
    tap = report(bot, "The TAP_2 is leaking in flat 5 at 100%", sender_name="McCoy")
    report(bot, "The tap 2 is leaking in flat 6 at 1000", sender="bob")
    for query in ("Tap_2", "100%", "mccoy LEAKING"):
        assert listed(desk, q=query) == [tap], query


def test_nobodys_words_become_a_formula_or_a_date(bot, desk):
    for number, text in enumerate(FORMULAS, 1):
        ticket = report(bot, f"{number}-201的灯坏了", sender_name="=A1")
        Ticket.objects.filter(pk=ticket.pk).update(description=text, location="3-12")

    rows = list(sheet(desk).iter_rows(min_row=2))[::-1]
    assert [row[7].value for row in rows] == FORMULAS
    assert {cell.data_type for row in rows for cell in row[6:9]} == {"s"}
    rows = table(desk)[::-1]
    assert [row["Description"] for row in rows] == [*(f"'{text}" for text in FORMULAS[:-1]), "{=1+1}"]
    assert (rows[0]["Reported by"], rows[0]["Location"]) == ("'=A1", "3-12\t")


def test_an_export_is_the_filtered_list_in_the_users_language_and_the_sites_zone(bot, desk, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    report(bot, "3-201的马桶堵了")
    report(bot, "3-202的灯坏了")
    report(Bot.objects.create(slug="other", platform="api"), "9-909的马桶堵了")
    Ticket.objects.update(opened_at=datetime(2026, 3, 1, 20, 30, tzinfo=UTC))
    desk.cookies["django_language"] = "zh-hans"

    headings, row = sheet(desk, q="马桶").values
    assert (headings[6], row[6], row[11]) == ("位置", "3-201", datetime(2026, 3, 2, 4, 30))  # noqa: DTZ001
    assert [each["位置"].strip() for each in table(desk, category="electrical")] == ["3-202"]


@pytest.mark.parametrize("query", ["", "?opened_at__gte=soon"])
def test_too_many_rows_or_a_bad_filter_lead_back_to_the_list(bot, desk, monkeypatch, query):
    monkeypatch.setattr(export, "MOST_ROWS", 0)
    report(bot, "3-201的灯坏了")
    assert desk.get(f"{LIST}export.csv{query}").url == LIST
