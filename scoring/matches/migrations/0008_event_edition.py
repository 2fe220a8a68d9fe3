from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_grants_of_earlier_umpires"),
    ]

    operations = [
        # The events that are there were ruled on by the first edition.
        migrations.AddField(
            model_name="event",
            name="edition",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="event",
            name="edition",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
