from carrom_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.services.sample.urls"
LANGUAGES = [("en", "English"), ("de", "German")]
