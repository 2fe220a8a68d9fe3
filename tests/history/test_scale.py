"""What keeps a page's cost from growing with the archive. `tests.benchmarks.history` times it."""

import json
import os
import re
import subprocess
import sys

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.history.archive import A_WEEK, Archive
from tests.history.asking import answers, browser_of
from tests.services.site import ROOT

#: The vocabulary and the players' names are scanned on purpose, and so are the few clubs.
SHORT = re.compile(r'FROM "(history_word|history_alias|players_club)"')


def queries(client, archive):
    found = {}
    for name, address in archive.pages().items():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address).status_code == 200
        found[name] = [query["sql"] for query in captured]
    return found


def scans(sql):
    """The tables that it reads whole. The walk down `in_public` stops when the page is full."""
    with connection.cursor() as cursor:
        steps = [step for *_ids, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
    return [step for step in steps if re.match(r"SCAN (?!subquery|.*in_public)", step)]


def test_no_page_makes_more_queries_as_the_archive_grows_or_reads_a_whole_table():
    archive = Archive()
    client = browser_of(archive)
    archive.grow_to(A_WEEK)
    few = queries(client, archive)
    archive.grow_to(2 * A_WEEK)
    for name, made in queries(client, archive).items():
        assert len(made) == len(few[name]) <= 16, name
        for sql in made:
            assert len(scans(sql)) <= len(SHORT.findall(sql)), sql


def test_postgresql_gives_the_same_answers(postgres_url):
    own = {"DATABASE_URL": postgres_url, "DJANGO_SETTINGS_MODULE": "carrom_site.settings"}
    asking = [sys.executable, "-m", "tests.history.asking"]
    printed = subprocess.check_output(asking, cwd=ROOT, env=os.environ | own, timeout=120)
    assert json.loads(printed) == answers()
