from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import Permission, User
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.models import Provider
from bots.models import Account, ApiToken, Bot, Conversation, Role
from bots.roles.accounts import save_account
from bots.roles.limits import Level, reach_of, visible_to
from tests.support.staff import account, signed_in

PASSWORD = "a long way home"
ADD = "/admin/bots/account/add/"


@pytest.fixture
def north(db):
    return Bot.objects.create(slug="north", platform="api")


@pytest.fixture
def south(db):
    return Bot.objects.create(slug="south", platform="api")


def page_of(user):
    return f"/admin/bots/account/{user.pk}/change/"


def reach(username):
    return reach_of(User.objects.get(username=username))


def sign_in(username, password, **extra):
    return Client().post("/admin/login/", {"username": username, "password": password}, **extra)


def test_an_owner_makes_a_dispatcher_who_can_sign_in(admin_client, north, south):
    form = {"username": "li", "new_password": PASSWORD, "role": "dispatcher"}
    assert "at least one bot" in admin_client.post(ADD, form).text
    assert "too common" in admin_client.post(ADD, form | {"new_password": "password"}).text
    admin_client.post(ADD, form | {"bots": [north.pk]})
    assert (reach("li").level, reach("li").bots) == (Level.DISPATCHER, {north.pk: "north"})
    assert sign_in("li", PASSWORD).status_code == 302

    change = {"username": "li", "role": "owner", "all_bots": "on", "is_active": "on"}
    admin_client.post(page_of(User.objects.get(username="li")), change)
    assert reach("li").level == Level.SITE_OWNER
    assert sign_in("li", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("permission", "least"),
    [
        ("tickets.view_ticket", Role.READ_ONLY),
        ("agents.view_run", Role.READ_ONLY),
        ("tickets.change_ticket", Role.DISPATCHER),
        ("bots.change_conversation", Role.DISPATCHER),
        ("bots.delete_conversation", Role.OWNER),
        ("bots.change_bot", Role.OWNER),
        ("bots.view_apitoken", Role.OWNER),
        ("bots.add_account", Role.OWNER),
        ("bots.add_bot", None),
        ("agents.view_provider", None),
        ("nowhere.view_nothing", None),
    ],
)
def test_a_role_has_what_the_ones_below_it_have(north, permission, least):
    roles = [Role.READ_ONLY, Role.DISPATCHER, Role.OWNER, None]
    allowed = [role for role in roles[:-1] if account(role, north).has_perm(permission)]
    assert allowed == roles[roles.index(least) : -1]


def test_djangos_own_permissions_grant_nothing(north):
    user = account(Role.READ_ONLY)
    user.user_permissions.set(Permission.objects.all())
    assert not user.has_perm("bots.change_bot")


def test_an_undeclared_model_is_for_the_sites_owners(provider):
    assert not visible_to(account(Role.DISPATCHER), Provider.objects.all())
    assert visible_to(account(Role.OWNER), Provider.objects.all())


def test_losing_their_only_bot_shows_nobody_the_others(north, south):
    user = account(Role.OWNER, north)
    north.delete()
    assert not visible_to(user, Bot.objects.all())


def test_nobody_changes_their_own_role_so_the_last_owner_stays(north):
    for client in (signed_in(Role.OWNER), signed_in(Role.OWNER, north)):
        user = client.user
        before = reach(user.username)
        form = {"username": user.username, "first_name": "Me", "role": "read_only", "all_bots": "on"}
        assert client.post(page_of(user), form).status_code == 302
        assert reach(user.username) == before
        assert client.post(f"/admin/bots/account/{user.pk}/delete/", {"post": "yes"}).status_code == 403


def test_two_owners_cannot_demote_each_other_at_once(db):
    ann, bob = (Account.objects.get(pk=account(Role.OWNER).pk) for _ in range(2))
    stale_bob = Account.objects.get(pk=bob.pk)
    save_account(by=ann, account=bob, role=Role.READ_ONLY, bots=None)
    with pytest.raises(PermissionDenied):
        save_account(by=stale_bob, account=ann, role=Role.READ_ONLY, bots=None)


