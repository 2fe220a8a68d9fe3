import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains
from rest_framework.test import APIClient

from scoring.history.models import Listing, Part
from scoring.laws import Colour, Forfeit, Stroke
from scoring.matches import log
from scoring.matches.models import Event, Match
from scoring.players.models import Identity, Player
from scoring.players.roles import issue_token
from scoring.ratings.models import Change
from scoring.transfer import importer
from simulator.games.models import Game
from tests.daily.visitor import DAY_THREE, Visitor
from tests.games.seat import BREAK, NUDGE, Seat
from tests.history.cast import results
from tests.matches.cast import enter, start
from tests.online.cast import pair
from tests.players.cast import account
from tests.transfer import cast
from tests.transfer.cast import file_of, imported, look_around, upload

pytestmark = pytest.mark.django_db


def stored(match):
    columns = "seq", "uuid", "type", "data", "ruling", "undone_by", "game", "board", "at"
    undoing = list(match.events.in_force().values_list("seq", "replaced"))
    return Match.objects.get(pk=match.pk).snapshot, list(match.events.values(*columns)), undoing


def moved(client, match):
    """Export it, take it away, and import it. The copy has to be the same in every way."""
    content, was = file_of(client, match), stored(match)
    match.delete()
    copy = imported(client, content)
    assert file_of(client, copy) == content
    assert stored(copy) == was
    return copy


def as_version_1(content):
    file = json.loads(content)
    assert file["match"]["options"].pop("queen_needs_cover") is True
    return file | {"version": 1}


def test_an_umpired_match_comes_back_with_its_undos_corrections_and_signature(client):
    copy = moved(client, cast.eventful())
    assert (copy.games, copy.status, copy.seq) == ([[25, 5], [25, 9]], "signed", 21)
    look_around(client, copy)


def test_a_match_that_has_not_begun_comes_back(client):
    look_around(client, moved(client, start()))


@pytest.mark.parametrize("rules", ["icf", "classic", "casual"])
def test_a_simulated_match_comes_back_and_replays_the_same(client, rules):
    match = cast.between_computers(rules, moves=12)
    frames = client.get(f"/api/v1/replays/{match.slug}/").json()["frames"]
    copy = moved(client, match)
    assert client.get(f"/api/v1/replays/{copy.slug}/").json()["frames"] == frames
    assert client.get(f"/api/v1/replays/{copy.slug}/strikes/1/").json()["motion"]
    assert Game.objects.get().due_at is None


def test_version_1_files_can_still_be_read(client):
    umpired, simulated = (imported(client, f.read_bytes()) for f in (cast.UMPIRED, cast.SIMULATED))
    assert (umpired.sides, umpired.games) == (cast.SIDES, [[25, 5], [25, 9]])
    assert simulated.games == [[0, 2]]
    assert as_version_1(file_of(client, umpired)) == json.loads(cast.UMPIRED.read_bytes())
    assert as_version_1(file_of(client, simulated)) == json.loads(cast.SIMULATED.read_bytes())
    look_around(client, simulated)


def test_a_file_that_the_first_release_imported_is_known_again(client):
    stored_then = "b912deb85367d556d3c056b2dccf97cff5f1d0b42db7ebde27879513515f4da8"
    assert imported(client, cast.UMPIRED.read_bytes()).imported.digest == stored_then


def test_a_match_keeps_the_scores_that_an_earlier_engine_gave_and_goes_on_under_this_one(client):
    """It has forfeits with the queen in, six turns declined in doubles, and a slam without her."""
    copy = imported(client, cast.RULED_OTHERWISE.read_bytes())
    boards = [(board.breaker, board.points) for board in copy.state.game.boards]
    assert boards == [(0, 12), (1, 12), (2, 9), (3, 7), (0, 5)]
    assertContains(client.get(f"/matches/{copy.slug}/card/"), "Replayed after a void board")
    later = enter(copy, Stroke(white=2, queen=True), Forfeit(Colour.BLACK))
    assert moved(client, later).games == [[26, 28]]


