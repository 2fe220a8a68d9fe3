"""A round used to follow its stage's rules, even once it had been played.

Its results still say what a game was played to. Where that differs, the round gets it back.
"""

from statistics import mode
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

QUARTER_FINALS = 2


def options_at(plan: dict[str, Any], depth: int | None) -> dict[str, Any]:
    """`Plan.options_at`, as it was when this was written."""
    options = dict(plan["options"])
    if depth is None:
        return options
    if plan["lift_limit"] and depth <= QUARTER_FINALS:
        options["boards"] = None
        if options["change_sides"] == "fourth_board_or_halfway":
            options["change_sides"] = "halfway"
    if plan["best_of_three_from"] is not None and depth <= plan["best_of_three_from"]:
        options["games"] = max(options["games"], 3)
    return options


def restore_targets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rounds = apps.get_model("tournaments", "Round").objects.using(schema_editor.connection.alias)
    played = (
        rounds.filter(own_options__isnull=True, draw__stage__tournament__imported_from="")
        .exclude(fixtures__outcome="unplayed")
        .select_related("draw__stage")
    )
    for part in played:
        targets = list(part.fixtures.filter(automatic=False).values_list("target", flat=True))
        options = options_at(part.draw.stage.settings, part.depth)
        if targets and mode(targets) != options["game_points"]:
            part.own_options = options | {"game_points": mode(targets)}
            part.save(update_fields=["own_options"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_imported")]

    operations = [migrations.RunPython(restore_targets, migrations.RunPython.noop)]
