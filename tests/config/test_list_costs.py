import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bots.models import Bot
from tests.bots.roles.worlds import World
from tests.support.staff import signed_in


def visit(client, address):
    with CaptureQueriesContext(connection) as queries:
        response = client.get(address, follow=True)
    assert response.status_code in (200, 403), address
    has_rows = response.status_code == 200 and "cl" in response.context
    return len(queries), len(response.context["cl"].result_list) if has_rows else None


@pytest.mark.parametrize("limited", [False, True])
def test_no_list_makes_more_queries_with_more_rows(db, admin_client, limited):
    lists = [
        reverse(f"admin:{m._meta.app_label}_{m._meta.model_name}_changelist") for m in admin.site._registry
    ]

    def costs(*words):
        for word in words:
            World(word)
        client = signed_in("owner", *Bot.objects.all()) if limited else admin_client
        client.get(lists[0])  # it fills the process's caches
        return {address: visit(client, address) for address in ["/admin/", "/admin/dashboard/", *lists]}

    few, many = costs("ash", "beech"), costs("cedar", "elm", "fir")
    assert {
        address: (few[address], cost) for address, cost in many.items() if cost[0] > few[address][0]
    } == {}
    assert [
        address for address, (_, rows) in many.items() if rows is not None and rows <= few[address][1]
    ] == []