def test_postgresql_gives_back_the_same_files(client, on_postgresql):
    for file in (cast.UMPIRED, cast.SIMULATED):
        copy = imported(client, file.read_bytes())
        assert as_version_1(file_of(client, copy)) == json.loads(file.read_bytes())


def test_a_file_holds_no_key_and_no_identity(client):
    owner = Identity.objects.create()
    match = enter(start(owner=owner), Stroke(), author=log.Author("Uma", owner))
    game = Seat(mode="computer")
    text = (file_of(client, match) + file_of(game.client, game.game.match)).decode()
    secrets = match.key, owner.pk, owner.pk.hex, game.game.seed, game.game.match.owner_id
    assert "Uma" in text
    assert not [secret for secret in secrets if str(secret) in text]


def test_a_private_game_is_its_owners_to_export_until_it_is_shared(client):
    seat = Seat(mode="practice")
    addresses = [f"{root}/matches/{seat.slug}/file/" for root in ("", "/api/v1")]
    assert [client.get(address).status_code for address in addresses] == [404, 404]
    assert [seat.client.get(address).status_code for address in addresses] == [200, 200]
    Match.objects.update(shared=True)
    assert [client.get(address).status_code for address in addresses] == [200, 200]


def test_a_daily_attempt_has_no_file_until_its_day_is_over(board, clock):
    visitor = Visitor().clear_in(2)
    page = visitor.client.get(f"/matches/{visitor.slug}/file/", follow=True)
    assertContains(page, "There is no file yet")
    assert visitor.client.get(f"/api/v1/matches/{visitor.slug}/file/").status_code == 400
    with pytest.raises(CommandError, match="day is over"):
        call_command("export_match", visitor.slug)
    clock(f"{DAY_THREE} 12:00")
    content = file_of(visitor.client, visitor.game.match)
    clock("2099-01-01 12:00")  # a match is dated by the real clock
    other = Client()
    look_around(other, imported(other, content))
    assert board.attempts.count() == 1


def test_an_online_match_has_a_file_once_it_is_over_and_its_copy_rates_nobody(client):
    first, second = people = pair(rated=True)
    for person in people * 2:
        person.strike()
    assert client.get(f"/api/v1/matches/{first.slug}/file/").status_code == 400
    second.do("resign")
    content = json.loads(file_of(client, first.duel.match))
    content["source"]["id"] = "elsewhere"
    counted = [Change, Part, Player]
    before = [model.objects.count() for model in counted]
    copy = imported(client, content)
    assert (copy.winner, copy.slug != first.slug) == (0, True)
    assert [model.objects.count() for model in counted] == before == [2, 2, 2]
    look_around(client, copy)


def test_a_private_copy_is_the_importers_and_cannot_be_played_on(client):
    seat = Seat(mode="practice")
    seat.strike(BREAK)
    content, other = file_of(seat.client, seat.game.match), APIClient()
    other.default_format = "multipart"
    copy = imported(other, content)
    other.default_format = "json"
    look_around(other, copy)
    assert client.get(copy.get_absolute_url()).status_code == 404
    move = {"id": str(copy.events.get().uuid), "seq": 2, "strike": NUDGE}
    assert other.post(f"/api/v1/games/{copy.slug}/moves/", move).status_code == 404
    assert Seat(other, mode="practice", resume=True).slug != copy.slug
    assert imported(client, content) != copy


def test_a_copy_counts_in_no_record_against_the_computer(client):
    content = json.loads(cast.SIMULATED.read_bytes())
    content["match"]["kind"] = "computer"
    content["simulation"]["levels"] = [None, "easy"]
    imported(client, content)
    assert set(client.get("/api/v1/record/").json()["levels"]["easy"].values()) == {0}


def test_a_copy_says_where_it_came_from_and_has_no_umpire(client):
    copy = imported(client, cast.UMPIRED.read_bytes())
    for page in ("", "card/"):
        assertContains(client.get(f"/matches/{copy.slug}/{page}"), "https://carrom.example.org")
    assert client.get(f"/matches/{copy.slug}/umpire/").status_code == 403
    assert Listing.objects.get().match == copy
    assertNotContains(client.get(start().get_absolute_url()), "A copy")


