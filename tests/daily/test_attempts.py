"""One attempt a day, its count, and its place on the leaderboard."""

from uuid import uuid4

import pytest
from rest_framework.test import APIClient

from scoring.laws import Piece
from scoring.players.models import Identity
from simulator.daily import views
from simulator.daily.models import Attempt
from simulator.games.models import Game
from simulator.games.moves import BoardState
from simulator.physics import Coin
from simulator.physics.geometry import STRIKER_Y
from tests.daily.visitor import API, DAY_ONE, ONE_COIN, Visitor, leaders
from tests.games.seat import NUDGE, POT_THE_SITTER, POT_THE_STRIKER, Seat
from tests.players.cast import account

pytestmark = pytest.mark.usefixtures("board")


def put(seat, coins=ONE_COIN, strikes=0):
    game = seat.game
    game.take(BoardState(coins, strikes=strikes))
    game.save()


def test_a_reload_carries_on_and_a_finished_attempt_is_not_replaced():
    visitor = Visitor()
    visitor.strike(NUDGE)
    assert Visitor(visitor.another_tab()).update["scene"]["strikes"] == 1
    visitor.clear_in(1)
    assert Visitor(visitor.client).slug == visitor.slug
    assert visitor.send(strike=NUDGE).json() == {"type": ["The board is clear."]}
    assert visitor.record()["best"] is None


def test_a_pocketed_striker_adds_a_strike_and_shows_in_the_line_to_share():
    visitor = Visitor()
    update = visitor.strike(POT_THE_STRIKER)
    assert (update["scene"]["strikes"], visitor.day()["yours"]["share"]) == (2, "")
    assert "penalty" in update["call"]["why"]
    assert visitor.clear_in(2).day()["yours"]["share"] == (
        f"Carrom daily {DAY_ONE}: 4 strikes, par 3 ○×○● http://testserver/daily/{DAY_ONE}/"
    )


@pytest.mark.parametrize(
    ("before", "strike", "outcome", "strikes"),
    [
        (58, NUDGE, "playing", 59),
        (59, NUDGE, "failed", 60),
        (58, POT_THE_STRIKER, "failed", 60),
        (59, POT_THE_SITTER, "cleared", 60),
    ],
)
def test_the_day_is_over_after_sixty_strikes(before, strike, outcome, strikes):
    visitor = Visitor()
    put(visitor, strikes=before)
    visitor.strike(strike)
    yours = visitor.day()["yours"]
    assert (yours["outcome"], yours["strikes"]) == (outcome, strikes)
    assert len(leaders()) == (outcome == "cleared")
    assert ("Out of strikes" in visitor.client.get("/daily/").text) == (outcome == "failed")
    assert visitor.send(strike=NUDGE).status_code == (200 if outcome == "playing" else 400)


def test_with_no_room_the_board_starts_again_and_only_practice_forgets_the_count(clock):
    def block_the_line(seat):
        line = [Coin(Piece.WHITE, x, STRIKER_Y) for x in (-200, -130, -60, 60, 130, 200)]
        # The strike leaves a coin in the last gap.
        put(seat, (*line, Coin(Piece.QUEEN, 0, -100)), strikes=5)
        return seat.strike({"x": 10, "angle": 95, "speed": 1350})

    update = block_the_line(Visitor())
    assert [move["type"] for move in update["moves"]] == ["strike", "rack"]
    start = [{"kind": "queen", "x": 325, "y": 325}]
    assert (update["scene"]["coins"], update["scene"]["strikes"]) == (start, 6)

    scene = block_the_line(Seat(mode="practice"))["scene"]
    assert (len(scene["coins"]), scene["strikes"]) == (19, 0)
    clock("2026-03-05 12:00")
    seat = Seat()
    seat.slug = seat.client.post(f"{API}{DAY_ONE}/practice/").json()["id"]
    seat.url = f"/api/v1/games/{seat.slug}/"
    scene = block_the_line(seat)["scene"]
    assert (scene["coins"], scene["strikes"]) == (start, 0)


