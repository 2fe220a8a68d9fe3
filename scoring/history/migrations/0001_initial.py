import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0005_shared_matches"),
        ("players", "0004_personas"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Owed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "what",
                    models.CharField(
                        choices=[
                            ("match", "Match"),
                            ("tournament", "Tournament"),
                            ("player", "Player"),
                        ],
                        max_length=16,
                    ),
                ),
                ("key", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("umpired", "On a real board"),
                            ("computer", "Against the computer"),
                            ("local", "Two players"),
                            ("practice", "Practice"),
                            ("online", "Online"),
                            ("daily", "Daily challenge"),
                            ("arena", "Between computers"),
                        ],
                        max_length=16,
                    ),
                ),
                ("public", models.BooleanField()),
                ("round", models.TextField()),
                ("outcome", models.CharField(max_length=16)),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("text", models.TextField()),
                ("stamp", models.CharField(max_length=32)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.club",
                    ),
                ),
                (
                    "fixture",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listing",
                        to="tournaments.fixture",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listing",
                        to="matches.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Author",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "identity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.identity",
                    ),
                ),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="authors",
                        to="history.listing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.TextField()),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="history.listing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("simulated", models.BooleanField()),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("drawn", "Drawn"),
                            ("lost", "Lost"),
                            ("walkover", "Walkover"),
                            ("absent", "Absent"),
                            ("open", "Open"),
                        ],
                        max_length=8,
                    ),
                ),
                ("opponent", models.BigIntegerField(null=True)),
                ("second_opponent", models.BigIntegerField(null=True)),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="history.listing",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("rank", models.PositiveIntegerField()),
                ("field", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("simulated", models.BooleanField()),
                ("boards", models.PositiveIntegerField()),
                ("strokes", models.PositiveIntegerField()),
                ("pocketing", models.PositiveIntegerField()),
                ("longest_run", models.PositiveIntegerField()),
                ("queens", models.PositiveIntegerField()),
                ("dues", models.PositiveIntegerField()),
                ("fouls", models.PositiveIntegerField()),
                ("breaks", models.PositiveIntegerField()),
                ("breaks_won", models.PositiveIntegerField()),
                ("icf_boards", models.PositiveIntegerField()),
                ("white_slams", models.PositiveIntegerField()),
                ("black_slams", models.PositiveIntegerField()),
                (
                    "listing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="history.listing",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
                "indexes": [models.Index(fields=["player"], name="history_ali_player__433470_idx")],
            },
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(
                condition=models.Q(("public", True)), fields=["id"], name="in_public"
            ),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(fields=["tournament", "id"], name="history_lis_tournam_386cea_idx"),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(
                condition=models.Q(("public", True)), fields=["kind", "id"], name="by_kind"
            ),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(fields=["club", "id"], name="history_lis_club_id_b63038_idx"),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(
                fields=["club", "kind", "id"], name="history_lis_club_id_76c178_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["word", "listing"], name="history_men_word_117ee0_idx"),
        ),
        migrations.AddIndex(
            model_name="part",
            index=models.Index(
                fields=["player", "listing", "verdict"], name="history_par_player__d682b0_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="part",
            index=models.Index(
                fields=["player", "simulated", "verdict"], name="history_par_player__e6d395_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="part",
            index=models.Index(
                fields=["player", "opponent", "verdict", "listing"],
                name="history_par_player__82976a_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="part",
            index=models.Index(
                fields=["player", "second_opponent", "verdict", "listing"],
                name="history_par_player__7c8251_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(
                fields=["player", "date", "rank"], name="history_pla_player__d79da9_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=[
                    "player",
                    "simulated",
                    "boards",
                    "strokes",
                    "pocketing",
                    "longest_run",
                    "queens",
                    "dues",
                    "fouls",
                    "breaks",
                    "breaks_won",
                    "icf_boards",
                    "white_slams",
                    "black_slams",
                ],
                name="history_tal_player__9384d5_idx",
            ),
        ),
    ]
