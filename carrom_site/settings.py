"""Every setting, driven by the environment. docs/settings.md is the reference."""

from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
import platformdirs
import tzlocal
from csp.constants import NONE, SELF
from django.conf import global_settings

from carrom_site.assets import add_cache_headers
from carrom_site.environment import broker_url, postgresql, sqlite, stored_key

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent


def _whole_number(name: str, default: int) -> int:
    given = env.str(name, "") or str(default)
    if not given.isdecimal():
        raise SystemExit(f"{name} must be a whole number.")
    return int(given)


# This installation

DATA_DIR = Path(
    env.str("CARROM_DATA_DIR", "") or platformdirs.user_data_dir("carrom", appauthor=False)
).expanduser()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.str("CARROM_SECRET_KEY", "") or stored_key(DATA_DIR / "secret_key")
except OSError as error:
    raise SystemExit(
        f"Cannot keep data in {DATA_DIR}: {error.strerror}. Set CARROM_DATA_DIR to another folder."
    ) from error

DEBUG = env.bool("CARROM_DEBUG", False)
RATE_LIMITS: bool = env.bool("CARROM_RATE_LIMITS", True)
WARM_UP: bool = env.bool("CARROM_WARM_UP", True)
AUTOMATIC_BACKUPS: bool = env.bool("CARROM_AUTOMATIC_BACKUPS", True)
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_200  # a list's preview can ask about each of its names

# Live updates

REDIS_URL: str = env.str("REDIS_URL", "")
if REDIS_URL and urlsplit(REDIS_URL).scheme not in {"redis", "rediss", "unix"}:
    raise SystemExit("REDIS_URL must look like redis://localhost:6379/0, or be left unset.")
MAX_STREAMS = _whole_number("CARROM_MAX_STREAMS", 10_000)

# Background work

CELERY_BROKER_URL = broker_url(REDIS_URL) if REDIS_URL else "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 5}
    # Between a sender's tries to connect. kombu's own pauses grow from 2 seconds to 30.
    CELERY_BROKER_TRANSPORT_OPTIONS |= {"interval_start": 0.25, "interval_max": 0.5}
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
# A pool of threads acknowledges a second or two late, so any limit here would stall a busy worker.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # wait for Redis however long it is away
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_IGNORE_RESULT = True
# Work that no person is waiting on has a queue and a worker of its own. To put a task there, add
# its name or a pattern below.
SLOW_QUEUE = "slow"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"celery": {}, SLOW_QUEUE: {}}
CELERY_TASK_ROUTES = {
    "scoring.history.tasks.*": SLOW_QUEUE,
    "scoring.ratings.tasks.*": SLOW_QUEUE,
    "scoring.transfer.tasks.*": SLOW_QUEUE,
    "simulator.arena.tasks.*": SLOW_QUEUE,
    "simulator.coach.tasks.advance": SLOW_QUEUE,
    "simulator.daily.tasks.*": SLOW_QUEUE,
}
# Each app's sweep looks in the database for work that is owed, every so many seconds.
CELERY_BEAT_SCHEDULE = {
    app: {"task": f"{app}.tasks.sweep", "schedule": seconds, "options": {"expires": seconds + 3}}
    for app, seconds in {
        "scoring.history": 30,
        "scoring.ratings": 30,
        "scoring.sol": 30,
        "scoring.tournaments": 5,
        "scoring.transfer": 3600,
        "simulator.arena": 2,
        "simulator.coach": 10,
        "simulator.daily": 600,
        "simulator.games": 1,
        "simulator.online": 2,
    }.items()
}

# Addresses

PUBLIC_URL: str = env.str("CARROM_PUBLIC_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("CARROM_ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in {"http", "https"} or not _public.hostname or _public.path:
        raise SystemExit("CARROM_PUBLIC_URL must look like https://carrom.example.org")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Database

_url = env.str("DATABASE_URL", "")
DATABASES = {"default": postgresql(_url) if _url else sqlite(DATA_DIR / "carrom.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Applications

INSTALLED_APPS = [
    "carrom_site",
    "scoring.web",
    "scoring.players",
    "scoring.live",
    "scoring.rulings",
    "scoring.matches",
    "scoring.tournaments",
    "scoring.signups",
    "scoring.series",
    "scoring.ratings",
    "scoring.history",
    "scoring.sol",
    "scoring.sharing",
    "scoring.transfer",
    "simulator.games",
    "simulator.online",
    "simulator.daily",
    "simulator.arena",
    "simulator.coach",
    "simulator.learn",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "scoring.web.versions.VersionMiddleware",
    "carrom_site.assets.NotModifiedMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "scoring.web.languages.LanguageMiddleware",
    "scoring.web.sessions.ReplacedSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "scoring.web.middleware.MalformedMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "scoring.players.accounts.identity.VisitMiddleware",
    "scoring.web.limits.BrowserMiddleware",
    "scoring.web.errors.RefusalMiddleware",
    "scoring.web.middleware.TooLargeMiddleware",
]
ROOT_URLCONF = "carrom_site.urls"

# The one way in which scoring asks the simulator for anything: see `scoring.transfer.hooks`.
SIMULATOR_TRANSFER = "simulator.transfer.SIMULATOR"

# Accounts

AUTH_USER_MODEL = "players.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["MinimumLength", "CommonPassword", "UserAttributeSimilarity"]
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "account"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

EMAIL_URL: str = env.str("EMAIL_URL", "")
if EMAIL_URL:
    if urlsplit(EMAIL_URL).scheme not in {"smtp", "smtp+tls", "smtp+ssl"}:
        raise SystemExit("EMAIL_URL must look like smtp+tls://user:password@host:587")
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    env.str("CARROM_EMAIL_FROM", "") or f"carrom@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)
CONTACT_EMAIL: str = env.str("CARROM_CONTACT_EMAIL", "")

# Pages

_packaged = PACKAGE_DIR / "templates"  # where the wheel puts them
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_packaged if _packaged.is_dir() else PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STORAGES = global_settings.STORAGES | {
    "staticfiles": {"BACKEND": "scoring.web.versions.VersionedStorage"}
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ADD_HEADERS_FUNCTION = add_cache_headers
WHITENOISE_ALLOW_ALL_ORIGINS = False

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("hi", "हिन्दी"),
    ("mr", "मराठी"),
    ("ta", "தமிழ்"),
    ("si", "සිංහල"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("it", "Italiano"),
]
LANGUAGE_COOKIE_NAME = "carrom_language"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.str("CARROM_TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"
try:
    ZoneInfo(TIME_ZONE)
except (LookupError, OSError, ValueError) as error:
    raise SystemExit("CARROM_TIME_ZONE must be a name such as Asia/Kolkata.") from error

# Browsers

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
SECURE_REFERRER_POLICY = "same-origin"
SESSION_ENGINE = "scoring.web.sessions"
SESSION_COOKIE_NAME = "carrom_session"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # a guest's only key; browsers allow no longer
# A hall's network is plain HTTP, where browsers drop secure cookies and reject an opener policy.
_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # asked from behind the proxy
SECURE_HSTS_SECONDS = _whole_number("CARROM_HSTS_SECONDS", 30 * 24 * 60 * 60) if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["scoring.web.serializers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "scoring.web.errors.api_exception_handler",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Carrom",
    "DESCRIPTION": "Rulings and matches under the ICF Laws, clubs, tournaments and the simulator.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],  # leave choices on their fields: many share the name "type"
}

# Django's own configuration prints nothing unless DEBUG is on.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}},
}
