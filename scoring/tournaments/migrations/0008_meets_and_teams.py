import django.db.models.deletion
from django.db import migrations, models

import scoring.matches.models


class Migration(migrations.Migration):
    dependencies = [
        # One of those before it reads a table's tournament.
        ("matches", "0010_round_facts"),
        ("players", "0006_closed_clubs_and_merged_records"),
        ("tournaments", "0007_tournament_recording"),
    ]

    operations = [
        migrations.CreateModel(
            name="Meet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=scoring.matches.models.new_slug,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("date", models.DateField()),
                ("days", models.PositiveSmallIntegerField(default=1)),
                ("location", models.CharField(blank=True, max_length=120)),
                ("time_zone", models.CharField(max_length=64)),
                ("implicit", models.BooleanField(default=False)),
                ("rest_minutes", models.PositiveSmallIntegerField(default=0)),
                ("day_starts", models.TimeField(null=True)),
                ("paused", models.BooleanField(default=False)),
                ("next_call_at", models.DateTimeField(db_index=True, null=True)),
                ("seq", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["-date", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="key",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="entry",
            name="plays_in",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="tournaments.entry",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="sits_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fixture",
            name="called_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="fixture",
            name="left_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="fixture",
            name="lineups",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="fixture",
            name="streamed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fixture",
            name="summed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fixture",
            name="tie",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="tournaments.fixture",
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="turn",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="not_before",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="kept",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="tie",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="change",
            name="program",
            field=models.CharField(
                blank=True,
                choices=[
                    ("online", "Played online"),
                    ("captain", "The team’s captain"),
                    ("entrant", "The entry form"),
                    ("example", "Example desk"),
                    ("import_sol", "carrom import_sol"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="meet",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="meets", to="players.club"
            ),
        ),
        migrations.AddField(
            model_name="meet",
            name="present",
            field=models.ManyToManyField(related_name="+", to="players.player"),
        ),
        migrations.AddField(
            model_name="table",
            name="meet",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="tournaments.meet",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="meet",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="events",
                to="tournaments.meet",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="teams", to="players.club"
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="tournaments.team",
            ),
        ),
    ]