def test_importing_twice_changes_nothing_however_the_file_was_saved(client):
    text = cast.UMPIRED.read_text(encoding="utf-8")
    copy = imported(client, text.encode())
    sorted_out = json.dumps(json.loads(text), indent=4, sort_keys=True).replace("\n", "\r\n")
    for content in (text.encode("utf-8-sig"), text.encode("utf-16"), sorted_out.encode()):
        assert imported(Client(), content) == copy
    assert (Match.objects.count(), Event.objects.count()) == (1, 21)


@pytest.mark.parametrize(
    ("file", "ours", "theirs"),
    [
        (cast.UMPIRED, "18:00:00Z", "23:30:00+05:30"),
        (cast.UMPIRED, "é", "e\N{COMBINING ACUTE ACCENT}"),
    ],
)
def test_another_spelling_of_a_value_is_the_same_match(client, file, ours, theirs):
    text = file.read_text(encoding="utf-8")
    assert ours in text
    assert imported(client, text.replace(ours, theirs).encode()) == imported(client, text.encode())


def test_a_whole_number_may_lose_its_point(client):
    seat = Seat(mode="practice")
    seat.strike(BREAK)
    content = file_of(seat.client, seat.game.match)
    assert b":90.0," in content
    assert imported(client, content.replace(b":90.0,", b":90,")) == imported(client, content)


def test_a_matchs_own_earlier_file_leads_to_it_and_leaves_it_alone(client):
    match = enter(start(), Stroke(white=1))
    content = file_of(client, match)
    was = stored(enter(match, Stroke()))
    assert imported(client, content) == Match.objects.get() == match
    assert stored(match) == was


def test_only_its_importer_removes_a_copy_and_nobody_an_original(client):
    copy, original = imported(client, cast.UMPIRED.read_bytes()), start()
    assert Client().post(f"/matches/{copy.slug}/remove/").status_code == 403
    assert client.post(f"/matches/{original.slug}/remove/").status_code == 404
    client.post(f"/matches/{copy.slug}/remove/")
    assert Match.objects.get() == original


def test_the_api_imports_for_a_tokens_holder():
    api, content = APIClient(), cast.UMPIRED.read_bytes()

    def send(body):
        return api.post("/api/v1/imports/matches/", body, content_type="application/json")

    assert send(content).status_code == 401
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(account())}")
    first, second = send(content), send(content)
    assert (first.status_code, second.status_code, first.json()) == (201, 200, second.json())
    again = api.get(f"/api/v1/matches/{first.json()['id']}/file/").content
    assert as_version_1(again) == json.loads(content)
    assert [list(send(body).json()) for body in (b"", b"[]", b"{")] == [["file"]] * 3


def test_the_shell_exports_and_imports(tmp_path):
    seat, said = Seat(mode="practice"), StringIO()
    call_command("export_match", seat.slug, tmp_path, stdout=said)
    [file] = tmp_path.iterdir()
    with pytest.raises(CommandError, match="File exists"):
        call_command("export_match", seat.slug, file)
    with pytest.raises(CommandError, match="2 of 3 not imported"):
        call_command("import_match", file, "absent.json", cast.UMPIRED, stdout=said, stderr=said)
    assert "needs an account" in said.getvalue()
    user = account()
    call_command("import_match", file, owner="ASHA", stdout=said)
    assert Match.objects.filter(imported__isnull=False).count() == 2
    assert Match.objects.get(owner__user=user).kind == "practice"


def test_too_many_imports_are_refused_and_a_large_one_counts_as_several(client, rf):
    importer.limit_import(rf.post("/", CONTENT_LENGTH=str(118 * importer.USUAL_FILE)))
    assert [upload(client, b"{}").status_code for _ in range(2)] == [200, 429]


def test_the_list_marks_a_copy_as_one_that_is_not_in_play_and_is_its_importers(client):
    original = enter(start(), Stroke(white=1))
    content = file_of(client, original)
    assert [(line["copy"], line["live"]) for line in results(client)] == [(False, True)]
    original.delete()
    copy = imported(client, content)
    [line] = results(client, mine=1)
    assert (line["match"], line["copy"], line["live"]) == (copy.slug, True, False)
    assert "Imported copy" in client.get("/matches/").text
