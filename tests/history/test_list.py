from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from scoring.laws.match import BoardResult
from scoring.matches.log import Author
from scoring.matches.models import Match
from scoring.players.models import Identity, Player
from scoring.tournaments.changes import changing
from scoring.tournaments.hall import cards
from tests.history.cast import API, WON, found, guest, played, read, results
from tests.matches.cast import enter
from tests.matches.pages.samples import FINAL, IN_PLAY, UNDO, add, stored
from tests.players.cast import account
from tests.tournaments.cast import BY, Event, plan, won_by


def test_an_empty_list_says_what_to_do(client):
    page = read(client, "/matches/")
    assert "No matches yet" in page
    assert "Umpire a match" in page
    assert "Whatever you umpire or play is kept here" in read(client, "/matches/", mine=1)


def test_the_list_gives_status_games_and_winner_with_the_newest_first(client):
    FINAL.stored()
    match = IN_PLAY.stored()
    page = read(client, "/matches/")
    order = ["In play", "Asha 25 9 Ben 14 12", "Won by default", "Asha & Anil Winner 26 10 1"]
    assert sorted(order, key=page.index) == order
    Match.objects.filter(pk=match.pk).update(updated_at=timezone.now() - timedelta(days=1))
    assert "Unfinished Asha 25 9" in read(client, "/matches/")


def test_a_match_is_listed_from_its_set_up_and_follows_its_log(client):
    match = stored()
    assert [line["outcome"] for line in results(client)] == ["unplayed"]
    match = add(match, *WON)
    assert [(line["winner"], line["games"]) for line in results(client)] == [
        (0, [[25, 3], [25, 9]])
    ]
    add(match, UNDO)
    assert [(line["winner"], line["live"]) for line in results(client)] == [(None, True)]


def test_search_finds_a_player_or_event_in_any_script_and_case(client):
    stored()
    stored(sides=[["Élodie"], ["கிருஷ்ணா"]], title="Кубок (B)")
    for sought in ["ÉLODIE", "e\u0301lodie", "elodie", "கிருஷ்", "élodie КУБОК", "  lodi "]:
        assert found(client, q=sought) == ["Élodie v கிருஷ்ணா"], sought


def test_a_search_is_text_and_not_a_pattern(client):
    stored()
    for sought in [".*", "%", "as+ha", "[", "\\", "Asha Zed", "' OR 1=1 --"]:
        assert found(client, q=sought) == [], sought
    assert "No match found" in read(client, "/matches/", q="%")


def test_a_match_in_which_two_words_fit_is_listed_once(client):
    played("Anil", "Anita")
    assert found(client, q="ani") == ["Anil v Anita"]


def test_player_and_opponent_go_by_the_record_and_the_side(client):
    owner = Identity.objects.create()
    for sides in [("Asha", "Ben"), ("Asha & Ben", "Dev & Eva"), ("Dev & Ben", "Eva & Asha")]:
        played(*sides, owner=owner)
    played("Asha", "Ben")  # two other people
    asha, ben = (owner.players.get(name=name).pk for name in ("Asha", "Ben"))
    assert len(found(client, player=asha)) == len(found(client, opponent=asha)) == 3
    assert found(client, player=asha, opponent=ben) == ["Dev & Ben v Eva & Asha", "Asha v Ben"]
    assert found(client, player=asha, opponent=ben, q="eva") == ["Dev & Ben v Eva & Asha"]


def test_a_search_offers_players_and_then_only_their_opponents(client):
    played("Asha", "Ben")
    played("Benita", "Dev")
    asha, ben, benita = (Player.objects.get(name=one).pk for one in ("Asha", "Ben", "Benita"))
    page = client.get("/matches/", {"q": "ben", "kind": "umpired"}).text
    assert f'"/matches/?kind=umpired&amp;player={ben}"' in page
    assert f"/players/{benita}/" in page
    page = client.get("/matches/", {"q": "ben", "player": asha}).text
    assert f'"/matches/?player={asha}&amp;opponent={ben}"' in page
    assert "Benita" not in page


