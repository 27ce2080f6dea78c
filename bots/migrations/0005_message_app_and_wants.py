from typing import Any

from django.db import migrations, models
from django.db.models.fields.json import KT


def move_out_of_the_outcome(apps: Any, schema_editor: Any) -> None:
    messages = apps.get_model("bots", "Message").objects
    messages.filter(outcome__has_key="app").update(app=KT("outcome__app"))
    unfinished = messages.filter(state__in=["queued", "parked"])
    unfinished.filter(outcome__has_key="wants_answer").update(wants="answer")
    unfinished.filter(outcome__has_key="asked").update(wants="agent")


class Migration(migrations.Migration):
    dependencies = [("bots", "0004_lanes_of_a_crowd")]

    operations = [
        migrations.AddField("message", "app", models.CharField(blank=True, editable=False, max_length=50)),
        migrations.AddField(
            "message",
            "wants",
            models.CharField(
                blank=True, choices=[("answer", "Answer"), ("agent", "Agent")], editable=False, max_length=10
            ),
        ),
        migrations.RunPython(move_out_of_the_outcome, migrations.RunPython.noop),
    ]
