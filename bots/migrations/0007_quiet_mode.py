from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0006_thumbnails"),
    ]

    operations = [
        migrations.AlterField(
            model_name="bot",
            name="new_conversations",
            field=models.CharField(
                choices=[
                    ("live", "Live"),
                    ("quiet", "Quiet: speaks only when it must"),
                    ("shadow", "Shadow: tickets, but no replies"),
                ],
                default="live",
                max_length=10,
                verbose_name="new conversations start as",
            ),
        ),
        migrations.AlterField(
            model_name="conversation",
            name="mode",
            field=models.CharField(
                choices=[
                    ("live", "Live"),
                    ("quiet", "Quiet: speaks only when it must"),
                    ("shadow", "Shadow: tickets, but no replies"),
                ],
                default="live",
                max_length=10,
                verbose_name="mode",
            ),
        ),
    ]