def test_a_limited_owner_gives_out_only_their_own_bots(north, south):
    client = signed_in(Role.OWNER, north)
    form = {"username": "li", "new_password": PASSWORD, "role": "owner", "all_bots": "on"}
    for bots in ([], [south.pk], [north.pk, south.pk]):
        assert client.post(ADD, form | {"bots": bots}).context["errors"]
    client.post(ADD, form | {"bots": [north.pk]})
    assert reach("li").bots == {north.pk: "north"}

    for bot in ("", south.pk, north.pk):
        client.post("/admin/bots/apitoken/add/", {"name": "t", "bot": bot})
    assert [token.bot for token in ApiToken.objects.all()] == [north]


def test_a_limited_owner_cannot_take_over_an_account_that_has_more(north, south):
    client = signed_in(Role.OWNER, north)
    for other in (account(Role.READ_ONLY), account(Role.READ_ONLY, north, south), account(Role.OWNER)):
        form = {"username": "x", "new_password": PASSWORD, "role": "owner", "bots": [north.pk]}
        client.post(page_of(other), form)
        assert not User.objects.get(pk=other.pk).check_password(PASSWORD)


def test_a_limited_owner_saves_their_bot_and_its_agent_stays(north, agent):
    Bot.objects.update(agent=agent)
    client, url = signed_in(Role.OWNER, north), f"/admin/bots/bot/{north.pk}/change/"
    page = client.get(url).context
    forms = [page["adminform"].form]
    for inline in page["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    values = {field.html_name: field.value() for form in forms for field in form}
    form = {name: value for name, value in values.items() if value is not None} | {"name": "N", "agent": ""}
    assert client.post(url, form).status_code == 302
    assert Bot.objects.values_list("name", "agent").get() == ("N", agent.pk)


def test_recent_actions_keep_what_is_still_theirs(north):
    client = signed_in(Role.DISPATCHER, north)
    conversation = Conversation.objects.create(bot=north, external_id="g")
    client.post(f"/admin/bots/conversation/{conversation.pk}/change/", {"title": "Block 3", "mode": "live"})
    entries = client.get("/admin/bots/conversation/").context["log_entries"]
    assert [entry.object_repr for entry in entries] == ["Block 3"]


def test_five_wrong_passwords_lock_that_name_at_that_address_until_an_owner_helps(admin_client):
    user = account(Role.DISPATCHER, username="li")
    user.set_password(PASSWORD)
    user.save()
    assert [sign_in("li", "guess").status_code for _ in range(5)] == [200] * 4 + [429]
    assert "Too many tries" in sign_in("li", PASSWORD).text
    assert sign_in("li", PASSWORD, REMOTE_ADDR="127.0.0.2").status_code == 302

    form = {"username": "li", "role": "dispatcher", "all_bots": "on", "is_active": "on"}
    admin_client.post(page_of(user), form | {"new_password": PASSWORD * 2})
    assert sign_in("li", PASSWORD * 2).status_code == 302


def test_an_address_that_tries_many_names_is_locked_for_a_while(db):
    user = account(Role.DISPATCHER, username="li")
    user.set_password(PASSWORD)
    user.save()
    assert [sign_in(f"name{number}", "guess").status_code for number in range(30)] == [200] * 29 + [429]
    assert sign_in("li", PASSWORD).status_code == 429
    assert sign_in("li", PASSWORD, REMOTE_ADDR="127.0.0.2").status_code == 302

    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in("li", PASSWORD).status_code == 302


def test_the_sign_in_limit_costs_the_api_and_callbacks_no_query(api):
    with CaptureQueriesContext(connection) as queries:
        api.post("/api/v1/bots/desk/messages/", {"conversation": "g", "sender": "a", "text": "hi"}, "json")
        api.post("/hooks/desk/", {}, "json")
    assert queries
    assert not [each for each in queries if any(t in each["sql"] for t in ("axes_", "auth_", "_session"))]


@pytest.mark.parametrize("url", ["/admin/bots/account/", "/admin/bots/poster/"])
def test_a_list_costs_the_same_however_long_it_is(north, url):
    client = signed_in(Role.OWNER, north)

    def cost_with_one_more_row():
        account(Role.DISPATCHER, north)
        north.posters.create()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    _, *costs = (cost_with_one_more_row() for _ in range(4))
    assert len(set(costs)) == 1
