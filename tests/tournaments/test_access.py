"""Only a club's organisers change its tournaments, and only their own parts."""

import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scoring.matches.models import Match
from scoring.players.models import Club, Player, Role
from scoring.tournaments import setup
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import calls, tables
from scoring.tournaments.stages import draws
from tests.players.cast import account, club_with_organiser, member
from tests.tournaments.cast import BY, Event, plan
from tests.tournaments.desk.forms import NEW, RULES, SWISS
from tests.tournaments.test_cards import Phone

pytestmark = pytest.mark.django_db

YES = {"confirmed": True}


def busy(club):
    """A tournament in which every change is possible, and the ids of its parts."""
    plans = plan("swiss", rounds=3), plan("knockout")
    event = Event(6, *plans, tables=4, club=club, desk_accepts=True)
    tournament = event.tournament
    published = event.publish()
    card, fixture, _ = event.to_play
    Phone(event).scan().sign(25, 3)
    withdrawn = event.publish()
    draws.withdraw(tournament, BY, withdrawn.pk)
    calls.call(tournament, BY, fixture.pk, 2)
    draft = event.preview()
    event.add("Late", "Gone")
    roster.withdraw(tournament, BY, event.entry("Gone").pk)
    part = published.rounds.get()
    setup.set_round_options(tournament, BY, part.pk, part.options)
    tables.start_clock(tournament, BY, 45)
    swiss, final = tournament.stages.all()
    return SimpleNamespace(
        slug=tournament.slug,
        unplayed=Event(0, plan("swiss"), club=club).tournament.slug,
        club=event.club.slug,
        swiss=swiss.pk,
        final=final.pk,
        round=part.pk,
        published=published.pk,
        withdrawn=withdrawn.pk,
        draft=draft.pk,
        card=card.pk,
        fixture=fixture.pk,
        revision=event.tournament.fixtures.get(pk=fixture.pk).revision,
        first=fixture.a_id,
        second=fixture.b_id,
        late=event.entry("Late").pk,
        gone=event.entry("Gone").pk,
        player=Player.objects.create(name="Spare", club=event.club).pk,
    )


def rows_naming_no_part(it):
    desk, api = f"/tournaments/{it.slug}/desk", f"/api/v1/tournaments/{it.slug}"
    new = {"club": it.club, "name": "Cup", "date": "2026-05-01", "tables": 2, "preset": "swiss"}
    return [
        ("post", "/tournaments/new/", NEW | {"club": it.club}),
        ("post", f"/tournaments/{it.unplayed}/desk/setup/delete/", {}),
        ("post", f"{desk}/setup/", NEW),
        ("post", f"{desk}/setup/stages/", {"format": "knockout"}),
        ("post", f"{desk}/clock/", {"do": "pause"}),
        ("post", f"{desk}/tables/", {"tables": 9}),
        ("post", f"{desk}/tables/1/revoke/", {}),
        ("post", f"{desk}/draws/discard/", {}),
        ("post", f"{desk}/entries/add/", {"name": "Newcomer"}),
        ("post", f"{desk}/entries/list/", {"text": "Newcomer"}),
        ("post", "/api/v1/tournaments/", new),
        ("delete", f"/api/v1/tournaments/{it.unplayed}/", {}),
        ("patch", f"{api}/", {"name": "Cup"}),
        ("post", f"{api}/stages/", {"format": "knockout"}),
        ("put", f"{api}/tables/", {"count": 9}),
        ("post", f"{api}/tables/1/revoke/", {}),
        ("put", f"{api}/clock/", {"minutes": 5}),
        ("patch", f"{api}/clock/", {"running": False}),
        ("delete", f"{api}/clock/", {}),
        ("delete", f"{api}/draft/", {}),
    ]


