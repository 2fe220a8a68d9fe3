import csv
import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.draws import Outcome
from scoring.draws.ties import Discipline, TieFormat
from scoring.matches import access
from scoring.matches.models import Kind, Match, Recording
from scoring.matches.pages.scoreboard import score_frame
from scoring.players.models import Player
from scoring.sharing import overlays
from scoring.sharing.models import Logo
from scoring.tournaments.changes import changing
from scoring.tournaments.hall import calls, cards
from scoring.tournaments.stages import lineups
from scoring.tournaments.stages.results import Score
from tests.matches.cast import BEST_BOARD, enter, start
from tests.matches.pages.markup import words
from tests.series.cast import Season
from tests.sharing.cast import opened, picture
from tests.tournaments.cast import BY, Championship, Event, plan, won_by

pytestmark = pytest.mark.django_db


def copied(client, path):
    found = re.search("<pre.*?>(.*)</pre>", client.get(path).text, re.DOTALL)
    return found and html.unescape(found[1]).splitlines()


def preview(client, path):
    tags = re.findall('<meta property="og:(.*?)" content="(.*?)">', client.get(path).text)
    return {name: html.unescape(content) for name, content in tags}


def district(tables=4, **clubs):
    meet = Championship(tables, location="Town Hall")
    for name, club in clubs.items():
        meet.people[name] = Player.objects.create(name=name, club=meet.club, plays_for=club)
    return meet


def start_card(meet, sides):
    fixture = meet.match(sides)
    with changing(fixture.tournament, BY) as desk:
        own = desk.own(desk.programme.matches, fixture.pk, "fixture")
        return cards.match_for(desk, own, cards.OpeningToss(1), "Uma", Recording.BOARDS)


def test_a_meets_results_are_copied_previewed_exported_and_certified(client):
    meet = district(A="Thane", B="Pune", C="Goa")
    singles = meet.event(
        "Singles", "A B C D E", plan("knockout", third_place=True, best_of_three_from=0)
    )
    pairs = meet.event("Pairs", "F&G A&B", plan("round_robin"))
    page, hall = singles.tournament.get_absolute_url(), meet.meet.get_absolute_url()
    singles.preview()
    assert copied(client, f"{page}results/") is None
    assert preview(client, page)["description"].startswith("5 entries")

    singles.publish()
    meet.score("D-E", Score(Outcome.WALKOVER, winner=0))
    meet.score("B-C", Score(Outcome.RETIRED, ((3, 12),), winner=0))
    meet.score("A-D", won_by(0, 4))
    assert preview(client, page)["description"].startswith("Semi-finals: A (Thane) bt D 25-4; B")
    meet.score("D-C", won_by(1, 6, games=2))
    meet.score("A-B", Score(games=((10, 25), (25, 18), (7, 25))))
    pairs.publish()
    meet.score("F&G-A&B", won_by(1, 13))
    final = "Final: B (Pune) bt A (Thane) 25-10, 18-25, 25-7"
    assert list(filter(None, copied(client, f"{hall}results/"))) == [
        *("District Open", "Town Hall, 14 March 2026", "Singles", final),
        "Third place: C (Goa) bt D 25-6, 25-6",
        *("Semi-finals:", "A (Thane) bt D 25-4", "B (Pune) bt C (Goa) 3-12 (retd)"),
        "Quarter-finals: D w/o E",
        *("Pairs", "Final ranking:", "1. A (Thane) & B (Pune)", "2. F & G"),
        "Round 1: A (Thane) & B (Pune) bt F & G 25-13",
    ]
    last_round = singles.fixture("A", "B").round_id
    assert copied(client, f"{page}results/{last_round}/")[2:] == ["", final]
    assert "Singles: B (Pune); Pairs: A (Thane) & B (Pune)" in preview(client, hall)["description"]

    for path in f"{page}export/results.csv", f"/matches.csv?tournament={singles.tournament.slug}":
        rows = csv.DictReader(client.get(path).text.splitlines())
        [row] = [row for row in rows if row["Round"] == "Final"]
        assert list(row.items())[-2:] == [("Club A", "Thane"), ("Club B", "Pune")]

    client.force_login(meet.user)

    def batch(of, **asked):
        sheets = client.post(f"{of}certificates/", {"places": 3} | asked, follow=True).text
        return list(map(words, re.findall("<article.*?</article>", sheets, re.DOTALL)))

    printed = batch(hall, participation="others", name_1="Meera", office_1="President")
    assert all(sheet.endswith("Meera President") for sheet in printed)
    assert [re.search("Certificate of (.*) District", sheet)[1] for sheet in printed] == [
        "Merit Awarded to B Pune Winner",
        "Merit Awarded to A Thane Runner-up",
        "Merit Awarded to C Goa 3rd place",
        "Participation Awarded to D",  # and none for E, who never came
        "Merit Awarded to A Thane · Playing with B Winner",
        "Merit Awarded to B Pune · Playing with A Winner",
        "Merit Awarded to F Playing with G Runner-up",
        "Merit Awarded to G Playing with F Runner-up",
    ]
    assert len(batch(page, participation="all", only="goa", name_0="Meera")) == 2
    other = Event(4, plan("knockout"), club=(meet.club, meet.user)).finish().tournament
    assert 'value="Meera"' in client.get(f"{other.get_absolute_url()}certificates/").text
    shared = batch(other.get_absolute_url(), participation="none")
    assert ["Joint 3rd place" in sheet for sheet in shared] == [False, False, True, True]


