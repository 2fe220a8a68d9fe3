from datetime import date

import pytest

from scoring.laws import RefusedError
from scoring.matches.setup import Setup, start_match
from scoring.players import merges, name_search, records
from scoring.players.models import Claim, Player
from scoring.ratings.models import Standing
from tests.players.cast import account, club_with_organiser


@pytest.fixture
def club(db, client):
    """With its organiser logged in to `client`."""
    club, organiser = club_with_organiser()
    client.force_login(organiser)
    return club


def add(club, *names, **details):
    return [club.players.create(name=name, **details) for name in names]


def played(one, other):
    match = start_match(Setup(((one.name,), (other.name,))), None)
    for seat, player in enumerate([one, other]):
        match.participants.filter(seat=seat).update(player=player)
    return match


def tournament_of(club, name="Winter Open"):
    return club.tournaments.create(name=name, date=date(2026, 1, 10), time_zone="UTC")


def own(player, user):
    records.claim(player, user)
    records.approve_claim(player.claims.get(user=user))
    player.refresh_from_db()


def test_a_player_is_added_edited_and_deleted(client, club):
    client.post(f"/clubs/{club.slug}/players/new/", {"name": " Ravi  Kumar ", "seed": "2"})
    player = club.players.get(name="Ravi Kumar", seed=2)
    details = {"name": "रवि कुमार", "plays_for": "Pune", "country": "India", "rating": 1500}
    client.post(f"{player.get_absolute_url()}edit/", details)
    assert club.players.get(**details, seed=None) == player
    client.post(f"{player.get_absolute_url()}delete/")
    assert not club.players.exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [("name", "\u200b"), ("seed", "0"), ("rating", "9" * 30), ("country", "In\x07dia")],
)
def test_a_bad_detail_is_named_and_the_rest_stays_in_the_form(client, club, field, value):
    form = {"name": "Ravi", "plays_for": "Pune", field: value}
    page = client.post(f"/clubs/{club.slug}/players/new/", form)
    assert list(page.context["form"].errors) == [field]
    assert 'value="Pune"' in page.text
    assert not club.players.exists()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("MUNOZ jose", ["José Muñoz"]),
        ("иван", ["Иван Петров"]),
        ("ரவி", ["ரவி குமார்"]),
        ("रीना", ["रीना"]),
        ("obrien", ["Pat O’Brien"]),
        ("lukasz", ["Łukasz"]),
        ("sri lanka", ["Nimal"]),
        ("jose петров", []),
    ],
)
def test_a_search_works_in_any_script(client, club, query, found):
    add(club, "José Muñoz", "Иван Петров", "ரவி குமார்", "रीना", "राना", "Pat O’Brien", "Łukasz")
    add(club, "Nimal", country="Sri Lanka")
    page = client.get(club.get_absolute_url(), {"q": query}).context["page"]
    assert [player.name for player in page] == found


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        (Player(name="José Muñoz"), Player(name="MUNOZ, Jose"), True),
        (Player(name="Ravi", plays_for="Pune"), Player(name="Ravi"), True),
        (Player(name="Ravi", plays_for="Pune"), Player(name="Ravi", plays_for="Goa"), False),
        (Player(name="Ravi", country="India"), Player(name="Ravi", country="Nepal"), False),
        (Player(name="Player 1"), Player(name="Player 2"), False),
        (Player(name="रीना"), Player(name="राना"), False),
    ],
)
def test_names_look_alike_unless_a_detail_tells_them_apart(one, other, alike):
    one.pk, other.pk = 1, 2
    assert list(name_search.lookalikes([one, other])) == [(one, other)] * alike


def test_namesakes_are_pointed_out_until_they_have_played_each_other(client, club):
    add(club, "Ravi")
    page = client.post(f"/clubs/{club.slug}/players/new/", {"name": "ravi"}, follow=True)
    assert "had a player of that name already" in page.text
    [pair] = page.context["duplicates"]
    played(*pair)
    assert merges.likely_duplicates(club) == []


def test_a_merge_moves_everything_and_does_what_its_preview_showed(client, club):
    [keep], [drop] = add(club, "Ravi", rating=0), add(club, "R.", rating=1400, country="India")
    [ben], holder = add(club, "Ben"), account()
    own(drop, holder)
    match = played(drop, ben)
    singles = tournament_of(club).entries.create(player=drop)
    doubles = tournament_of(club).entries.create(player=ben, partner=drop)
    address = f"{keep.get_absolute_url()}merge/{drop.pk}/"

    preview = client.get(address).context["preview"]
    assert (preview.moved, club.players.count()) == (3, 3)
    client.post(address)

    keep.refresh_from_db()
    for merged in keep, preview.merged:
        assert (merged.name, merged.rating, merged.country) == ("Ravi", 0, "India")
        assert merged.claimed_by.user == holder
    assert (keep.entries.get(), keep.partnered.get()) == (singles, doubles)
    assert (keep.appearances.get().match, keep.appearances.get().name) == (match, "R.")
    assert set(club.players.all()) == {keep, ben}


def test_a_merge_keeps_each_waiting_claim_once(club):
    keep, drop = add(club, "Ravi", "ravi")
    both, one = account(), account()
    for player, user in [(keep, both), (drop, both), (drop, one)]:
        records.claim(player, user)
    merges.merge(keep, drop)
    assert [(claim.player, claim.user) for claim in Claim.objects.all()] == [
        (keep, both),
        (keep, one),
    ]