def rows_naming_a_part(slug, it):
    desk, api = f"/tournaments/{slug}/desk", f"/api/v1/tournaments/{slug}"
    line = {f"seen-{it.fixture}": it.revision, f"points-{it.fixture}": [25, 0]}
    pair = {"first": it.first, "second": it.second}
    again = {"stage": it.swiss, "number": 2, "again": True}
    in_both = [
        (f"draws/{it.draft}/swap/", pair),
        (f"draws/{it.draft}/publish/", YES),
        (f"draws/{it.published}/withdraw/", YES),
        (f"draws/{it.withdrawn}/restore/", YES),
        (f"fixtures/{it.fixture}/put-off/", {}),
        (f"fixtures/{it.fixture}/call/", {"table": 4}),
        (f"fixtures/{it.card}/accept/", YES),
        (f"fixtures/{it.card}/reject/", {}),
    ]
    return [
        *(("post", f"{root}/{rest}", data) for rest, data in in_both for root in (desk, api)),
        ("post", f"{desk}/scores/", line),
        ("post", f"{desk}/draws/preview/", again),
        ("post", f"{desk}/setup/stages/{it.swiss}/", SWISS | YES),
        ("post", f"{desk}/setup/stages/{it.final}/remove/", YES),
        ("post", f"{desk}/setup/rounds/{it.round}/", RULES | {"games": 3}),
        ("post", f"{desk}/entries/check-in/", {"entry": it.late, "present": "no"}),
        ("post", f"{desk}/entries/seeds/", {str(it.late): 1}),
        ("post", f"{desk}/entries/{it.late}/", {"action": "remove"}),
        ("post", f"{api}/results/", {"scores": [{"fixture": it.fixture, "games": [[25, 0]]}]}),
        ("post", f"{api}/draft/", again),
        ("patch", f"{api}/stages/{it.swiss}/", {"rounds": 4}),
        ("delete", f"{api}/stages/{it.final}/", {}),
        ("patch", f"{api}/rounds/{it.round}/options/", {"games": 3}),
        ("delete", f"{api}/rounds/{it.round}/options/", {}),
        ("post", f"{api}/entries/", {"sides": [[it.player]]}),
        ("post", f"{api}/entries/check-in/", {"entries": [it.late], "present": False}),
        ("post", f"{api}/entries/seeds/", {"seeds": [{"entry": it.late, "seed": 1}]}),
        ("delete", f"{api}/entries/{it.late}/", {}),
        ("post", f"{api}/entries/{it.late}/withdraw/", YES),
        ("post", f"{api}/entries/{it.gone}/bring-back/", YES),
        sitting_down(slug, it),
    ]


def sitting_down(slug, it):
    """Without the table's code, which a member of the club does not need."""
    return "post", f"/t/{slug}/2/", {"name": "Uma", "toss_winner": 0, "fixture": it.fixture}


def rows(it):
    return rows_naming_no_part(it) + rows_naming_a_part(it.slug, it)


def everything():
    models = [*apps.get_app_config("tournaments").get_models(), Club, Player, Match]
    return [
        [row | {"seq": None} for row in model.objects.order_by("pk").values()] for model in models
    ]


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def send(client, method, url, data):
    json = {"content_type": "application/json"} if url.startswith("/api/") else {}
    response = getattr(client, method)(url, data, **json)
    if "packed" in (found := _previewed(response)):
        response = client.post(url, found)
    return response


def _previewed(response):
    """A list is stored only when its preview is sent back."""
    page = response.content.decode()
    tags = re.findall(r"<(?:input type=\"hidden\"|button)[^>]*>", page)
    fields = (re.search(r'name="([^"]+)"(?: value="([^"]*)")?', tag) for tag in tags)
    return {field[1]: field[2] or "" for field in fields if field}


def effective(user, tried):
    """The rows that change anything. Each starts from the same state."""
    client, before, found = client_of(user), everything(), []
    for row in tried:
        with transaction.atomic():
            with CaptureQueriesContext(connection) as queries:
                send(client, *row)
            only_read = all(query["sql"].startswith("SELECT") for query in queries)
            if not only_read and everything() != before:
                found.append(row)
            transaction.set_rollback(True)
    return found


def test_only_an_organiser_of_the_club_can_change_anything():
    club, organiser = own = club_with_organiser()
    it = busy(own)
    _, rival = club_with_organiser("Hilltop")

    assert effective(organiser, rows(it)) == rows(it)
    assert effective(None, rows(it)) == []
    assert effective(account("stranger"), rows(it)) == []
    assert effective(rival, rows(it)) == []
    assert effective(member(club, Role.UMPIRE), rows(it)) == [sitting_down(it.slug, it)]


def test_the_parts_of_another_tournament_are_refused():
    theirs = busy(club_with_organiser())
    _, organiser = own = club_with_organiser("Hilltop")
    assert effective(organiser, rows_naming_a_part(busy(own).slug, theirs)) == []


def test_the_desk_is_not_shown_to_outsiders():
    event = Event(2, plan("swiss"))
    draft = event.preview()
    rival = client_of(club_with_organiser("Hilltop")[1])
    for page in ("", "trail/", "setup/", f"draws/{draft.pk}/", f"setup/stages/{draft.stage_id}/"):
        url = f"/tournaments/{event.tournament.slug}/desk/{page}"
        assert rival.get(url).status_code == 403
        assert Client().get(url)["Location"].endswith(f"?next={url}")
