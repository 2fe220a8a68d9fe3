"""The real settings, kept away from the developer's own data, database and Redis."""

import gc
import os
import tempfile

gc.set_threshold(20_000)  # as the `carrom` command does

for name in list(os.environ):
    if name.startswith("CARROM_") or name in {"DATABASE_URL", "REDIS_URL"}:
        del os.environ[name]

_data_dir = tempfile.TemporaryDirectory(prefix="carrom-tests-", ignore_cleanup_errors=True)
os.environ["CARROM_DATA_DIR"] = _data_dir.name
os.environ["CARROM_TIME_ZONE"] = "UTC"

from carrom_site.settings import *  # noqa: E402, F403
from carrom_site.settings import DATA_DIR, DATABASES  # noqa: E402

# In memory SQLite locks differently, and threads could not race as they do in use.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

# Every test client loads the middleware afresh, which would otherwise read every static file.
WHITENOISE_AUTOREFRESH = True

# The real one takes a third of a second, on purpose. A `Site` still uses it.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Celery is on memory:// with no worker here: a task runs only when a test calls it.