def test_a_strike_sent_twice_counts_once_and_a_stale_tab_is_told():
    visitor, envelope = Visitor(), {"id": str(uuid4()), "seq": 1}
    assert visitor.move(**envelope, strike=NUDGE) == visitor.move(**envelope, strike=NUDGE)
    assert visitor.send(seq=1, strike=NUDGE).status_code == 409
    assert visitor.send(strike=NUDGE | {"angle": 270}).status_code == 400
    assert visitor.send(next_board=True).status_code == 400
    assert visitor.scene["strikes"] == 1


def test_an_attempt_has_no_hints_and_is_its_owners_alone():
    visitor, other = Visitor(), Visitor()
    for tail in ("hints/", "again/", "moves/"):
        assert visitor.client.post(f"/api/v1/games/{visitor.slug}/{tail}").status_code == 404
    assert other.client.get(visitor.url).status_code == 403
    assert other.client.post(f"{visitor.url}moves/").status_code == 403
    practice = Seat(visitor.client, mode="practice")
    assert visitor.client.get(f"{API}attempts/{practice.slug}/").status_code == 404
    assert APIClient(enforce_csrf_checks=True).post(f"{API}attempts/").status_code == 403


def test_ties_share_a_rank_and_your_row_shows_from_any_page(monkeypatch):
    last = Visitor(name="<b>Dev").clear_in(3)
    Visitor(user=account("asha")).clear_in(2)
    Visitor(user=account("bala")).clear_in(2)
    Visitor(user=account("chen")).clear_in(1)
    Visitor().strike(NUDGE)
    everyone = [(1, "chen", 1), (2, "asha", 2), (2, "bala", 2), (4, "Guest <b>Dev", 3)]
    assert leaders() == everyone
    assert leaders(offset=2, limit=1) == everyone[2:3]
    assert last.client.get(f"{API}{DAY_ONE}/leaderboard/?limit=0").json().keys() == {"limit"}

    monkeypatch.setattr(views, "PAGE", 2)
    page = last.client.get("/daily/")
    assert [(row.guest, row.you) for row in page.context["rows"]] == [(False, False)] * 2
    own = page.context["own_row"]
    assert (own.rank, own.guest, own.you) == (4, True, True)
    assert "&lt;b&gt;Dev" in page.text
    assert last.client.get("/daily/?page=2").context["own_row"] is None


def test_a_name_that_cannot_be_used_is_refused_with_the_reason():
    client = Visitor(name="Mala").clear_in(1).client
    page = client.post(f"/daily/{DAY_ONE}/name/", {"name": "x" * 61}, "multipart", follow=True)
    assert "up to 60 characters" in page.text
    assert leaders() == [(1, "Guest Mala", 1)]


class TestSigningIn:
    @pytest.mark.parametrize(("as_account", "as_guest"), [(1, 3), (3, 1)])
    def test_the_accounts_own_attempt_stands_better_or_worse(self, as_account, as_guest):
        guest, user = Visitor().clear_in(as_guest), account()
        own = Visitor(user=user).clear_in(as_account)
        assert Visitor(guest.client, user).slug == own.slug
        assert leaders() == [(1, "asha", as_account)]
        assert (Attempt.objects.count(), Game.objects.count()) == (1, 1)

    def test_an_unfinished_one_stands_too(self):
        guest, user = Visitor().clear_in(1), account()
        Visitor(user=user).strike(NUDGE)
        assert Visitor(guest.client, user).scene["strikes"] == 1
        assert leaders() == []

    @pytest.mark.parametrize("had_a_look", [False, True])
    def test_an_account_that_has_not_struck_takes_the_guests_with_its_mark(self, had_a_look):
        guest, user = Visitor().clear_in(2), account()
        if had_a_look:
            Visitor(user=user)
        guest.client.force_login(user)
        day = guest.day()
        assert day["yours"]["row"] == {
            "rank": 1,
            "name": "asha",
            "guest": True,
            "strikes": 2,
            "you": True,
        }
        assert (day["streak"]["current"], Attempt.objects.count()) == (1, 1)

    def test_a_row_outlives_the_account_that_took_it(self):
        guest, user = Visitor().clear_in(1), account()
        Identity.objects.create(user=user)
        guest.client.force_login(user)
        assert "As a guest" in guest.client.get("/daily/").text
        user.delete()
        assert leaders() == [(1, "asha", 1)]
