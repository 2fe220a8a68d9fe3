from typing import Any

from django.conf import settings
from django.db import migrations, models


def find_accounts(apps: Any, schema_editor: Any) -> None:
    named = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(username=models.OuterRef("by"))
    apps.get_model("sol", "Upload").objects.update(user=models.Subquery(named.values("pk")))


class Migration(migrations.Migration):
    dependencies = [
        ("sol", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            "upload",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
            ),
        ),
        migrations.RunPython(find_accounts, migrations.RunPython.noop),
    ]
