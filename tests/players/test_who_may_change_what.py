"""Every write, tried by everyone who may not make it, and then by somebody who may."""

from types import SimpleNamespace

import pytest
from django.apps import apps
from django.test import Client

from scoring.players import clubs
from scoring.players.models import Identity, Role
from tests.players.cast import account, club_with_organiser, member, owner_of

NAME = {"name": "Changed"}
ORGANISERS = [
    ("post", "/clubs/{slug}/players/new/", NAME),
    ("post", "/clubs/{slug}/players/{one}/edit/", NAME),
    ("post", "/clubs/{slug}/players/{one}/delete/", {}),
    ("post", "/clubs/{slug}/players/{one}/merge/{other}/", {}),
    ("post", "/clubs/{slug}/players/{other}/release/", {}),
    ("post", "/clubs/{slug}/claims/{claim}/", {"approve": ""}),
    ("post", "/clubs/{slug}/claims/{claim}/", {}),
    ("post", "/clubs/{slug}/invite/", {"role": "umpire"}),
    ("post", "/clubs/{slug}/invite/", {"role": "umpire", "revoke": ""}),
    ("post", "/api/v1/clubs/{slug}/players/", NAME),
    ("patch", "/api/v1/clubs/{slug}/players/{one}/", NAME),
    ("delete", "/api/v1/clubs/{slug}/players/{one}/", {}),
    ("post", "/api/v1/clubs/{slug}/players/{one}/merge/", {"other": "{other}"}),
]
OWNERS = [
    ("post", "/clubs/{slug}/rename/", NAME),
    ("post", "/clubs/{slug}/invite/", {"role": "owner"}),
    ("post", "/clubs/{slug}/invite/", {"role": "organiser"}),
    ("post", "/clubs/{slug}/members/{member}/", {"role": "owner"}),
    ("post", "/clubs/{slug}/members/{member}/", {"remove": ""}),
    ("patch", "/api/v1/clubs/{slug}/", NAME),
]


@pytest.fixture
def scene(db):
    club, organiser = club_with_organiser()
    clubs.invite(club, Role.UMPIRE)
    one = club.players.create(name="Ravi")
    other = club.players.create(name="ravi", claimed_by=Identity.objects.create(user=account()))
    ids = {
        "slug": club.slug,
        "one": one.pk,
        "other": other.pk,
        "claim": one.claims.create(user=account()).pk,
        "member": organiser.memberships.get().pk,
    }
    rival, rivals_organiser = club_with_organiser("Rival Club")
    outsiders = [None, account(), member(club, Role.UMPIRE), rivals_organiser, owner_of(rival)]
    return SimpleNamespace(
        club=club, organiser=organiser, ids=ids, rival=rival, outsiders=outsiders
    )


def everything():
    models = apps.get_app_config("players").get_models()
    return [list(model.objects.values()) for model in models if model.__name__ != "User"]


def send(user, write, ids):
    method, path, form = write
    client = Client()
    if user:
        client.force_login(user)
    body = {name: value.format(**ids) for name, value in form.items()}
    as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}
    return getattr(client, method)(path.format(**ids), body, **as_json)


@pytest.mark.parametrize("write", ORGANISERS + OWNERS, ids=str)
def test_only_the_clubs_own_people_can_make_a_change(scene, write):
    before = everything()
    for user in scene.outsiders + [scene.organiser] * (write in OWNERS):
        answer = send(user, write, scene.ids)
        assert answer.status_code in ((403,) if user else (302, 401))
        assert everything() == before
    send(owner_of(scene.club) if write in OWNERS else scene.organiser, write, scene.ids)
    assert everything() != before


def test_a_clubs_own_address_does_not_reach_another_clubs_things(scene):
    own = scene.rival.players.create(name="Ravi")
    before = everything()
    ids = scene.ids | {"slug": scene.rival.slug}
    for write in ORGANISERS + OWNERS:
        if write[1].count("{") > 1:
            send(owner_of(scene.rival), write, ids)
        if "merge" in write[1]:
            assert send(owner_of(scene.rival), write, ids | {"one": own.pk}).status_code == 404
    assert everything() == before


def test_the_public_sees_the_players_but_no_accounts_and_no_tools(client, scene):
    page = client.get(scene.club.get_absolute_url()).text
    record = client.get("/clubs/{slug}/players/{other}/".format(**scene.ids)).text
    assert "Ravi" in page
    assert not any(word in page + record for word in ["asha", "Add a player", "Members", "Merge"])
    assert send(account(), ("get", "/clubs/{slug}/members/", {}), scene.ids).status_code == 403
