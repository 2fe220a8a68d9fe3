"""Have the sweep place the players of finished tournaments again.

Those who forfeited a final were placed first, and a walkover counted for one game at most.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def owe(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database, owed = schema_editor.connection.alias, apps.get_model("history", "Owed")
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    finished = tournaments.filter(finished=True, imported_from="").values_list("pk", flat=True)
    owed.objects.using(database).bulk_create(owed(what="tournament", key=pk) for pk in finished)


class Migration(migrations.Migration):
    dependencies = [("history", "0001_initial"), ("tournaments", "0002_imported")]

    operations = [migrations.RunPython(owe, migrations.RunPython.noop)]
