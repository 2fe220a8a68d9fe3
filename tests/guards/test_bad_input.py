"""Nothing that can be sent makes a server error. SQLite and PostgreSQL choke on different things.

For a long run on both, set GUARDS_EXAMPLES to the number of requests that schemathesis is to make
up for each operation of the API. Otherwise it sends only one that works.
"""

import os
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain, product
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.http import QueryDict
from django.urls import resolve
from hypothesis import HealthCheck, Phase, example, given, seed, settings
from hypothesis import strategies as st

from tests.guards.reads import reads
from tests.guards.routes import route_of
from tests.guards.visitors import CSRF_TOKEN, File, undone
from tests.guards.world import API, MARKUP, built
from tests.guards.writes import writes

LONG_RUN = int(os.environ.get("GUARDS_EXAMPLES", 0))
NUL, HUGE = "a\0b", 2**64
MORE = ["", -1, 2**31, 2**63 - 1, "²", "9" * 5000, "1e999", MARKUP, "0001-01-01", "9999-12-31"]


@pytest.fixture
def world(request, database, settings):
    request.getfixturevalue(database)
    settings.RATE_LIMITS = False
    with built() as world:
        yield world


def on(database):
    """The long run is on both."""
    return pytest.mark.parametrize("database", ["db", "on_postgresql"] if LONG_RUN else [database])


def test_the_schema_is_valid_and_made_without_a_warning(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")


def shape(route):
    return re.sub(r"<.*?>|{.*?}", "*", route.lstrip("/"))


@st.composite
def cases(draw, operation, row):
    """Schemathesis's own, with most ids and some fields taken from a request that works."""
    mode = draw(st.sampled_from(schemathesis.GenerationMode))
    case = draw(operation.as_strategy(generation_mode=mode))
    real = resolve(urlsplit(row.path).path).kwargs.values()
    for name, value in zip(re.findall("{(.*?)}", operation.path), real, strict=True):
        if draw(st.integers(0, 9)) < 9:
            case.path_parameters[name] = str(value)
    if isinstance(case.body, dict):
        for name, value in getattr(row, "data", {}).items():
            if name != "Bearer" and draw(st.integers(0, 2)) < 2:
                case.body[name] = value.content if isinstance(value, File) else value
    return case


def sound_case(operation, row):
    """The request that works, to show that the others get past the door."""
    real = map(str, resolve(urlsplit(row.path).path).kwargs.values())
    case = operation.Case(
        path_parameters=dict(zip(re.findall("{(.*?)}", operation.path), real, strict=True))
    )
    if data := {k: v for k, v in getattr(row, "data", {}).items() if k != "Bearer"}:
        files = {name: value.content for name, value in data.items() if isinstance(value, File)}
        case.body = data | files
        case.media_type = "multipart/form-data" if files else "application/json"
    return case


def try_operation(operation, row, statuses):
    headers = {"X-CSRFToken": CSRF_TOKEN}
    key = getattr(row, "data", {}).get("Bearer")

    @seed(25)
    @settings(
        max_examples=LONG_RUN or 1,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate] if LONG_RUN else [Phase.explicit],
        suppress_health_check=list(HealthCheck),
    )
    @example(sound_case(operation, row))
    @given(cases(operation, row))
    def send(case):
        # A made-up token would be refused before the session is looked at.
        case.headers.pop("Authorization", None)
        if token := key or row.by.token:
            case.headers["Authorization"] = f"Bearer {token}"
        with undone():
            response = case.call(headers=headers, cookies=row.by.cookies)
        statuses[response.status_code] += 1
        assert response.status_code < 500, f"{case.formatted_path} {case.query} {case.body}"

    send()


@pytest.mark.once
@pytest.mark.django_db
@on("db")
def test_the_schema_has_every_operation_and_none_makes_a_server_error(request, world, checking):
    rows = {("GET", shape(route_of(read.path))): read for read in reads(world)}
    rows |= {(write.method, shape(route_of(write.path))): write for write in writes(world)}
    # As Django's own client does, since the connection holds the world.
    for signal in signals.request_started, signals.request_finished:
        signal.disconnect(close_old_connections)
        request.addfinalizer(partial(signal.connect, close_old_connections))
    described = {("GET", shape(f"{API}/schema/"))}
    schema, statuses = schemathesis.openapi.from_wsgi(f"{API}/schema/", get_wsgi_application()), {}
    for result in schema.get_all_operations():
        operation = result.ok()
        described.add(name := (operation.method.upper(), shape(operation.path)))
        with checking(operation.label):
            try_operation(operation, rows[name], statuses.setdefault(operation.label, Counter()))
    print(len(statuses), "operations:", dict(sum(statuses.values(), Counter())))
    assert described == {name for name in rows if name[1].startswith("api/")}
    assert [label for label, seen in statuses.items() if min(seen) >= 300] == []


def spoilt(data, bad):
    """Copies of a body, each with one value replaced, however deep it lies."""
    if isinstance(data, dict):
        for name, value in data.items():
            if name != "Bearer":
                yield from (data | {name: other} for other in spoilt(value, bad))
    elif isinstance(data, list) and data:
        yield from ([other, *data[1:]] for other in spoilt(data[0], bad))
    elif LONG_RUN or isinstance(data, int) == isinstance(bad, int):
        yield bad


def parameters(read):
    """The names that its view looks for in the query."""
    asked = set()

    class Watched(QueryDict):
        def __getitem__(self, name):
            asked.add(name)
            return super().__getitem__(name)

        def __contains__(self, name):
            asked.add(name)
            return super().__contains__(name)

    with patch("django.core.handlers.wsgi.QueryDict", Watched), undone():
        read.send(read.by)
    return sorted(asked)


def bad_reads(world, values):
    """Unless the run is long, one row stands for its route, and one route for a view's query."""
    routes, queries = set(), set()
    for read in reads(world):
        path, _mark, query = read.path.partition("?")
        if route_of(path) in routes and not (query or LONG_RUN):
            continue
        routes.add(route_of(path))
        for name, bad in product(parameters(read), values):
            if (asked := (resolve(path).func, query, name, bad)) not in queries or LONG_RUN:
                queries.add(asked)
                address = f"{path}?{query}&{urlencode({name: bad})}"
                yield address, partial(read.by.get, address)
        for other in numbered(path, values):
            yield other, partial(read.by.get, other)


def bad_writes(world, values):
    for write in writes(world):
        for data in (data for bad in values for data in spoilt(write.data, bad)):
            yield f"{write.request} {data}", partial(replace(write, data=data).send, write.by)
        for other in numbered(write.path, values):
            yield other, partial(write.by.send, write.method, other, write.data)


def numbered(path, values):
    for number, bad in product(re.finditer(r"(?<=/)\d+(?=/)", path), values):
        if isinstance(bad, int):
            yield f"{path[: number.start()]}{bad}{path[number.end() :]}"


@pytest.mark.once
@pytest.mark.django_db
@on("on_postgresql")
def test_a_nul_or_a_huge_number_anywhere_is_no_server_error(world, checking):
    """Pages have no schema, so each field and number of a request that works is spoilt in turn."""
    statuses, values = Counter(), [NUL, HUGE, *MORE * bool(LONG_RUN)]
    for label, request in chain(bad_reads(world, values), bad_writes(world, values)):
        with checking(label[:300]), undone():
            response = request()
            statuses[response.status_code] += 1
            assert response.status_code < 500, response.exc_info
    print(dict(statuses))
    assert statuses[400] > 100