def entered_apart(one, other):
    entries = tournament_of(one.club).entries
    entries.create(player=one)
    entries.create(player=add(one.club, "Ben")[0], partner=other)


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        (played, "Both are in the match “Ravi – R. Kumar”"),
        (entered_apart, "Both are in the tournament “Winter Open”"),
        (lambda one, other: [own(one, account()), own(other, account())], "different accounts"),
    ],
)
def test_two_people_are_not_merged(client, club, history, cause):
    keep, drop = add(club, "Ravi", "R. Kumar")
    history(keep, drop)
    for method in client.get, client.post:
        assert cause in method(f"{keep.get_absolute_url()}merge/{drop.pk}/").text
    assert club.players.filter(pk=drop.pk).exists()


def test_a_record_is_not_merged_with_itself(club):
    [player] = add(club, "Ravi")
    with pytest.raises(RefusedError, match="two different records"):
        merges.merge(player, player)


def test_a_record_that_was_merged_meanwhile_does_not_come_back(club):
    keep, drop = add(club, "Ravi", "ravi")
    merges.merge(keep, drop)
    records.amend(drop, {"seed": 1})
    with pytest.raises(RefusedError, match="just been merged"):
        merges.merge(drop, keep)
    assert list(club.players.all()) == [keep]


def test_a_record_in_use_is_not_deleted(client, club):
    [player] = add(club, "Ravi")
    tournament_of(club).entries.create(player=player)
    assert "has to stay" in client.post(f"{player.get_absolute_url()}delete/", follow=True).text
    assert club.players.exists()


def test_a_claim_counts_only_once_an_organiser_approves_it(client, club):
    [player], organiser = add(club, "Ravi"), club.memberships.get(role="organiser").user
    ravi, mistaken, late = account("ravi"), account(), account()
    for user in ravi, ravi, mistaken, late:
        client.force_login(user)
        client.post(f"{player.get_absolute_url()}claim/")
    assert (Claim.objects.count(), club.players.get().claimed_by) == (3, None)

    client.force_login(organiser)
    answer = {claim.user: f"/clubs/{club.slug}/claims/{claim.pk}/" for claim in Claim.objects.all()}
    client.post(answer[mistaken])
    assert {claim.user for claim in client.get(club.get_absolute_url()).context["claims"]} == {
        ravi,
        late,
    }
    client.post(answer[ravi], {"approve": ""})
    assert "answered or withdrawn" in client.post(answer[late], {"approve": ""}, follow=True).text
    assert club.players.get().claimed_by.user == ravi
    with pytest.raises(RefusedError, match="belongs to an account already"):
        records.claim(player, late)


@pytest.mark.parametrize("how", ["declined", "another approved", "merged with a claimed record"])
def test_a_claimant_is_told_of_a_declined_claim_until_they_dismiss_it(client, club, how):
    (player, twin), ravi = add(club, "Ravi", "ravi"), account("ravi")
    records.claim(player, ravi)
    if how == "declined":
        client.post(f"/clubs/{club.slug}/claims/{Claim.objects.get().pk}/")
    elif how == "another approved":
        own(player, account())
    else:
        own(twin, account())
        player = merges.merge(twin, player)
    page = player.get_absolute_url()
    assert "declined your claim" not in client.get(page).text
    client.force_login(ravi)
    assert "Claim declined" in client.get("/account/").text
    assert "declined your claim" in client.get(page).text
    client.post(f"{page}claim/", {"withdraw": ""})
    assert "declined" not in client.get("/account/").text + client.get(page).text


def test_a_declined_claim_can_be_made_again(club):
    [player], ravi = add(club, "Ravi"), account("ravi")
    records.claim(player, ravi)
    records.decline_claim(Claim.objects.get())
    records.claim(player, ravi)
    assert not Claim.objects.get().declined


def test_a_merged_records_addresses_lead_to_the_one_that_was_kept_last(client, club):
    first, second, kept, ben = add(club, "R. Kumar", "ravi", "Ravi", "Ben")
    old, here = first.pk, f"/clubs/{club.slug}/players"
    merges.merge(second, first)
    merges.merge(kept, second)
    Standing.objects.create(player=kept, pool="board")
    for page in (f"{here}/{{}}/", "/players/{}/", f"/players/{ben.pk}/against/{{}}/"):
        answer = client.get(page.format(old))
        assert (answer.status_code, answer.url) == (301, page.format(kept.pk))
    for path in (here + "/{}/", "/players/{}/", "/ratings/players/{}/", "/history/?player={}"):
        then, now = (client.get("/api/v1" + path.format(pk)) for pk in (old, kept.pk))
        assert (then.status_code, then.json()) == (200, now.json())
    other_club = club_with_organiser("Hillside")[0]
    assert client.get(f"/clubs/{other_club.slug}/players/{old}/").status_code == 404


def test_a_change_meant_for_a_merged_record_is_not_made_to_the_kept_one(client, club):
    kept, gone = add(club, "Ravi", "R. Kumar")
    page, merge = gone.get_absolute_url(), f"{kept.get_absolute_url()}merge/{gone.pk}/"
    client.post(merge)
    for again in (merge, f"{page}edit/", f"{page}delete/"):
        assert (
            "has been merged into this one" in client.post(again, {"name": "X"}, follow=True).text
        )
    assert client.delete(f"/api/v1{page}").status_code == 404
    assert club.players.get().name == "Ravi"


def test_a_player_can_take_back_a_claim_before_or_after_its_approval(client, club):
    (waiting, approved), ravi = add(club, "Ravi", "R. Kumar"), account("ravi")
    records.claim(waiting, ravi)
    own(approved, ravi)
    client.force_login(ravi)
    client.post(f"{waiting.get_absolute_url()}claim/", {"withdraw": ""})
    client.post(f"{approved.get_absolute_url()}release/")
    assert not Claim.objects.exists()
    assert not club.players.exclude(claimed_by=None).exists()
