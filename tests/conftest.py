import contextlib
import os
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import translation
from playwright.sync_api import expect, sync_playwright

from hatch_build import compile_messages
from scoring.web import limits
from tests.browser.profiles import PATIENCE_MS
from tests.services.postgres import Postgres
from tests.services.process import MissingProgramError, program
from tests.services.races import connected_to, copy_of
from tests.services.redis import Redis
from tests.services.site import HALL, Site, migrated_sqlite

ON_DJANGOS_DATABASE = {"db", "transactional_db", "django_db_setup"}
#: Tests with one of these choose a database for themselves.
ON_THEIR_OWN = {"either_database", "on_postgresql", "postgres", "browser"}


def pytest_addoption(parser):
    parser.addoption(
        "--postgresql", action="store_true", help="run only the database tests, on PostgreSQL"
    )


def pytest_configure(config):
    """An install compiles the translations, which may have been edited since."""
    if not hasattr(config, "workerinput"):
        compile_messages()


def pytest_collection_modifyitems(config, items):
    def repeats(item):
        fixtures = set(item.fixturenames)
        uses_one = item.get_closest_marker("django_db") or fixtures & ON_DJANGOS_DATABASE
        return uses_one and not fixtures & ON_THEIR_OWN and not item.get_closest_marker("once")

    if config.getoption("postgresql"):
        items[:] = filter(repeats, items)

    # Files that use the browser go last (see `browser`), and the longest of them first, so that
    # no worker is left with a long one at the end.
    with_browser = {item.path for item in items if "browser" in item.fixturenames}
    with_stack = {item.path for item in items if "stack" in item.fixturenames}
    order = sorted(with_browser, key=lambda p: (p not in with_stack, -p.stat().st_size, p))
    places = {path: place for place, path in enumerate(order, start=1)}
    items.sort(key=lambda item: places.get(item.path, 0))


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The test database starts as a copy of a migrated one, in a folder of this run's own."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, django_db_modify_db_settings):
    with contextlib.ExitStack() as stack:
        if request.config.getoption("postgresql"):
            with skip_if_missing():
                server = stack.enter_context(Postgres())
            stack.enter_context(connected_to(server.url()))
        else:
            Path(settings.DATABASES["default"]["TEST"]["NAME"]).write_bytes(migrated_sqlite())
        yield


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


@pytest.fixture(autouse=True)
def back_to_english():
    """A request leaves its language active in the thread, where the next test would find it."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def postgres():
    with skip_if_missing(), Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated(postgres, django_db_blocker):
    """The name of a database to copy, which is much quicker than migrating another."""
    url = postgres.new_database()
    with django_db_blocker.unblock(), connected_to(url):
        call_command("migrate", verbosity=0)
    return url.rpartition("/")[2]


@pytest.fixture
def postgres_url(postgres, migrated):
    """A database with empty tables on a real PostgreSQL."""
    return copy_of(postgres, migrated)


@pytest.fixture
def on_postgresql(postgres_url, django_db_blocker):
    """In place of `db`: the test itself runs on PostgreSQL, and commits. Gives the address."""
    with django_db_blocker.unblock(), connected_to(postgres_url):
        yield postgres_url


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


@pytest.fixture(scope="session")
def browser():
    """One Chromium for all the tests of a process.

    Playwright keeps an event loop running in this thread, where Django then refuses to query.
    So browser tests talk to `site` over HTTP, and their files run after all the others.
    """
    with skip_if_missing():
        chromium = program(
            "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
        )
    arguments = ["--disable-gpu", f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
    arguments += ["--in-process-gpu"]  # Each frame would otherwise cross to another process.
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)
