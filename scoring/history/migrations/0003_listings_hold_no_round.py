from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("history", "0002_places_again")]

    operations = [migrations.RemoveField("listing", "round")]
