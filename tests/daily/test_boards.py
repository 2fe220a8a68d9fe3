"""Making the boards, and when each may be seen."""

from collections import Counter
from random import Random

import msgspec
import pytest
from django.db import connection

from simulator import physics
from simulator.daily import challenges, tasks
from simulator.daily.models import Challenge
from simulator.games import moves
from tests.daily.visitor import API, DAY_ONE, DAY_TWO, Visitor, lay, leaders

pytestmark = pytest.mark.django_db


def test_a_scatter_is_nine_coins_that_leave_the_strikers_line_free():
    for seed in range(200):
        coins = challenges.scatter(Random(seed))
        physics.check_coins(coins)
        assert Counter(coin.kind for coin in coins) == {"queen": 1, "white": 4, "black": 4}
        assert physics.striker_spots(coins, "solo") == [(-219.1, 219.1)]


def test_par_is_the_median_and_a_board_that_hard_once_failed_is_thrown_away(monkeypatch):
    scores, boards = iter([5, 0, 5, 9, 6, 7]), []

    def clear(coins, dice):
        boards.append(coins)
        score = next(scores)
        return (challenges.PlayedStrike(None, moves.BoardState((), strikes=score), None),) * bool(
            score
        )

    monkeypatch.setattr(challenges, "RUNS", 3)
    monkeypatch.setattr(challenges, "clear", clear)
    puzzle = challenges.generate(Random(1))
    assert (puzzle.par, puzzle.proof[-1].table.strikes) == (7, 6)
    assert puzzle.coins == boards[-1] != boards[0]


def test_the_first_visit_makes_the_board_and_its_proof_clears_it(client, clock):
    answer = client.get(API)
    assert (answer.json()["date"], len(answer.json()["coins"])) == (DAY_ONE, 9)
    assert answer.json()["coins"][0].keys() == {"kind", "x", "y"}
    assert answer.json().keys() == {"date", "coins", "par", "ends_at", "closed", "yours", "streak"}
    assert not answer.cookies
    assert client.get(API).json() == answer.json()

    challenge, visitor = Challenge.objects.get(), Visitor(name="Mala")
    for played in challenge.proof:
        scene = visitor.strike(played["strike"])["scene"]
        assert scene["coins"] == played["table"]["coins"]
    assert leaders() == [(1, "Guest Mala", challenge.proof[-1]["table"]["strikes"])]
    assert scene["strikes"] <= challenge.par


def test_nobody_waits_for_a_board_that_is_being_made(client, clock, monkeypatch):
    meanwhile, generate = [], challenges.generate

    def visited(dice):
        if not meanwhile:
            meanwhile.extend([client.get("/daily/"), client.get(API)])
        return generate(dice)

    monkeypatch.setattr(challenges, "RUNS", 1)
    monkeypatch.setattr(challenges, "generate", visited)
    tasks.sweep()
    page, api = meanwhile
    assert (page.status_code, page["Refresh"]) == (503, "2")
    assert (api.status_code, api["Retry-After"]) == (503, "2")
    assert api.json()["detail"] in page.text
    assert client.get("/daily/").status_code == 200


def test_the_sweep_searches_outside_any_transaction_and_not_from_the_date(clock, monkeypatch):
    depths, clear = [], challenges.clear

    def watched(coins, dice):
        depths.append(len(connection.atomic_blocks))
        return clear(coins, dice)

    def swept():
        tasks.sweep()
        return {str(board): board.coins for board in Challenge.objects.all()}

    monkeypatch.setattr(challenges, "RUNS", 1)
    monkeypatch.setattr(challenges, "clear", watched)
    first = swept()
    assert first.keys() == {DAY_ONE, DAY_TWO}
    assert swept() == first
    assert set(depths) == {len(connection.atomic_blocks)}
    Challenge.objects.filter(date=DAY_ONE).delete()
    assert swept()[DAY_ONE] != first[DAY_ONE]


@pytest.mark.parametrize("zone", ["Asia/Kolkata", "America/Los_Angeles"])
def test_the_board_changes_at_midnight_utc_in_any_time_zone(client, board, clock, settings, zone):
    settings.TIME_ZONE = zone
    tomorrow = lay(DAY_TWO, physics.rosette()[:2])
    clock(f"{DAY_ONE} 23:59:59.999")
    assert client.get(API).json()["date"] == DAY_ONE
    assert client.get(API).json()["ends_at"] == f"{DAY_TWO}T00:00:00Z"
    assert client.get("/daily/").context["seconds_left"] == 0.001
    clock(f"{DAY_TWO} 00:00")
    today = client.get(API).json()
    assert (today["date"], msgspec.convert(today["coins"], physics.Coins)) == (
        DAY_TWO,
        tomorrow.coins,
    )


def test_no_route_serves_tomorrows_board(client, board):
    lay(DAY_TWO)
    for path in ("", "leaderboard/", "solution/"):
        assert client.get(f"{API}{DAY_TWO}/{path}").status_code == 404
    for path in ("", "play/"):
        assert client.get(f"/daily/{DAY_TWO}/{path}").status_code == 404
    for path in (f"{API}{DAY_TWO}/practice/", f"/daily/{DAY_TWO}/practise/"):
        assert client.post(path).status_code == 404
    begun = client.post(f"{API}attempts/", {"date": DAY_TWO}, "application/json")
    assert begun.json() == {"detail": "There is no board for that day."}
    assert client.get(f"{API}archive/").json() == {"count": 0, "results": []}
    assert "No past boards yet" in client.get("/daily/archive/").text


@pytest.mark.parametrize("day", ["2026-02-30", "0000-01-01", "9999-12-31", "2020-01-01"])
def test_asking_for_another_day_makes_no_board(client, board, day):
    assert client.get(f"{API}{day}/").status_code == 404
    assert Challenge.objects.count() == 1
