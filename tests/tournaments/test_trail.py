"""The trail and a draw's notes are facts, worded with the names as they are now."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import scoring
import simulator
from scoring.history.listings.lines import lines
from scoring.history.models import Listing
from scoring.laws import Stroke
from scoring.matches.models import Match, Recording
from scoring.matches.setup import Setup, amend
from scoring.players import merges, records
from scoring.players.models import Identity, Player
from scoring.tournaments import setup, trail
from scoring.tournaments.catalogue import MESSAGES
from scoring.tournaments.changes import ConsequencesError, changing
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import cards, tables
from scoring.tournaments.models import Change, Draw
from scoring.tournaments.stages import draws
from scoring.transfer import exports
from scoring.transfer.account_deletion import delete_account
from tests.matches.cast import enter
from tests.players.cast import account
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db


def rename(was, now):
    records.amend(Player.objects.get(name=was), {"name": now})


def texts(event):
    return [line.text for line in event.trail]


def with_a_rematch():
    event = Event(4, plan("swiss", rounds=3))
    event.publish()
    draft = event.play().preview()
    draws.swap(event.tournament, BY, draft.pk, event.entry("P2").pk, event.entry("P3").pk)
    return event


def test_a_corrected_name_is_right_in_old_lines_and_notes():
    event = with_a_rematch()
    rename("P2", "Béa {0}")
    assert texts(event)[:2] == [
        "Round 2: swapped Béa {0} and P3.",
        "Round 1: P1 – Béa {0}: 25–10.\nRound 1: P3 – P4: 25–10.",
    ]
    programme = event.programme
    assert draws.notes_on(programme, programme.draft)[0] == "P1 and Béa {0} have met before."


def test_no_stored_line_or_note_holds_a_name_or_a_sentence():
    with_a_rematch().finish()
    rows = [*Change.objects.values_list("facts", "old_by", "old_text")]
    stored = json.dumps([rows, *Draw.objects.values_list("notes")])
    assert '"rematch"' in stored
    assert all(re.fullmatch("[a-z_]*", text) for text in re.findall('"([^"]*)"', stored))


def test_a_line_outlives_its_entry_and_follows_a_merge():
    event = Event(3, plan("knockout"))
    for name in ("P2", "P3"):
        roster.remove(event.tournament, BY, event.entry(name).pk)
    assert texts(event)[:3] == ["Removed P3.", "Removed P2.", "Entered P1, P2, P3."]
    merges.merge(event.club.players.create(name="Kept"), Player.objects.get(name="P2"))
    merges.delete(Player.objects.get(name="P3"))
    assert texts(event)[2] == "Entered P1, Kept, Deleted player."


def test_namesakes_are_told_apart_even_after_a_merge():
    event = Event(2, plan("knockout"), doubles=True)
    rename("P2b", "P1b")
    merges.merge(event.club.players.create(name="P1"), Player.objects.get(name="P2"))
    assert texts(event)[0] == "Entered P1 & P1b (no. 1), P1 & P1b (no. 2)."


def test_a_line_outlives_its_stage_and_says_what_was_shown_first():
    event = Event(2, plan("knockout"))
    draw = event.publish()
    event.enter("P1", "P2", won_by(1))
    draws.withdraw(event.tournament, BY, draw.pk, confirmed=True)
    with pytest.raises(ConsequencesError) as asked:
        setup.remove_stage(event.tournament, BY, draw.stage_id)
    assert asked.value.consequences == ["Final: P1 – P2 (10–25) goes for good."]
    setup.remove_stage(event.tournament, BY, draw.stage_id, confirmed=True)
    assert texts(event)[0].splitlines() == ["Removed a stage: Knockout.", *asked.value.consequences]


def test_the_first_releases_text_is_shown_as_it_is_until_its_author_leaves():
    event, user = Event(2, plan("swiss")), account()
    event.tournament.changes.create(old_by=user.username, old_text="Withdrew {P1}.")
    tables.set_tables(event.tournament, user, 3)
    Draw.objects.filter(pk=event.preview().pk).update(notes=["P1 has had a bye before."])
    rename("P1", "Asha")
    assert draws.notes_on(event.programme, event.programme.draft) == ["P1 has had a bye before."]
    said = ["Tables: 3.", "Withdrew {P1}."]
    assert [(line.by, line.text) for line in event.trail[:2]] == [(user.username, t) for t in said]
    own = exports.facts(Identity.objects.get_or_create(user=user)[0])["changes_at_a_desk"]
    assert [row["text"] for row in own] == said[::-1]
    delete_account(user)
    assert [(line.by, line.text) for line in event.trail[:2]] == [
        ("Deleted account", text) for text in said
    ]


def card_of(event):
    with changing(event.tournament, BY) as desk:
        fixture = desk.programme.fixtures[0]
        return cards.match_for(desk, fixture, cards.OpeningToss(0), "Uma", Recording.STROKES)


def test_a_card_keeps_its_round_as_a_fact_until_the_umpire_types_another():
    event = Event(4, plan("knockout"))
    event.publish()
    card = Match.objects.get(pk=card_of(event).pk)
    amend(card, replace(Setup.of(card), number="7"))
    assert (card.round, card.round_text) == ("Semi-finals", "")
    amend(card, replace(Setup.of(card), round="Last four"))
    assert (card.round, card.round_fact) == ("Last four", None)


def test_a_corrected_name_reaches_a_card_in_play_and_not_a_signed_one(
    client, django_capture_on_commit_callbacks
):
    event = Event(4, plan("knockout"))
    event.publish()
    card = enter(card_of(event), Stroke(white=1))
    with django_capture_on_commit_callbacks(execute=True):
        rename("P1", "Asha")
    for page in ("", "card/", "live/"):
        shown = client.get(card.get_absolute_url() + page).text
        assert "Asha" in shown
        assert not re.search(r"\bP1\b", shown)
    assert Match.objects.get().events.get().call.happened.startswith("Asha")
    Match.objects.update(status="signed")
    with django_capture_on_commit_callbacks(execute=True):
        rename("Asha", "Usha")
    assert Match.objects.get().names == ("Asha", "P4")


def test_the_history_words_a_round_as_the_desk_does():
    Event(4, plan("double_elimination")).finish()
    listed = lines(list(Listing.objects.values_list("pk", flat=True)))
    halves = {f"{half}’ round {number}" for half in ("Winners", "Losers") for number in (1, 2)}
    assert {line.round for line in listed} == halves | {"Final"}


def test_a_page_of_the_trail_costs_three_queries_at_most(django_assert_num_queries):
    event = Event(6, plan("knockout"))
    for name in ("P4", "P5", "P6"):
        roster.remove(event.tournament, event.user, event.entry(name).pk)
    tournament = event.finish().tournament
    with django_assert_num_queries(3):
        trail.lines(tournament, tournament.changes.all())


def test_every_key_that_the_desk_writes_has_a_sentence():
    folders = [Path(scoring.__path__[0], app) for app in ("tournaments", "sol")]
    folders.append(Path(simulator.__path__[0], "online", "fixtures"))
    files = [file for folder in folders for file in folder.rglob("*.py") if file.stem != "cards"]
    source = "".join(file.read_text("utf-8") for file in [*files, folders[0] / "hall/cards.py"])
    written = set(re.findall(r'\bfact\(\s*"(\w+)"', source))
    assert len(written) > 60
    assert written <= MESSAGES.keys()
