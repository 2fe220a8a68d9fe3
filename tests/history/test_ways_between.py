"""The links that join a match, its players and their club."""

import re

import pytest

from tests.history.cast import played, read
from tests.tournaments.cast import Event, plan

pytestmark = pytest.mark.django_db


def test_each_name_on_a_match_leads_to_its_own_profile(client):
    match = played("Asha & Anil", "Ben & Bina", first_break=1)
    html = client.get(match.get_absolute_url()).text
    links = re.findall(r'<a href="/players/(\d+)/"><bdi>(\w+)', html)
    players = {seat.name: str(seat.player_id) for seat in match.participants.all()}
    assert links == [(players[name], name) for name in ("Asha", "Anil", "Ben", "Bina")]
    assert "Head to head" not in html


def test_a_singles_match_and_a_search_for_an_opponent_lead_to_the_head_to_head(client):
    match = played("Asha", "Ben")
    asha, ben = match.participants.values_list("player", flat=True)
    for address in (match.get_absolute_url(), f"/matches/?player={asha}&q=ben"):
        assert f'href="/players/{asha}/against/{ben}/">Head to head' in client.get(address).text


def test_a_club_with_a_long_past_folds_its_earlier_tournaments_away(client):
    first = Event(0, plan("swiss"))
    for _ in range(6):
        Event(0, plan("swiss"), club=(first.club, first.user))
    shown, folded = read(client, first.club.get_absolute_url()).split("2 earlier tournaments")
    assert (shown.count("Club night"), folded.count("Club night")) == (5, 2)
