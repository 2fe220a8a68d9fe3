from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scoring.players import clubs
from scoring.players.models import Club, Role
from tests.players.cast import account, club_with_organiser, member, owner_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return club_with_organiser()[0]


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def post(user, club, page, **form):
    return browser_of(user).post(f"/clubs/{club.slug}/{page}/", form, follow=True)


def role(club, user):
    return club.memberships.filter(user=user).values_list("role", flat=True).first()


def page_of(club, user):
    return f"members/{club.memberships.get(user=user).pk}"


@pytest.mark.parametrize("name", ["Riverside Carrom Club", "New", "சென்னை கேரம்", "<b>&</b>"])
def test_whoever_founds_a_club_owns_it_whatever_it_is_called(club, name):
    founder = account()
    page = browser_of(founder).post("/clubs/new/", {"name": name}, follow=True)
    founded = Club.objects.get(memberships__user=founder)
    assert page.context["club"] == founded != club
    assert (founded.name, role(founded, founder)) == (name, Role.OWNER)
    assert "<b>&" not in page.text


def test_founding_a_club_starts_with_logging_in(client):
    assert client.get("/clubs/new/").url == "/account/log-in/?next=/clubs/new/"


def test_the_list_puts_ones_own_clubs_first_and_can_be_searched(club):
    other = clubs.found_club("Ägir", None)
    visitor = browser_of(owner_of(club))
    assert list(visitor.get("/clubs/").context["page"]) == [club, other]
    assert list(visitor.get("/clubs/?q=AGIR").context["page"]) == [other]


def test_a_renamed_club_keeps_its_address(club):
    assert "<bdi>Hillside</bdi>" in post(owner_of(club), club, "rename", name="Hillside").text
    assert Club.objects.get().slug == club.slug


@pytest.mark.parametrize("offered", Role)
def test_a_link_gives_its_role_to_everyone_who_opens_it(club, offered):
    post(owner_of(club), club, "invite", role=offered)
    key = club.invitations.get().key
    for newcomer in account(), account():
        post(newcomer, club, "join", key=key)
        assert role(club, newcomer) == offered


def test_a_link_raises_a_role_but_never_lowers_one(club):
    key, umpire, owner = (
        clubs.invite(club, Role.ORGANISER).key,
        member(club, Role.UMPIRE),
        owner_of(club),
    )
    for user in umpire, owner:
        post(user, club, "join", key=key)
    assert (role(club, umpire), role(club, owner)) == (Role.ORGANISER, Role.OWNER)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda club: post(owner_of(club), club, "invite", role="umpire", revoke=""),
        lambda club: post(owner_of(club), club, "invite", role="umpire"),
        lambda club: club.invitations.update(expires=timezone.now() - timedelta(seconds=1)),
        lambda club: club.invitations.update(club=clubs.found_club("Another", None)),
    ],
    ids=["revoked", "replaced", "expired", "another club's"],
)
def test_a_spoilt_link_lets_nobody_in(club, spoil):
    key, newcomer = clubs.invite(club, Role.UMPIRE).key, account()
    spoil(club)
    assert "expired or revoked" in post(newcomer, club, "join", key=key).text
    assert role(club, newcomer) is None


def test_a_link_revoked_while_somebody_signs_up_does_not_let_them_in(client, club):
    join, newcomer = f"/clubs/{club.slug}/join/", account()
    client.post(join, {"key": clubs.invite(club, Role.UMPIRE).key})
    clubs.revoke(club, Role.UMPIRE)
    client.force_login(newcomer)
    assert client.get(join).status_code == 403
    assert role(club, newcomer) is None


@pytest.mark.parametrize(
    ("viewer", "sees"),
    [(Role.OWNER, set(Role)), (Role.ORGANISER, {Role.UMPIRE}), (Role.UMPIRE, set())],
)
def test_members_see_only_the_links_that_they_may_give(club, viewer, sees):
    keys = {offered: clubs.invite(club, offered).key for offered in Role}
    page = browser_of(member(club, viewer)).get(f"/clubs/{club.slug}/members/").text
    assert {offered for offered, key in keys.items() if key in page} == sees


@pytest.mark.parametrize("change", [{"remove": ""}, {"role": "umpire"}])
def test_somebody_removed_or_demoted_cannot_come_back_by_their_link(club, change):
    key, organiser = clubs.invite(club, Role.ORGANISER).key, account()
    clubs.join(club, organiser, key)
    post(owner_of(club), club, page_of(club, organiser), **change)
    post(organiser, club, "join", key=key)
    assert role(club, organiser) == change.get("role")


def test_the_last_owner_has_to_hand_over_before_going(club):
    owner, heir = owner_of(club), member(club, Role.UMPIRE)
    own = page_of(club, owner)
    for page, form in [("leave", {}), (own, {"remove": ""}), (own, {"role": "umpire"})]:
        assert "A club needs an owner" in post(owner, club, page, **form).text
    post(owner, club, page_of(club, heir), role="owner")
    post(owner, club, "leave")
    assert (role(club, owner), owner_of(club)) == (None, heir)


def test_an_unknown_role_is_refused(club):
    assert post(owner_of(club), club, "invite", role="captain").status_code == 400