def test_filters_of_club_tournament_and_kind_combine(client):
    events = [Event(2, plan("knockout")) for _ in range(2)]
    for event in events:
        event.publish()
        event.enter("P1", "P2", won_by(0, games=event.to_play[0].round.options.games // 2 + 1))
    stored()
    (club, slug), (_, other) = ((event.club.slug, event.tournament.slug) for event in events)
    assert [line["tournament"] for line in results(client, club=club)] == [slug]
    assert [line["tournament"] for line in results(client, tournament=other)] == [other]
    assert found(client, club=club, tournament=other) == []
    assert found(client, club=club, kind="online") == found(client, kind="online") == []
    assert found(client, club=club, kind="umpired", q="night p1") == ["P1 v P2"]
    assert found(client, club=club, player=events[1].entry("P1").player_id) == []
    assert f'<option value="{slug}">Club night' in client.get("/matches/", {"club": club}).text


def test_a_matchs_day_is_that_of_the_hall_and_both_ends_are_included(client):
    evening = datetime(2026, 3, 14, 20, tzinfo=UTC)
    played("Asha", "Ben", on=evening, zone="Asia/Kolkata")
    played("Dev", "Eva", on=evening + timedelta(hours=8), zone="America/Chicago")
    assert found(client, since="2026-03-15") == ["Asha v Ben"]
    assert found(client, since="2026-03-14", until="2026-03-14") == ["Dev v Eva"]
    assert len(found(client, since="0001-01-01", until="9999-12-31")) == 2


def test_pages_turn_both_ways_and_a_new_match_moves_nothing(client):
    for number in range(5):
        stored(title=str(number))

    def turn(address):
        page = client.get(address).json()
        return "".join(line["event"] for line in page["results"]), page["previous"], page["next"]

    first, newer, older = turn(f"{API}?limit=2")
    assert (first, newer) == ("43", None)
    stored(title="5")
    second, _, older = turn(older)
    third, newer, older = turn(older)
    assert (second, third, older) == ("21", "0", None)
    seen = []
    while newer:
        titles, newer, _ = turn(newer)
        seen.append(titles)
    assert seen == ["21", "43", "54"]


def test_the_forms_blanks_are_dropped_from_the_address(client):
    response = client.get("/matches/?q=asha&kind=&since=&fbclid=1")
    assert response["Location"] == "/matches/?q=asha"
    assert client.get("/matches/?q=")["Location"] == "/matches/"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"q": "a" * 121}, "no more than 120 characters"),
        ({"q": "a\0"}, "Null characters"),
        ({"q": "a " * 13}, "12 words at most"),
        ({"player": 404}, "no such player"),
        ({"opponent": "9" * 30}, "less than or equal"),
        ({"club": "gone"}, "no such club"),
        ({"tournament": "gone"}, "no such tournament"),
        ({"kind": "chess"}, "not a valid choice"),
        ({"since": "2026-02-30"}, "YYYY-MM-DD"),
        ({"until": "2001-01-01", "since": "2001-01-02"}, "before the first"),
        ({"before": "x"}, "valid integer"),
    ],
)
def test_a_bad_filter_is_named_and_the_rest_still_works(client, query, cause):
    stored()
    page = read(client, "/matches/", status=400, **query)
    assert cause in page
    assert "Asha 0 Ben 0" in page
    assert cause in client.get(API, query).json()[next(iter(query))][0]


def test_my_matches_are_those_started_or_umpired_and_follow_a_guest_to_an_account(client):
    identity, browser = guest()
    played("Asha", "Ben", owner=identity)
    played("Dev", "Eva").umpires.create(identity=identity, name="Uma")
    played("Gita", "Hari")
    assert found(browser, mine=1) == ["Dev v Eva", "Asha v Ben"]
    assert found(browser, mine=1, q="ben") == ["Asha v Ben"]
    assert found(client, mine=1) == []
    user = account()
    Identity.objects.create(user=user)
    browser.force_login(user)
    client.force_login(user)
    assert found(client, mine=1) == ["Dev v Eva", "Asha v Ben"]


def test_a_clubs_match_is_mine_from_my_first_entry_on_its_card():
    (identity, browser), event = guest(), Event(2, plan("knockout"))
    event.publish()
    with changing(event.tournament, BY) as desk:
        card = cards.match_for(desk, desk.programme.fixtures[0], cards.OpeningToss(0), "", "boards")
    assert found(browser, mine=1) == []
    enter(card, BoardResult(0, men=3), author=Author("Uma", identity))
    assert found(browser, mine=1) == ["P1 v P2"]


def test_a_name_stays_text_on_every_page(client):
    played("<b>Asha</b>", "Ben", title="<i>Cup</i>")
    asha, ben = Player.objects.order_by("pk").values_list("pk", flat=True)
    lists = [f"/matches/?{query}" for query in ("q=asha", f"player={ben}", f"player={asha}")]
    for address in [*lists, f"/players/{asha}/", f"/players/{asha}/against/{ben}/"]:
        page = client.get(address).text
        assert "&lt;b&gt;Asha" in page
        assert "<b>Asha" not in page
        assert "<i>Cup" not in page