def test_a_swiss_in_play_shows_its_table_and_can_be_given_participation_only(client):
    event = Event(3, plan("swiss", rounds=2), plan("knockout", takes=2))
    event.publish()
    event.enter("P1", "P2", won_by(1, 17))
    page = event.tournament.get_absolute_url()
    assert preview(client, page)["description"].startswith("Standings: 1. P3 2; 2. P2 2; 3. P1 0")
    assert copied(client, f"{page}results/")[-1] == "Swiss · Round 1: P2 bt P1 25-17"
    client.force_login(event.user)
    sheets = client.get(f"{page}certificates/print/?places=3&participation=others").text
    assert re.findall("Certificate of (\\w+)", sheets) == ["Participation"] * 3


def test_a_series_preview_follows_a_correction(client):
    season = Season()
    night = season.played("Night", "A B")
    page = season.series(night, season.event("Next", "A B")).get_absolute_url()
    before = preview(client, page)
    assert before["description"].startswith("After 1 of 2 events: 1. A 2; 2. B 1 · ")
    night.enter("A", "B", won_by(1), confirmed=True)
    after = preview(client, page)
    assert after["description"].startswith("After 1 of 2 events: 1. B 2; 2. A 1 · ")
    assert after["image"] != before["image"]
    assert after["image"].endswith(client.get(after["image"])["ETag"].strip('"'))


def test_a_tie_gives_its_matches_as_the_winning_team_saw_them(client):
    meet = district(A="Thane")
    three = TieFormat((Discipline.SINGLES,) * 3)
    event = meet.event("Teams", "North:A,B,C South:D,E,F", tie=three)
    event.publish()
    [tie] = event.programme.fixtures
    for team in tie.a, tie.b:
        lineups.give(event.tournament, BY, tie.pk, team.pk, [[pk] for pk in team.player_ids])
    assert "North South" in words(
        client.get(f"/meets/{meet.meet.slug}/overlays/1/").text.replace("</bdi>", " ")
    )
    meet.score("A-D", won_by(0, 3))
    meet.score("B-E", won_by(1, 5))
    meet.score("C-F", Score(Outcome.WALKOVER, winner=1))
    page = event.tournament.get_absolute_url()
    assert copied(client, f"{page}results/")[-1] == (
        "Final: South bt North 2-1 (D lost to A 3-25; E bt B 25-5; F w/o C)"
    )
    client.force_login(meet.user)
    sheets = words(client.get(f"{page}certificates/print/?places=1&participation=none").text)
    assert re.findall(r"Awarded to (\w) South Winner", sheets) == ["D", "E", "F"]


