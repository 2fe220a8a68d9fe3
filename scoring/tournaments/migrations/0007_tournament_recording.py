from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_round_drawn_options")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="recording",
            field=models.CharField(
                choices=[
                    ("strokes", "Strokes"),
                    ("boards", "Board result"),
                    ("games", "Game score"),
                ],
                default="strokes",
                max_length=16,
            ),
        ),
    ]
