"""An imported tournament among the ordinary pages."""

import re
from uuid import uuid4

import pytest

from scoring.history.models import Listing
from scoring.matches.models import Match
from tests.sol.samples import bring, event, match, programme, sample

BOARDS = [{"number": 1, "coins2": 4}]
PLAYED = match(1, 1, 2, 25, 9, boards=BOARDS), match(1, 3, None)
EVENTS = {
    "under way": event(4, *PLAYED, match(2, 1, 3), match(2, 2, 4, 0, 0), rankedturn=1),
    "finals": event(3, *PLAYED, match(2, 3, 1, final=True), prized=True),
    "half a knockout": event(3, *PLAYED, system="knockout", size=3),
    "no matches": event(2, prized=True),
    "no entries": event(0),
    "knockout": sample("knockout.sol"),
}
NONSENSE = ("Waiting for a table", "Find my table", "Watch live", "Table codes", "Score cards")
NONSENSE += ("umpire’s console", "desk has entered", "Winner</span>")


@pytest.mark.parametrize("name", EVENTS)
def test_every_page_opens_and_none_calls_anyone_to_play(club, client, name):
    [finding] = bring(club, EVENTS[name])
    root, drawn = f"/tournaments/{finding.id}/", programme(finding)
    tails = ["", "pairings/", "standings/", "bracket/", "ranking/", "entries/", "projector/"]
    tails += ["print/", "print/ranking/", "export/results.csv", "export/ranking.csv", "desk/"]
    tails += [f"entries/{pk}/" for pk in list(drawn.entries)[:2]]
    urls = [root + tail for tail in tails]
    urls += [f"/api/v1{root}{tail}" for tail in ("", "stage-tables/", "fixtures/", "brackets/")]
    urls += [fixture.match.get_absolute_url() for fixture in drawn.fixtures if fixture.match]
    for url in urls:
        answer = client.get(url)
        assert answer.status_code == 200, url
        assert not re.search("|".join(NONSENSE), answer.text), url


def test_a_best_of_three_says_what_its_figures_mean(club, client):
    [finding] = bring(club, sample("knockout.sol"))
    assert "games won, less games lost" in client.get(f"/tournaments/{finding.id}/").text


def test_the_history_names_a_whole_team(club, client):
    bring(club, event(2, match(1, 1, 2), size=4))
    [line] = client.get("/api/v1/history/").json()["results"]
    assert line["sides"][1]["names"] == ["P 5", "P 6", "P 7", "P 8"]


def test_nothing_here_changes_it(club, client):
    [finding] = bring(club, EVENTS["under way"])
    root, before = f"/tournaments/{finding.id}/", programme(finding).tournament.seq
    assert "Run in SoL" in client.get(f"{root}desk/setup/").text
    assert client.post(f"{root}desk/tables/", {"count": 3}).status_code == 403
    card = Match.objects.get()
    reopen = {"id": str(uuid4()), "seq": card.seq + 1, "type": "reopen", "reason": "A slip"}
    as_json = {"content_type": "application/json"}
    key = {"Authorization": f"Bearer {card.key}"}
    for refusal in (
        client.patch(f"/api/v1{root}", {"name": "Other"}, **as_json),
        client.post(f"/api/v1/matches/{card.slug}/events/", reopen, headers=key, **as_json),
    ):
        assert refusal.status_code == 400
        assert "comes from SoL" in refusal.text
    assert programme(finding).tournament.seq == before


def test_it_can_be_removed_and_imported_again(club, client):
    [finding] = bring(club, EVENTS["finals"])
    url = f"/tournaments/{finding.id}/remove/"
    assert "Remove it" in client.get(url).text
    client.post(url)
    assert (club.tournaments.count(), Match.objects.count(), Listing.objects.count()) == (0, 0, 0)
    assert bring(club, EVENTS["finals"])[0].action == "new"
    assert club.players.count() == 3
