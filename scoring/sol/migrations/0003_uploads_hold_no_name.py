from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the last, since PostgreSQL alters no table whose keys it has yet to check.
    dependencies = [("sol", "0002_uploads_by_account")]

    operations = [migrations.RemoveField("upload", "by")]
