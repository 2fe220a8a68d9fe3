from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0009_facts_in_the_log")]

    operations = [
        migrations.RenameField("match", "round", "round_text"),
        migrations.AddField("match", "round_fact", models.JSONField(null=True)),
    ]
