"""Profiles, and how the index follows the desk and the club's records."""

from io import StringIO

import pytest
from django.core.management import call_command

from scoring.draws import Outcome
from scoring.history import index, tasks
from scoring.history.models import Alias, Listing, Word
from scoring.players import merges, records
from scoring.players.lists import matching, rows
from scoring.players.models import Identity, Player, Role
from scoring.ratings import real_boards
from scoring.tournaments.stages import draws
from scoring.tournaments.stages.results import Score
from tests.history.cast import found, played, profile, read, results
from tests.matches.pages.samples import game, stored
from tests.online.cast import pair
from tests.players.cast import member
from tests.tournaments.cast import BY, Event, plan, won_by
from tests.tournaments.test_cards import Phone


def record(client, player):
    [career] = profile(client, player)["careers"]
    return tuple(career["record"].values())


@pytest.fixture
def final():
    """P1 and P2 are about to meet."""
    event = Event(2, plan("round_robin"))
    event.publish()
    [fixture] = event.to_play
    event.names = str(fixture.a), str(fixture.b)
    event.players = fixture.a.player, fixture.b.player
    event.games = fixture.round.options.games // 2 + 1
    return event


def test_a_profile_has_record_form_rivals_and_head_to_head(client):
    owner = Identity.objects.create()
    for sides in [("Asha", "Ben"), ("Ben", "Asha"), ("Asha & Eva", "Dev & Ben"), ("Dev", "Asha")]:
        played(*sides, owner=owner)
    stored(game(25, 0), owner=owner)  # still in play
    asha, ben, eva = (Player.objects.get(name=name) for name in ("Asha", "Ben", "Eva"))
    about = profile(client, asha)
    assert record(client, asha) == (2, 0, 2)
    assert about["form"] == ["lost", "won", "lost", "won"]
    assert [(one["name"], *one["record"].values()) for one in about["rivals"]] == [
        ("Ben", 2, 0, 1),
        ("Dev", 1, 0, 1),
    ]
    meetings = client.get(f"/api/v1/players/{ben.pk}/against/{asha.pk}/").json()
    assert meetings["record"] == {"won": 1, "drawn": 0, "lost": 2}
    assert (meetings["form"], len(meetings["latest"])) == (["lost", "won", "lost"], 4)
    assert "Played 4 Won 2 Drawn 0 Lost 2" in read(client, f"/players/{asha.pk}/")
    assert "Asha 2 won Ben 1 won 3 matches" in read(client, f"/players/{asha.pk}/against/{ben.pk}/")
    assert "They have not met" in read(client, f"/players/{asha.pk}/against/{eva.pk}/")


def test_a_player_without_matches_has_a_page_and_a_missing_one_has_none(client):
    player = Player.objects.create(name="Asha")
    assert "No matches yet" in read(client, f"/players/{player.pk}/")
    for address in ["/players/404/", f"/api/v1/players/{player.pk}/against/{'9' * 30}/"]:
        assert client.get(address).status_code == 404


def test_a_finished_tournament_gives_results_places_and_a_rating_chart(client):
    event = Event(3, plan("round_robin")).finish()
    real_boards.recompute(event.club.pk)
    assert len(found(client)) == 3  # and no bye
    second = event.entry("P2").player
    about = profile(client, second)
    assert [(place["rank"], place["field"]) for place in about["places"]] == [(2, 3)]
    assert (about["tournaments"], about["titles"]) == (1, 0)
    assert profile(client, event.entry("P1").player)["titles"] == 1
    end = second.standing.rating.value
    assert [about["ratings"][0]["before"], about["ratings"][-1]["after"]] == [1500, end]
    assert f"From 1500 to {end} over the last 2 rated" in read(client, f"/players/{second.pk}/")
    assert client.get(results(client)[0]["url"]).status_code == 200
    club = client.get(event.club.get_absolute_url()).text
    assert club.count(f'href="/players/{second.pk}/"') == 2  # in its ranking, and its players


