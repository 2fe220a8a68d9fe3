from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_facts_in_the_trail")]

    operations = [migrations.AddField("round", "drawn_options", models.JSONField(null=True))]
