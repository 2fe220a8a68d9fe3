from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_event_edition"),
    ]

    operations = [
        migrations.RenameField(
            model_name="event",
            old_name="author_name",
            new_name="author_text",
        ),
        migrations.AddField(
            model_name="event",
            name="author_number",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="author_text",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="event",
            name="capacity",
            field=models.CharField(
                blank=True,
                choices=[
                    ("named", "Named"),
                    ("guest", "Guest"),
                    ("member", "Member"),
                    ("owner", "Owner"),
                    ("player", "Player"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="author_names",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="participant",
            name="stand_in",
            field=models.CharField(
                blank=True,
                choices=[
                    ("player", "Player"),
                    ("player_1", "Player 1"),
                    ("player_2", "Player 2"),
                    ("computer", "Computer"),
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("champion", "Champion"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="participant",
            name="name",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