def test_a_matchs_picture_follows_the_desk_and_a_private_game_has_none(client):
    meet = district(A="Thane", B="Pune")
    meet.event("Singles", "A B", plan("round_robin")).publish()
    card = enter(start_card(meet, "A-B"), BEST_BOARD)
    page = card.get_absolute_url()
    before = preview(client, page)
    assert before["description"].startswith("A (Thane) v B (Pune) 12-0 (unfinished) · Round 1")
    first = client.get(before["image"])
    assert opened(first.content).size == (1200, 630)
    assert client.get(before["image"], headers={"If-None-Match": first["ETag"]}).status_code == 304

    meet.score("A-B", won_by(1, 12), confirmed=True)
    after = preview(client, page)
    assert after["description"].startswith("B (Pune) bt A (Thane) 25-12")
    assert after["image"] != before["image"]
    again = client.get(before["image"], headers={"If-None-Match": first["ETag"]})
    assert first.content != again.content == client.get(after["image"]).content

    own = start()
    assert preview(client, own.get_absolute_url())["title"] == "Carrom match"
    Match.objects.filter(pk=own.pk).update(kind=Kind.LOCAL)
    assert client.get(f"{own.get_absolute_url()}picture.png").status_code == 404


def test_a_tables_overlay_follows_its_matches_at_no_cost_to_a_stroke(client):
    meet = district(1, A="Thane", D="Pune")
    meet.event("Singles", "A B C D").publish()
    stream = f"/meets/{meet.meet.slug}/overlays/1/stream/"

    def shown(query=""):
        frame = client.get(stream + query).text.replace("data: ", "").partition("\n")[2]
        return words(frame.replace("</bdi>", " "))

    assert shown() == "Singles Semi-finals Table 1 A – D – Thane Pune"
    card = enter(start_card(meet, "A-D"), BEST_BOARD)
    assert f'data-card="{card.slug}"' in client.get(stream).text
    assert "Points: 12" in shown(f"?match={card.slug}")
    ours, afresh = overlays.match_follower(card, 1), access.follower(card)
    with CaptureQueriesContext(connection) as scoreboards:
        score_frame(afresh())
    with CaptureQueriesContext(connection) as queries:
        ours()
    assert len(queries) == len(scoreboards)

    meet.score("A-D", won_by(1, 12), confirmed=True)
    assert (shown(f"?match={card.slug}"), shown()) == ("", "Singles Semi-finals Table 1 B – C –")
    calls.pause(meet.meet, BY, True)
    meet.score("B-C", won_by(0, 8))
    assert shown() == "Singles Semi-finals Final score B Winner 25 C 8"
    assert client.get(stream.replace("/1/", "/2/")).status_code == 404


def test_a_meets_logo_goes_before_its_clubs_wherever_they_are_shown(client):
    meet = district()
    event = meet.event("Singles", "A B")
    part = event.publish().rounds.get().pk
    card, hall, page = start_card(meet, "A-B"), meet.meet, event.tournament.get_absolute_url()
    client.force_login(meet.user)

    def send(owner, kind, content, **more):
        data = {"kind": kind, "file": SimpleUploadedFile("logo.png", content), **more}
        return client.post(f"{owner.get_absolute_url()}logos/", data)

    def shown(path):
        return re.findall(r'src="(/logos/.*?)"', client.get(path).text)

    plain = preview(client, page)["image"]
    send(meet.club, "own", picture("PNG", "navy"))
    send(meet.club, "sponsor", picture("JPEG", "green"), name="Corner Shop")
    send(hall, "own", picture("WEBP", "orange"))
    assert "not a PNG, JPEG or WebP" in send(hall, "own", b"%PDF").text
    club, sponsor, own = (logo.get_absolute_url() for logo in Logo.objects.order_by("pk"))
    assert shown(meet.club.get_absolute_url()) == [club, sponsor]
    for path in [
        *(page + end for end in ("", "projector/", "print/bracket/", f"print/cards/{part}/")),
        *(hall.get_absolute_url() + end for end in ("", "projector/", "overlays/1/")),
        *(card.get_absolute_url() + end for end in ("", "card/", "overlay/")),
    ]:
        assert shown(path) == [own, sponsor], path
    assert 'alt="Sponsor: Corner Shop"' in client.get(page).text
    assert opened(client.get(own).content).format == "WEBP"
    branded = preview(client, page)["image"]
    assert branded != plain
    sponsors_corner = opened(client.get(branded).content).getpixel((1100, 80))[:3]
    assert sponsors_corner == pytest.approx((0, 128, 0), abs=6)

    client.post(f"{hall.get_absolute_url()}logos/", {"kind": "own", "remove": ""})
    assert (shown(page), client.get(own).status_code) == ([club, sponsor], 404)
