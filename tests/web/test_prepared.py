import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from scoring.matches import access
from scoring.matches.models import Match, Participant
from scoring.players.models import Identity
from scoring.web.prepared import EVERY_COLUMN, Prepared
from tests.matches.cast import start

pytestmark = pytest.mark.django_db


def columns(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return [(type(value), value) for value in values]


def test_it_reads_what_the_orm_reads_with_one_query(django_assert_num_queries):
    owner = Identity.objects.create()
    _other, match = start(), start(owner=owner)
    every = dict.fromkeys(["", "match", "match__owner", "match__club"], EVERY_COLUMN)
    seats = Prepared(Participant.objects.all, ["match__owner", "seat"], every)
    with django_assert_num_queries(1):
        [seat] = seats(owner.pk, 1)
        found = [seat, seat.match, seat.match.owner]
        assert seat.match.club is None
    usual = Participant.objects.get(match=match, seat=1)
    assert list(map(columns, found)) == list(map(columns, [usual, usual.match, usual.match.owner]))
    assert seats(owner.pk, 2) == []


def test_a_column_that_is_not_asked_for_is_deferred_and_a_value_stays_a_value():
    match = start()
    by_slug = Prepared(Match.umpired.all, ["slug"], {"": ["seq"]})
    [found] = by_slug(match.slug)
    assert "snapshot" in found.get_deferred_fields()
    assert found.snapshot == Match.objects.get().snapshot
    assert by_slug("' OR 1=1 --%s") == []


def test_a_path_may_end_in_a_comparison():
    match = start()
    after = Prepared(Participant.objects.all, ["match", "seat__gt"], {"": ["seat"]})
    assert [[one.seat for one in after(match.pk, seat)] for seat in (0, 1)] == [[1], []]


def test_a_taps_reading_locks_its_match_where_rows_can_be_locked():
    match = start()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        assert access._locked(match.slug) == [match]
    locks = queries[-1]["sql"].endswith('FOR NO KEY UPDATE OF "matches_match"')
    assert locks == (connection.vendor == "postgresql")
