from django.conf import settings
from django.db import migrations, models


def optional(to: str) -> models.ForeignKey:
    return models.ForeignKey(to, models.SET_NULL, null=True, related_name="+")


PROGRAMS = [
    ("online", "Played online"),
    ("example", "Example desk"),
    ("import_sol", "carrom import_sol"),
]


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0009_facts_in_the_log"),
        ("tournaments", "0004_shoot_outs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("change", "by", "old_by"),
        migrations.RenameField("change", "text", "old_text"),
        migrations.AlterField("change", "old_by", models.CharField(blank=True, max_length=60)),
        migrations.AlterField("change", "old_text", models.TextField(blank=True)),
        migrations.AddField("change", "facts", models.JSONField(default=list)),
        migrations.AddField(
            "change", "program", models.CharField(blank=True, choices=PROGRAMS, max_length=16)
        ),
        migrations.AddField("change", "author_number", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("change", "card", optional("matches.match")),
        migrations.AddField("change", "user", optional(settings.AUTH_USER_MODEL)),
    ]
