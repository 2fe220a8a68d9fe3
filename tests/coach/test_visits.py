"""From a simulated match's page: back to the board, to the replay and to the coach."""

import re

import pytest
from django.test import Client

from scoring.matches.models import Match
from tests.arena.conftest import held_queue  # noqa: F401
from tests.arena.ring import Ring
from tests.coach.pupil import A_SITTER, Drilling
from tests.games.seat import NUDGE, Seat
from tests.matches.pages.markup import words
from tests.online.cast import pair
from tests.transfer.cast import file_of, imported

pytestmark = pytest.mark.django_db


def page(person):
    return person.client.get(f"/matches/{person.slug}/").text


def buttons(html):
    found = re.findall(r'<a class="button(?: primary)?" href="([^"]+)">([^<]+)</a>', html)
    return {label: address for address, label in found}


def test_an_unfinished_game_leads_its_owner_back_to_the_board_and_to_the_coach():
    seat = Seat(mode="computer", level="hard", rules="icf")
    assert "Hard · ICF" in words(page(seat))
    assert buttons(page(seat)) == {"Back to the game": f"/play/?game={seat.slug}"}

    drill = Drilling.at(A_SITTER)
    drill.strike(NUDGE)
    assert buttons(page(drill)) == {
        "Back to the game": drill.page,
        "Replay": f"/replay/{drill.slug}/",
        "Review with the coach": f"/replay/{drill.slug}/?review",
    }


def test_a_shared_game_offers_a_stranger_only_its_replay():
    seat = Seat(mode="practice")
    seat.strike(NUDGE)
    Match.objects.update(shared=True)
    assert list(buttons(Client().get(f"/matches/{seat.slug}/").text)) == ["Replay"]


def test_a_rated_match_is_watched_live_and_reviewed_once_it_is_over():
    first, second = pair(rated=True)
    first.strike()
    table, replay = f"/online/{first.slug}/", f"/replay/{first.slug}/"
    assert buttons(page(second)) == {"Back to the game": table, "Replay": replay}
    for address in (f"/matches/{first.slug}/", replay):
        assert buttons(Client().get(address).text)["Watch it live"] == table

    assert first.do("resign").status_code == 200
    assert list(buttons(page(second))) == ["Replay", "Review with the coach"]
    loser = first.duel.match.lineup.sides[0]
    assert f"Winner 0 Match lost by {loser}. Resigned." in words(page(second))
    assert 'data-side="1"' in second.client.get(replay).text


def test_computers_in_play_can_be_watched_but_a_copy_has_no_board_to_go_to(client, held_queue):  # noqa: F811
    ring = Ring()
    bout = ring.series.bouts.get()
    address = bout.game.match.get_absolute_url()
    assert buttons(client.get(address).text) == {"Watch it live": bout.get_absolute_url()}

    seat = Seat(mode="local")
    content = file_of(seat.client, seat.game.match)
    seat.game.match.delete()
    assert buttons(client.get(imported(client, content).get_absolute_url()).text) == {}
