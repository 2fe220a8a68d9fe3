import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest
from pytest_django.asserts import assertContains

from scoring.matches.log import MOST_EVENTS
from scoring.matches.models import Match
from scoring.players.accounts.identity import GUEST
from scoring.players.models import Identity
from scoring.transfer import importer
from scoring.transfer.document import MOST_BYTES, BadFileError, read
from scoring.transfer.importer import import_match
from tests.transfer.cast import SIMULATED, UMPIRED, look_around, upload

pytestmark = pytest.mark.django_db
GONE = object()


def doctored(document, path, value):
    document = deepcopy(document)
    *way, last = path
    if value is GONE:
        del reduce(getitem, way, document)[last]
    else:
        reduce(getitem, way, document)[last] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "That file is empty"),
        (b"Name,Club\nAsha,Hill", "not a match’s JSON file"),
        (b"PK\x03\x04", "ZIP archive"),
        (b'{"players": []}', "not a match that Carrom has exported"),
        (
            b'{"format": "carrom-match", "version": 7}',
            "is version 7, and this release reads up to 2",
        ),
        (b'{"format": "carrom-match", "version": 1, "log": [', "cut short"),
        (b"[" * 100_000, "not a match’s JSON file"),
        (b"[" + b"{}," * (MOST_BYTES // 4) + b"{}]", "more values than any match"),
        (b"[" + b"0," * (MOST_BYTES // 3) + b"0]", "more values than any match"),
        (b'{"format": "carrom-match", "log": [[%s0]]}' % (b"0," * 9999), "more values than any"),
        (b" " * (MOST_BYTES + 1), "The limit is 12 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_page_names_what_is_wrong_with_a_file(client, content, cause):
    assertContains(upload(client, content), cause)


@pytest.mark.parametrize(
    ("file", "path", "value", "cause"),
    [
        (UMPIRED, ("result", "winner"), 1, "not what its log adds up to"),
        (UMPIRED, ("log", 3), GONE, "Entry 4 is missing"),
        (UMPIRED, ("log", 9, "data", "white"), 5, "Entry 10: Only 2 white men"),
        (UMPIRED, ("log", 0, "undone_by"), None, "Entry 1: The log’s undos"),
        (UMPIRED, ("log", 3, "board"), 2, "Entry 4: It is filed under the wrong"),
        (UMPIRED, ("log", 12, "data", "reason"), GONE, "Entry 13: reason"),
        (UMPIRED, ("log", 5, "at"), "2999-01-01T00:00:00Z", "Entry 6: Its date, 2999-01-01"),
        (UMPIRED, ("match", "title"), "a\x00", "U\\+0000"),
        (UMPIRED, ("match", "time_zone"), "Mars/Olympus", "no time zone Mars/Olympus"),
        (UMPIRED, ("match", "options", "games"), 10**6, "heading: games"),
        (UMPIRED, ("log", 0, "data", "\ud800"), 1, "U\\+D800"),
        (UMPIRED, ("match", "key"), "secret", "unknown field `key`"),
        (SIMULATED, ("log", 0, "data", "strike", "speed"), 1e9, "Entry 1: The speed"),
        (SIMULATED, ("log", 0, "data", "strike", "spin"), 1, "no field 'spin'"),
        (SIMULATED, ("log", 0, "data", "strike", "x"), float("nan"), "not finite"),
        (SIMULATED, ("log", 0, "data", "table", "coins", 1), GONE, "table does not agree"),
        (SIMULATED, ("log", 0, "data", "table", "coins", 1, "x"), 900, "not inside the frame"),
        (SIMULATED, ("simulation", "levels", 0), "wizard", "wizard"),
    ],
)
def test_a_doctored_file_is_refused_with_the_place_and_the_cause(file, path, value, cause):
    with pytest.raises(BadFileError, match=cause):
        import_match(doctored(json.loads(file.read_bytes()), path, value), None)
    assert not Match.objects.exists()


@pytest.mark.parametrize(("file", "kind"), [(UMPIRED, "stroke"), (SIMULATED, "strike")])
def test_a_match_that_fills_the_file_has_not_too_many_values(file, kind):
    document = json.loads(file.read_bytes())
    entry = next(entry for entry in document["log"] if entry["type"] == kind)
    compact = json.JSONEncoder(separators=(",", ":")).encode
    count = min(MOST_EVENTS, (MOST_BYTES - 5000) // len(compact(entry) + ","))
    assert len(read(compact(document | {"log": [entry] * count}).encode()).log) == count


def test_a_log_that_would_grow_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(importer, "MOST_WORK", 20)
    with pytest.raises(BadFileError, match="more boards and entries"):
        import_match(UMPIRED.read_bytes(), None)


def paths(node, here=()):
    inner = node.items() if isinstance(node, dict) else enumerate(node)
    for key, value in inner:
        yield (*here, key)
        if isinstance(value, dict | list) and not (key in ("coins", "rest") and len(here) > 2):
            yield from paths(value, (*here, key))


STRANGE = [GONE, None, True, False, -1, 0, 1, 2, 99, 2**31 - 1, 0.5, "", "x", "\ud800", [], {}, [1]]


def try_damage(client, file, seed, tries, most_shown):
    """How many damaged files were refused, and how many were stored and shown."""
    document, random = json.loads(file.read_bytes()), Random(seed)
    places, owner, refused, shown = list(paths(document)), Identity.objects.create(), 0, 0
    session = client.session
    session[GUEST] = str(owner.pk)
    session.save()
    for _ in range(tries):
        path = random.choice(places)
        alike = random.choice([other for other in places if other[-1] == path[-1]])
        value = random.choice([random.choice(STRANGE), reduce(getitem, alike, document)])
        if value == reduce(getitem, path, document):
            continue
        try:
            match = import_match(doctored(document, path, value), owner).match
        except BadFileError:
            refused += 1
            continue
        if shown < most_shown:
            shown += 1
            look_around(client, match)
        match.delete()
    return refused, shown


@pytest.mark.parametrize("file", [UMPIRED, SIMULATED], ids=["umpired", "simulated"])
def test_a_randomly_damaged_file_is_refused_or_else_every_page_shows_it(client, file):
    refused, shown = try_damage(client, file, seed=1, tries=40, most_shown=3)
    assert refused > 10
    assert shown == 3


@pytest.mark.parametrize(
    "facts",
    [
        {"happened": [{"key": "gossip"}]},
        {"happened": [{"key": "waived", "side": 7}]},
        {"happened": [{"key": "may_demand", "count": "many"}]},
        {"happened": [{"key": "stroke", "player": 3, "parts": []}]},
        {"happened": [], "grounds": [{"key": "because"}]},
    ],
)
def test_facts_that_no_page_could_word_are_refused(client, facts):
    content = doctored(json.loads(UMPIRED.read_bytes()), ("log", 0, "facts"), facts)
    assertContains(upload(client, content), "Entry 1: Its facts are not those of any ruling.")
