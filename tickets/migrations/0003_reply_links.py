import re
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

SUBJECT = re.compile(r"(?:ticket|intake:(?:confirmation|amendment):\d+):(\d+)(?::([^:]*))?")
KINDS = {None: "confirmation", "notice": "notice", "letter": "staff_message"}


def link_replies(apps: Any, schema_editor: Any) -> None:
    """A reply's subject used to be the only thing that named its ticket."""
    ReplyLink = apps.get_model("tickets", "ReplyLink")
    tickets = set(apps.get_model("tickets", "Ticket").objects.values_list("pk", flat=True))
    subjects = apps.get_model("bots", "Reply").objects.exclude(subject="").values_list("pk", "subject")
    links = [
        ReplyLink(reply_id=pk, ticket_id=int(found[1]), kind=KINDS.get(found[2], "internal"))
        for pk, subject in subjects.iterator()
        if (found := SUBJECT.match(subject)) and int(found[1]) in tickets
    ]
    ReplyLink.objects.bulk_create(links, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("bots", "0004_lanes_of_a_crowd"), ("tickets", "0002_location_register")]

    operations = [
        migrations.CreateModel(
            name="ReplyLink",
            fields=[
                (
                    "reply",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ticket_link",
                        serialize=False,
                        to="bots.reply",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("confirmation", "Confirmation"),
                            ("notice", "Notice"),
                            ("staff_message", "Staff Message"),
                            ("internal", "Internal"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "ticket",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reply_links",
                        to="tickets.ticket",
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(link_replies, migrations.RunPython.noop),
    ]
