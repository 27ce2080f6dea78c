from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0003_indexes_for_a_large_site"),
    ]

    operations = [
        migrations.AddField(
            model_name="lane",
            name="crowd",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
