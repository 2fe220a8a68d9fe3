"""The site goes down in the middle of a game."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.matches.models import Match
from simulator.games import readiness
from simulator.online import tasks
from simulator.online.models import Duel, Pulse
from simulator.online.play import outages
from tests.online.cast import pair, underway
from tests.services.process import wait_until


@pytest.fixture
def sweep(monkeypatch):
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args: task(*args))
    return tasks.sweep


def up_for(time, seconds):
    for _beat in range(seconds // 2):
        outages.beat()
        time.passes(seconds=2)
    outages.beat()


@pytest.mark.parametrize("first_to_notice", ["pulse", "player"])
def test_the_time_is_given_back_once(time, sweep, first_to_notice):
    first, _second = underway(time, clock="5+0")
    up_for(time, 20)
    revision = first.look()["revision"]
    time.passes(hours=2)
    sweep()  # The workers of a server may be up all along.
    if first_to_notice == "pulse":
        outages.beat()
    assert first.clocks() == [285_000, 300_000]
    up_for(time, 10)
    assert (first.clocks(), first.look()["revision"]) == ([275_000, 300_000], revision + 1)
    first.strike()


def test_a_short_restart_is_given_back_to_a_player_who_strikes_at_once(time):
    first, _second = underway(time, clock="5+0")
    up_for(time, 20)
    time.passes(seconds=10)
    first.strike()
    assert first.clocks() == [285_000, 300_000]


def test_with_both_browsers_closed_the_rest_of_the_time_still_runs_out(time, sweep):
    first, _second = underway(time, clock="5+0")
    time.passes(seconds=295)
    outages.beat()
    time.passes(hours=2)
    up_for(time, 8)
    sweep()
    assert first.duel.match.winner is None
    up_for(time, 2)
    sweep()
    assert first.duel.match.winner == 1


def test_a_flag_that_fell_before_stays_down(time):
    first, _second = underway(time, clock="5+0")
    time.passes(seconds=300)
    outages.beat()
    time.passes(hours=2)
    assert first.look()["ending"] == "time"


def test_a_last_minute_is_kept_and_a_game_begun_since_gains_nothing(time):
    _first, waiting = underway(time, clock="none")
    time.passes(minutes=2)
    waiting.do("call")
    up_for(time, 20)
    time.passes(hours=2)
    newcomer, _other = pair()
    outages.beat()
    assert [person.look()["due"]["in_ms"] for person in (waiting, newcomer)] == [45_000, 300_000]


@pytest.mark.parametrize("first_to_notice", ["pulse", "player"])
def test_a_clock_that_is_set_back_gives_nobody_time_and_a_flag_still_falls(
    time, sweep, first_to_notice
):
    first, _second = underway(time, clock="5+0")
    up_for(time, 20)
    time.passes(hours=-1)
    if first_to_notice == "player":
        first.do("call")  # refused, in a game with a clock
    up_for(time, 10)
    assert first.clocks() == [270_000, 300_000]
    time.passes(hours=2)  # and an outage after it is still given back
    up_for(time, 6)
    assert first.clocks() == [269_000, 300_000]
    up_for(time, 270)
    sweep()
    assert first.duel.match.winner == 1


def test_a_game_begun_just_after_the_clock_is_set_back_loses_nothing(time):
    outages.beat()
    time.passes(hours=-1)
    newcomer, _other = pair()
    outages.beat()
    assert newcomer.look()["due"]["in_ms"] == 300_000


@pytest.mark.django_db(transaction=True)
def test_a_server_makes_good_before_it_answers_and_then_keeps_the_pulse(monkeypatch):
    monkeypatch.setattr(outages, "BEAT", timedelta(milliseconds=20))
    pair()
    due, stopped = Duel.objects.get().due_at, timezone.now() - timedelta(minutes=1)
    Pulse.objects.create(pk=1, at=stopped)
    Match.objects.update(updated_at=stopped)
    with outages.keeping_pulse():
        assert Duel.objects.get().due_at > due + timedelta(minutes=1)
        started = timezone.now()
        wait_until(lambda: Pulse.objects.get().at > started)


@pytest.mark.django_db(transaction=True)
def test_a_server_that_is_compiling_the_simulator_keeps_no_pulse(monkeypatch):
    pair()
    asked = []
    monkeypatch.setattr(outages, "BEAT", timedelta(milliseconds=20))
    monkeypatch.setattr(readiness, "is_compiling", lambda: asked.append(True) or True)
    with outages.keeping_pulse():
        wait_until(lambda: len(asked) > 2)
    assert not Pulse.objects.exists()