def test_a_typed_result_follows_corrections_and_a_walkover_is_in_no_record(client, final):
    first, second = final.players
    assert found(client) == []
    final.enter(*final.names, won_by(0, games=final.games))
    assert (record(client, first), record(client, second)) == ((1, 0, 0), (0, 0, 1))
    final.enter(*final.names, won_by(1, games=final.games), confirmed=True)
    assert record(client, first) == (0, 0, 1)
    assert results(client)[0]["games"][0] == [10, 25]
    final.enter(*final.names, Score(Outcome.WALKOVER, winner=0), confirmed=True)
    assert record(client, first) == record(client, second) == (0, 0, 0)
    assert "Walkover" in read(client, "/matches/")
    final.enter(*final.names, Score(Outcome.UNPLAYED), confirmed=True)
    assert found(client) == profile(client, first)["places"] == []


def test_a_withdrawn_draw_leaves_the_list(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    draws.withdraw(final.tournament, BY, final.programme.draws[0].pk, confirmed=True)
    assert found(client) == []


def test_an_umpired_fixture_is_one_line_and_the_desks_result_stands_over_the_card(client, final):
    phone = Phone(final, member(final.club, Role.UMPIRE)).scan()
    phone.tap(type="board", winner=0, men=4, queen=0)
    [line] = results(phone.client, mine=1)
    assert (line["match"], line["games"], line["live"]) == (phone.match.slug, [[7, 0]], True)
    final.enter(*final.names, won_by(1, games=final.games), confirmed=True)
    [line] = results(client)
    assert (line["match"], line["games"][0], line["winner"]) == (phone.match.slug, [10, 25], 1)


def test_a_claimed_record_brings_its_matches_into_my_matches(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    client.force_login(final.user)
    identity = Identity.objects.create(user=final.user)
    assert found(client, mine=1) == []
    Player.objects.filter(pk=final.players[1].pk).update(claimed_by=identity)
    assert len(found(client, mine=1)) == 1
    assert "Your profile" in read(client, "/matches/", mine=1)


def test_a_renamed_player_is_found_by_the_new_name_alone(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    records.amend(final.players[0], {"name": "Zoë"})
    tasks.sweep()
    assert found(client, q="zoe") == [f"Zoë v {final.names[1]}"]
    assert found(client, q=final.names[0]) == []
    assert not Word.objects.filter(text=final.names[0].lower()).exists()


def test_a_player_is_found_by_the_country_that_a_list_fills_in(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    row = rows.ListRow(2, (rows.Person(final.names[0], country="Maldives"),))
    matching.store(final.club, matching.match([row], final.club.players.all()))
    tasks.sweep()
    assert Alias.objects.get(player=final.players[0]).text == "p1 maldives"


def test_a_merge_joins_two_histories_at_once(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    drop, opponent = final.players
    keep = merges.merge(Player.objects.create(name="Zoë", club=final.club), drop)
    assert record(client, keep) == (1, 0, 0)
    assert [one["name"] for one in profile(client, opponent)["rivals"]] == ["Zoë"]
    tasks.sweep()
    assert f"/players/{keep.pk}/" in client.get("/matches/?q=zoe").text


def test_an_online_game_is_in_both_guests_matches_and_in_the_online_record(client):
    first, second = pair()
    for person in (first, second) * 2:
        person.strike()
    first.do("resign")
    assert len(found(first.client, mine=1)) == len(found(second.client, mine=1)) == 1
    [career] = profile(client, second.identity.persona)["careers"]
    assert (career["simulated"], career["record"]["won"]) == (True, 1)
    assert f"/replay/{first.slug}/" in client.get(results(client, kind="online")[0]["url"]).text


def test_a_match_between_teams_is_in_every_members_record_and_in_no_head_to_head(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    partner, third = (Player.objects.create(name=name, club=final.club) for name in ("X", "Y"))
    final.players[0].entries.update(partner=partner, third=third)
    index.tournament(final.tournament)
    assert record(client, third) == (1, 0, 0)
    assert [profile(client, one)["rivals"] for one in (third, *final.players)] == [[], [], []]


def test_the_index_can_be_rebuilt_from_nothing(client, final):
    final.enter(*final.names, won_by(0, games=final.games))
    played("Asha", "Ben")
    before = results(client), profile(client, final.players[0])
    Listing.objects.all().delete()
    call_command("reindex", stdout=(said := StringIO()))
    assert said.getvalue() == "Matches listed: 2\n"
    assert (results(client), profile(client, final.players[0])) == before
