from datetime import date

import pytest

from scoring.history import tasks
from scoring.laws import RefusedError
from scoring.laws import match as laws
from scoring.matches import log
from scoring.matches.pages.scoreboard import score_frame
from scoring.players.models import Player
from scoring.tournaments.changes import changing
from scoring.tournaments.hall import cards
from scoring.tournaments.stages import slams
from tests.history.cast import played, profile, read, stroke
from tests.matches.cast import enter
from tests.matches.pages.samples import MISS, add, board, correction
from tests.tournaments.cast import BY
from tests.tournaments.leagues.cast import League

WHITE, BLACK = board(0, 9, queen=0, slam=True), board(0, 7, queen=0, slam=True)


def made(client, name):
    tasks.sweep()
    [career] = profile(client, Player.objects.get(name=name))["careers"]
    figures = {one["name"]: one["value"] for one in career["figures"]}
    return figures["white_slams"], figures["black_slams"]


def totals(client, by, query=""):
    answer = client.get(f"/api/v1/slams/?{query}").json()
    return [(one["name"], one["white"], one["black"]) for one in answer[by]]


def test_a_slam_entered_as_a_result_counts_is_announced_and_goes_with_a_correction(client):
    match = played("Asha", "Ben", WHITE)
    assert "White slam!" in score_frame(match).data
    match = add(match, BLACK)
    assert "Black slam!" in score_frame(match).data
    assert (made(client, "Asha"), made(client, "Ben")) == ((1, 1), (0, 0))
    assert "White slams Finished from the break 1 2 boards" in read(
        client, f"/players/{Player.objects.get(name='Asha').pk}/"
    )
    match = add(match, MISS)
    assert "slam!" not in score_frame(match).data
    add(match, correction(1, 1, board(0, 8, queen=0)))
    assert made(client, "Asha") == (0, 1)


def test_in_doubles_it_is_of_the_partner_whose_turn_it_was(client):
    finish = stroke(black=8), stroke(black=1, queen=True)
    match = played("Asha & Anil", "Ben & Bina", MISS, *finish, board(1, 9, queen=1, slam=True))
    assert "White slam by" in score_frame(match).data
    assert [made(client, name) for name in ("Ben", "Bina", "Asha")] == [(1, 1), (0, 0), (0, 0)]


def test_the_desk_counts_them_too_and_they_are_listed(client):
    league = League(3)
    one, two, three = (league.entry(f"P{n}").player_id for n in (1, 2, 3))
    Player.objects.filter(pk__in=[one, three]).update(plays_for="Thane")
    league.score("P1", "P2", (25, 14), played_on=date(2025, 12, 4))
    typed, carded = league.between("P1", "P2"), league.between("P2", "P3")
    client.force_login(league.user)
    page = f"/tournaments/{league.tournament.slug}/desk/fixtures/{typed.pk}/slams/"
    client.post(page, {f"white_{one}": 2, f"black_{two}": 1})

    with changing(league.tournament, BY) as desk:
        own = desk.own(desk.programme.fixtures, carded.pk, "fixture")
        card = cards.match_for(desk, own, cards.OpeningToss(1), "Uma", "boards")
    boards = [laws.BoardResult(1, men=9, queen=1, slam=n == 0) for n in range(3)]
    enter(card, *boards, laws.SignOff("Uma"), author=log.Author("Uma"))
    assert totals(client, "players") == [("P1", 2, 0), ("P3", 1, 0), ("P2", 0, 1)]
    slams.count(league.tournament, BY, carded.pk, {three: (1, 1)})  # in place of the card's
    assert made(client, "P3") == (1, 1)

    year = str(league.tournament.today.year)
    assert totals(client, "seasons") == [(year, 1, 1), ("2025", 2, 1)]
    assert totals(client, "clubs", f"club={league.club.slug}") == [("Thane", 3, 1)]
    assert totals(client, "tournaments", "season=2025&plays_for=Thane") == [("Club night", 2, 0)]
    listed = read(client, f"/slams/?player={two}")
    assert "White slams 0 Black slams 1" in listed
    assert "P2 1 black slam 4 Dec 2025 · Club night · P1 – P2" in listed

    with pytest.raises(RefusedError, match="too few points"):
        slams.count(league.tournament, BY, carded.pk, {two: (1, 0)})
    with pytest.raises(RefusedError, match="not in that match"):
        slams.count(league.tournament, BY, carded.pk, {one: (1, 0)})
    with pytest.raises(RefusedError, match="too few points"):
        slams.count(league.tournament, BY, typed.pk, {one: (9, 0)})
    league.score("P1", "P2", (0, 25))
    assert (league.between("P1", "P2").slams, totals(client, "seasons")) == (None, [(year, 1, 1)])
