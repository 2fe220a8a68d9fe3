"""A level game keeps its score and has a winner, wherever its result goes."""

import pytest

from scoring.laws import Options
from scoring.laws.options import LevelGame
from scoring.tournaments import ratings
from scoring.tournaments.entries import roster
from scoring.tournaments.stages.results import Score, ScoresError
from tests.tournaments.cast import BY, Event, plan
from tests.tournaments.desk.test_day import line
from tests.tournaments.pages.visitor import source, text
from tests.tournaments.test_cards import Phone

pytestmark = pytest.mark.django_db

LEVEL, FIRST, SECOND = (12, 12), (25, 3), (3, 25)


def shot(kind, players=2, games=1, **details):
    options = Options(games=games, level_game=LevelGame.SHOOT_OUT)
    event = Event(players, plan(kind, options=options), **details)
    event.publish()
    return event


def stored(event):
    fixture = event.programme.fixtures[0]
    return fixture.winner, fixture.shoot_outs


def test_a_shoot_out_sent_to_the_api_is_a_win_everywhere(client):
    event = shot("swiss")
    client.force_login(event.user)
    api = f"/api/v1/tournaments/{event.tournament.slug}/"
    score = {"fixture": event.to_play[0].pk, "games": [LEVEL], "shoot_outs": [1]}
    client.post(f"{api}results/", {"scores": [score]}, "application/json")

    [fixture] = client.get(f"{api}fixtures/").json()["results"]
    assert (fixture["games"], fixture["winner"], fixture["shoot_outs"]) == ([[12, 12]], 1, [1])
    rows = client.get(f"{api}standings/").json()["results"]
    assert [(*r["names"], r["points"], r["draws"], r["total"]) for r in rows] == [
        ("P2", 2, 0, 12),
        ("P1", 0, 0, 12),
    ]
    assert "Shoot-out to P2" in text(event, "pairings")
    assert "Lost 12–12 (shoot-out lost)" in text(event, "entrant", event.entry("P1").pk)
    assert 'P1,P2,"Played, with a shoot-out",P2,12,12' in source(event, "export", "results", "csv")
    assert "P1,P2,Won by shoot-out,P2,12,12" in client.get("/matches.csv").text
    assert [result.winner for result in ratings.played(event.tournament.fixtures)] == [1]


def test_a_shoot_out_typed_at_the_desk_sends_its_winner_on(client):
    event = shot("knockout", players=3, games=3)
    client.force_login(event.user)
    [fixture], desk = event.to_play, f"/tournaments/{event.tournament.slug}/desk/"
    typed = line(fixture, *FIRST, *LEVEL, *SECOND)
    refusal = client.post(f"{desk}scores/", typed).json()["refusal"]
    assert refusal == "Game 2 is level. Say who won its shoot-out."
    client.post(f"{desk}scores/", typed | {f"shoot-out-{fixture.pk}": ["", "1", ""]})
    assert event.pairings == ["P1-P3"]
    assert "25–3, 12–12 (shoot-out to P3), 3–25" in event.trail[0].text
    shown = client.get(desk, {"round": fixture.round_id}).context["desk"].lines[-1]
    assert shown.shoot_outs == ["", "1", ""]


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ((LEVEL, SECOND), [1, None]),
        ((FIRST, SECOND, LEVEL), [None, None, 1]),
        ((LEVEL, SECOND, SECOND), [0, None, None]),
    ],
)
def test_the_matchs_winner_says_who_won_its_only_shoot_out(games, expected):
    event = shot("swiss", games=3)
    event.enter("P1", "P2", Score(games=games, winner=1))
    assert stored(event) == (1, expected)


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        (Score(games=(LEVEL, LEVEL), winner=1), "Game 1 is level"),
        (Score(games=(FIRST, FIRST), shoot_outs=(1,)), "only for a level game"),
        (Score(games=(LEVEL, FIRST), shoot_outs=(0, None, 1)), "only for a level game"),
        (Score(games=(LEVEL, FIRST), shoot_outs=(1,)), "do not decide"),
        (Score(games=(LEVEL, FIRST), shoot_outs=(0,), winner=1), "to the other side"),
    ],
)
def test_a_shoot_out_that_cannot_be_is_refused(score, cause):
    with pytest.raises(ScoresError, match=cause):
        shot("swiss", games=3).enter("P1", "P2", score)


def test_correcting_only_who_won_the_shoot_out_changes_the_result():
    event = shot("swiss")
    for side in (0, 1):
        event.enter("P1", "P2", Score(games=(LEVEL,), shoot_outs=(side,)))
        assert stored(event) == (side, [side])
    event.enter("P1", "P2", Score(games=(FIRST,)))
    assert stored(event) == (0, [])


def test_a_signed_card_brings_its_shoot_out_to_the_desk(client):
    event = shot("swiss", tables=1, desk_accepts=True)
    phone = Phone(event).scan()
    assert phone.tap(type="game", winner=1, **{"score[]": LEVEL}) == ""
    assert phone.tap(type="sign_off", umpire="Uma") == ""
    client.force_login(event.user)
    desk = f"/tournaments/{event.tournament.slug}/desk/"
    assert "Won by <bdi>P2</bdi>" in client.get(desk).text
    client.post(f"{desk}fixtures/{event.fixture('P1', 'P2').pk}/accept/")
    assert (stored(event), event.fixture("P1", "P2").overrules_card) == ((1, [1]), False)


def test_a_withdrawal_between_games_keeps_those_that_were_played():
    event = shot("swiss", games=3, tables=1)
    phone = Phone(event).scan()
    phone.tap(type="game", winner=0, **{"score[]": LEVEL})
    roster.withdraw(event.tournament, BY, event.entry("P1").pk, confirmed=True)
    assert (event.fixture("P1", "P2").outcome, *stored(event)) == ("retired", 1, [0])
