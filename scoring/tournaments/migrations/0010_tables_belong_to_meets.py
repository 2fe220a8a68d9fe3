import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_a_meet_for_each_tournament")]

    operations = [
        migrations.RemoveConstraint(
            model_name="table",
            name="table_once",
        ),
        migrations.RemoveField(
            model_name="table",
            name="tournament",
        ),
        migrations.AlterField(
            model_name="table",
            name="meet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="tournaments.meet",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="meet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="events",
                to="tournaments.meet",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("meet", "number"), name="table_once"),
        ),
    ]
