"""Lives a little in a site with invented people, and keeps it for later versions to open.

    RELEASE=NAME pytest -s tests/config/releases/make.py

writes NAME.zip (the data folder and an API token) and NAME.backup beside this file.
TEST_INSTALLED_COMMAND names another `groupdesk` to make the folder with.
"""

import base64
import io
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import httpx
import yaml
from PIL import Image

from tests.fakes.model import calls
from tests.fakes.orders import SECRET, Receiver, running
from tests.support.pipeline import eventually
from tests.support.site import PASSWORD, ROOT, Site

HERE = Path(__file__).parent

# What staff would do in the admin, and the rows that only a long life makes.
STAFF_WORK = f"""
from datetime import timedelta
from django.contrib.auth.models import Group, Permission
from django.utils import timezone
from bots.platforms.web.rooms import open_room
from bots.roles.accounts import set_role
from tickets.actions.actors import Actor
from tickets.actions.merges import merge
from tickets.actions.transitions import cancel

desk, lobby = Bot.objects.get(slug="desk"), Bot.objects.get(slug="lobby")
for name, role in [("dispatcher", "dispatcher"), ("auditor", "read_only")]:
    user = User.objects.create_user(name, password={PASSWORD!r}, first_name="小陈")
    set_role(user=user, role=role, bots=[desk])
group, permission = Group.objects.create(name="Night shift"), Permission.objects.get(codename="view_ticket")
group.permissions.add(permission), user.groups.add(group), user.user_permissions.add(permission)
actor, at = Actor.of_user(User.objects.get(username="dispatcher")), Ticket.objects.get
merge(ticket=at(location="5栋502"), into=at(location="5栋501"), actor=actor)
cancel(ticket=at(location="6栋601"), actor=actor, note="住户自己修好了")
g1 = desk.conversations.get(external_id="g1")
ConversationSettings.objects.create(conversation=g1, default_building="3")
soon = timezone.now() + timedelta(days=3)
outage = dict(title="停水", notice="水箱清洗", starts_at=soon, ends_at=soon)
PlannedOutage.objects.create(bot=desk, planned=True, **outage)
open_room(bot=lobby, title="Maple Court")
Poster.objects.create(bot=lobby, place="Block 3 lobby")
Connection.objects.get_or_create(bot=Bot.objects.get(slug="qq"))
Summary.objects.create(history_key="earlier", last_turn="1", text="Residents asked about parking.")
Retention.objects.create(message_days=36500)
"""


def photo(colour):
    content = io.BytesIO()
    Image.new("RGB", (32, 24), colour).save(content, "JPEG")
    return f"data:image/jpeg;base64,{base64.b64encode(content.getvalue()).decode()}"


def report(site, text, sender, *, then=(), **fields):
    ticket = site.send(text, sender=sender, sender_name=sender.title(), **fields)["ticket"]
    for action in then:
        site.api.post(f"tickets/{ticket}/{action}/").raise_for_status()
    return ticket


def has_status(site, ticket, status):
    return lambda: site.api.get(f"tickets/{ticket}/").json()["status"] == status


def live(site, model, receiver):
    sent = report(site, "3栋201厨房漏水了😟", "amy", image_urls=[photo("teal")], then=["approve"])
    done = report(site, "The door lock of flat 4-402 is broken", "ben", then=["approve"])
    eventually(has_status(site, sent, "dispatched"))
    eventually(has_status(site, done, "dispatched"))
    site.api.post(f"tickets/{done}/resolve/").raise_for_status()
    report(site, "7栋702空调坏了", "cai", image_urls=[photo("plum"), photo("gold")], then=["reject"])
    for text, sender in [("5栋501马桶堵了", "dan"), ("5栋502窗户坏了", "eve"), ("6栋601灯坏了", "fay")]:
        report(site, text, sender)
    for flat, sender in [(801, "gus"), (802, "hal"), (803, "ivy"), (804, "jin")]:
        report(site, f"8栋{flat}停电了", sender, conversation="g2")
    report(site, "9栋901着火了", "kit", conversation="g3")
    report(site, "The tap is leaking", "lee", bot="brief")
    eventually(lambda: site.rows("tickets", status="incomplete"))
    report(site, "水龙头坏了", "max", conversation="g4")
    site.send("/time", conversation="g5")
    model.script(calls("read_document", name="fees.md"), ["Parking costs 300 a month."])
    site.send("Hello there, how are you today?", conversation="g6", mentioned=True)
    site.python(STAFF_WORK)


def visit_the_admin(site):
    with httpx.Client(base_url=f"{site.url}/admin/", trust_env=False) as browser:

        def post(page, **form):
            browser.get(page)
            return browser.post(page, data={**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})

        post("login/", username="nobody", password="a guess")
        assert post("login/", username="owner", password=PASSWORD).is_redirect
        assert post("config/retention/1/change/", message_days=36500, photo_days=36500).is_redirect


def die_at_work(site, model, receiver):
    """Leaves an order to retry, a held reply, a leased lane, and a photo that is still in its row."""
    receiver.script += [503] * 100
    tried = len(receiver.requests)
    report(site, "2栋202门铃坏了", "ned", conversation="g7", then=["approve"])
    eventually(lambda: len(receiver.requests) > tried)
    report(site, "The heater in flat 1-101 is broken", "oli", bot="patient")
    model.hold()
    asked = len(model.requests)
    site.send("The window of flat 1-102 is broken", bot="reader", sender="pam", wait=0)
    model.wait_for(asked + 1)
    site.send("", bot="reader", sender="pam", image_urls=[photo("navy")], wait=0)
    site.server.kill()
    site.server.wait()


def empty_tables(database):
    with closing(sqlite3.connect(database)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return [name for (name,) in tables if not connection.execute(f"SELECT 1 FROM {name}").fetchone()]


def test_a_site_is_kept(tmp_path, model):
    name = os.environ["RELEASE"]
    with (
        running(Receiver()) as receiver,
        Site(tmp_path, GROUPDESK_URL="http://localhost", GROUPDESK_TIME_ZONE="Asia/Shanghai") as site,
    ):
        site.environment.update(MODEL_URL=model.url, CREW_URL=receiver.url, CREW_SECRET=SECRET)
        model.default = []
        token = site.set_up()
        site.apply(**yaml.safe_load((HERE / "site.yaml").read_bytes()))
        site.api.headers["Authorization"] = f"Bearer {token}"
        site.serve()
        live(site, model, receiver)
        visit_the_admin(site)
        die_at_work(site, model, receiver)
        print("Tables without a row:", *empty_tables(site.folder / "data" / "groupdesk.sqlite3"))
        kept = site.folder / "kept"
        shutil.copytree(site.folder / "data", kept / "data")
        (kept / "token").write_text(token)
        shutil.make_archive(HERE / name, "zip", kept)
        site.command = [sys.executable, ROOT / "manage.py"]
        site.run("backup", HERE / f"{name}.backup")
