import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0007_quiet_mode"),
        ("tickets", "0003_reply_links"),
    ]

    operations = [
        migrations.AlterField(
            model_name="alert",
            name="type",
            field=models.CharField(
                choices=[
                    ("alert.emergency", "Emergency"),
                    ("alert.unanswered", "No response in time"),
                    ("alert.overdue", "Not resolved in time"),
                    ("alert.danger", "Possible danger"),
                    ("alert.waiting", "Waiting for a person"),
                    ("alert.system", "System"),
                ],
                max_length=30,
                verbose_name="type",
            ),
        ),
        migrations.AlterField(
            model_name="ticketevent",
            name="kind",
            field=models.CharField(
                choices=[
                    ("reported", "Reported"),
                    ("amended", "Amended by a reporter"),
                    ("added", "A flagged message was added"),
                    ("edited", "Edited"),
                    ("taken", "Taken"),
                    ("released", "Given back"),
                    ("approved", "Approved"),
                    ("dispatched", "Dispatched"),
                    ("resolved", "Resolved"),
                    ("rejected", "Rejected"),
                    ("false_alarm", "Marked as a false alarm"),
                    ("cancelled", "Cancelled"),
                    ("reopened", "Reopened"),
                    ("merged", "Merged into another ticket"),
                    ("unmerged", "Merge undone"),
                    ("absorbed", "Another ticket was merged into it"),
                    ("parted", "A merged ticket was taken out again"),
                    ("wrote", "Wrote to the reporters"),
                    ("answered", "A reporter answered"),
                ],
                max_length=12,
                verbose_name="what happened",
            ),
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("danger", "Possible danger"),
                            ("direct", "Waiting for a person"),
                            ("report", "May be a report"),
                            ("follow_up", "May be about a ticket"),
                            ("unread", "Could not be read"),
                        ],
                        max_length=10,
                        verbose_name="reason",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Needs a look"),
                            ("filed", "Made into a ticket"),
                            ("attached", "Added to a ticket"),
                            ("answered", "Answered by staff"),
                            ("dismissed", "Dismissed"),
                            ("settled", "Settled by a later message"),
                            ("expired", "Expired"),
                        ],
                        default="waiting",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("data", models.JSONField(editable=False)),
                (
                    "raised_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="flagged"),
                ),
                ("due_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("handled_at", models.DateTimeField(editable=False, null=True, verbose_name="handled")),
                (
                    "handled_by",
                    models.CharField(blank=True, editable=False, max_length=255, verbose_name="handled by"),
                ),
                (
                    "alert",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="flags",
                        to="tickets.alert",
                    ),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="bots.conversation",
                        verbose_name="conversation",
                    ),
                ),
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flag",
                        to="bots.message",
                        verbose_name="message",
                    ),
                ),
                (
                    "suggested",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tickets.ticket",
                    ),
                ),
                (
                    "ticket",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="flags",
                        to="tickets.ticket",
                        verbose_name="ticket",
                    ),
                ),
            ],
            options={
                "verbose_name": "flagged message",
                "verbose_name_plural": "flagged messages",
                "default_permissions": ("view", "change"),
                "indexes": [
                    models.Index(fields=["conversation", "state", "id"], name="flag_by_conversation"),
                    models.Index(fields=["state", "id"], name="flag_by_state"),
                ],
            },
        ),
    ]
