"""The computer's clock is set while the site runs. Online games are in `test_outages`."""

from datetime import timedelta

import pytest
from django.utils import timezone

from carrom_site import clock
from scoring.laws import Options, Stroke
from scoring.laws.match import Concede
from scoring.matches.models import Match
from scoring.tournaments.hall import tables
from tests.live.listeners import client
from tests.matches.cast import enter, start
from tests.services.process import wait_until
from tests.services.sample import sample_site
from tests.site.test_background import count
from tests.tournaments.cast import BY, Event, plan

HOUR = timedelta(hours=1)
EITHER_WAY = pytest.mark.parametrize("step", [-HOUR, 24 * HOUR], ids=["back", "forward"])


def test_beat_goes_on_and_each_step_is_noticed_once():
    with sample_site(SAMPLE_BEAT_ENTERS="clock") as site:
        for seconds in -3600, 7200:
            wait_until(lambda: count(site, "clock"))
            client().post(f"{site.url}/sample/set-the-clock", params={"by": seconds})
            before = count(site, "clock")
            wait_until(lambda before=before: count(site, "clock") > before + 5)
            wait_until(lambda seconds=seconds: f"set by {seconds:+} seconds" in site.output)
        assert site.output.count("clock was set") == 2


@pytest.fixture
def set_clock(db, monkeypatch):
    """Ten minutes pass, and then the clock is set."""

    def by(step):
        now = timezone.now() + timedelta(minutes=10) + step
        monkeypatch.setattr(timezone, "now", lambda: now)
        clock.correct(step)

    return by


@EITHER_WAY
def test_a_round_keeps_the_time_that_it_had_left_and_its_screens_hear(set_clock, step):
    tournament = Event(4, plan("knockout")).tournament
    tables.start_clock(tournament, BY, 45)
    tournament.refresh_from_db()
    seq = tournament.seq
    set_clock(step)
    tournament.refresh_from_db()
    assert (round(tournament.seconds_left / 60), tournament.seq) == (35, seq + 1)


@EITHER_WAY
def test_a_game_keeps_the_time_that_it_had_left_and_a_finished_one_its_times(set_clock, step):
    timed = enter(start(options=Options(minutes=30)), Stroke(white=1))
    finished = enter(start(), Concede(0))
    times = list(finished.events.values_list("at"))
    set_clock(step)
    assert round((timezone.now() - timed.events.get().at) / timedelta(minutes=1)) == 10
    assert Match.objects.get(pk=timed.pk).created_at <= timed.events.get().at
    assert list(finished.events.values_list("at")) == times
