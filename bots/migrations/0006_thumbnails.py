from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0005_message_app_and_wants"),
    ]

    operations = [
        migrations.AddField(
            model_name="attachment",
            name="thumbnail",
            field=models.FileField(blank=True, db_default="", default="", upload_to="attachments/%Y/%m/"),
        ),
    ]
