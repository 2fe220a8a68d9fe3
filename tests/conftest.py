import contextlib
import os

import pytest
from django.core.management import call_command
from playwright.sync_api import sync_playwright

from scoring.web import limits
from tests.services.postgres import Postgres
from tests.services.process import MissingProgramError, program
from tests.services.races import connected_to, copy_of
from tests.services.redis import Redis
from tests.services.site import HALL, Site


@contextlib.contextmanager
def skip_if_missing():
    try:
        yield
    except MissingProgramError as error:
        if os.environ.get("CI") == "true":
            pytest.fail(f"{error}, and CI skips nothing", pytrace=False)
        pytest.skip(str(error))


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    limits.counts.reset()


@pytest.fixture(scope="session")
def postgres():
    with skip_if_missing(), Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """An empty database on a real PostgreSQL."""
    return postgres.new_database()


@pytest.fixture(scope="session")
def migrated(postgres, django_db_blocker):
    """The name of a database to copy, which is much quicker than migrating another."""
    url = postgres.new_database()
    with django_db_blocker.unblock(), connected_to(url):
        call_command("migrate", verbosity=0)
    return url.rpartition("/")[2]


@pytest.fixture
def on_postgresql(postgres, migrated, django_db_blocker):
    """In place of `db`: the test itself runs on PostgreSQL, and commits. Gives the address."""
    url = copy_of(postgres, migrated)
    with django_db_blocker.unblock(), connected_to(url):
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, transactional_db):
    """Asking for SQLite's by name has pytest-django create it, and run these tests last."""
    if request.param == "postgresql":
        request.getfixturevalue("on_postgresql")


@pytest.fixture
def redis_server():
    with skip_if_missing(), Redis() as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


@pytest.fixture(scope="session")
def site():
    """A running site that tests share. To stop or kill one, start a `Site` of your own."""
    with Site(CARROM_RATE_LIMITS="off", CARROM_ALLOWED_HOSTS=HALL) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="module")
def browser():
    """Chromium, for one module at a time.

    Playwright keeps an event loop running in this thread, where Django then refuses to query.
    So browser tests talk to `site` over HTTP, and the loop is gone before other modules run.
    """
    with skip_if_missing():
        chromium = program("chromium", "chromium-browser", "google-chrome")
    arguments = ["--disable-gpu", f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)
