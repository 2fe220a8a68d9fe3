"""Each meet takes its tournament's slug, so that the printed table codes lead where they did."""

from typing import Any

from django.db import migrations


def make_meets(apps: Any, schema_editor: Any) -> None:
    meets = apps.get_model("tournaments", "Meet").objects
    for tournament in apps.get_model("tournaments", "Tournament").objects.order_by("pk"):
        names = "slug", "club_id", "name", "date", "location", "time_zone", "seq"
        same = {name: getattr(tournament, name) for name in names}
        tournament.meet = meets.create(implicit=True, **same)
        tournament.save(update_fields=["meet"])
        tournament.tables.update(meet=tournament.meet)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_meets_and_teams")]

    operations = [migrations.RunPython(make_meets)]
