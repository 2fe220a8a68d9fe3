from carrom_site.settings import *  # noqa: F403
from carrom_site.settings import CELERY_BEAT_SCHEDULE, CELERY_TASK_ROUTES, INSTALLED_APPS, env

INSTALLED_APPS = [*INSTALLED_APPS, "tests.services.sample"]
ROOT_URLCONF = "tests.services.sample.urls"
CELERY_TASK_ROUTES["tests.services.sample.tasks.*_slowly"] = "slow"
LANGUAGES = [("en", "English"), ("de", "German")]

if room := env.str("SAMPLE_BEAT_ENTERS", ""):
    CELERY_BEAT_SCHEDULE["sample"] = {
        "task": "tests.services.sample.tasks.enter",
        "args": [room],
        "schedule": 0.2,
    }
