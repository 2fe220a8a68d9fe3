import random
from dataclasses import replace

import pytest

from scoring.laws import Options, RefusedError, Stroke
from scoring.laws.match import BoardResult, CorrectBoard, Reopen, SignOff
from scoring.matches import log
from scoring.matches.models import Match, Status
from tests.laws.match.playing import random_event
from tests.matches.cast import BEST_BOARD, DOUBLES, SINGLES, UMPIRE, enter, entry, start

pytestmark = pytest.mark.django_db


def stored(match):
    return Match.objects.get(pk=match.pk)


def test_an_event_is_stored_with_its_ruling_its_author_and_the_summary():
    match = stored(enter(start(), BoardResult(winner=1, men=5, queen=1)))
    event = match.events.get()
    assert (match.seq, match.games, match.winner) == (1, [[0, 8]], None)
    assert (event.seq, event.type, event.game, event.board) == (1, "board", 1, 1)
    assert event.call.do.startswith("Board to Ben: 8 points")
    assert event.author_name == "Uma"


def test_the_same_id_again_is_the_same_event_however_late_it_comes():
    match = start()
    first = entry(match, BEST_BOARD)
    enter(log.record(match, first, UMPIRE).match, Stroke())
    again = log.record(match, first, UMPIRE)
    assert (again.repeat, again.event.seq) == (True, 1)
    assert (again.match.seq, again.match.games) == (2, [[12, 0]])


@pytest.mark.parametrize("seq", [-1, 0, 1, 3])
def test_any_number_but_the_next_is_a_conflict(seq):
    match = enter(start(), Stroke())
    with pytest.raises(log.StaleError) as stale:
        log.record(match, replace(entry(match, Stroke()), seq=seq), UMPIRE)
    assert stale.value.last == stored(match).seq == 1


def test_a_refused_event_changes_nothing():
    match = enter(start(), Stroke(white=5))
    with pytest.raises(RefusedError, match="Only 4 white men"):
        enter(match, Stroke(white=5))
    assert (stored(match).state, stored(match).seq, match.events.count()) == (match.state, 1, 1)


def test_a_full_log_says_so(monkeypatch):
    monkeypatch.setattr(log, "MOST_EVENTS", 2)
    with pytest.raises(RefusedError, match="holds 2 entries at most"):
        enter(start(), Stroke(), Stroke(), Stroke())


def test_a_preview_gives_the_ruling_and_stores_nothing():
    match = start()
    verdict = log.preview(match, Stroke(striker=True)).verdict
    assert stored(match).seq == 0
    assert enter(match, Stroke(striker=True)).events.get().verdict == verdict


def test_undo_keeps_the_event_and_marks_it():
    match = enter(start(), Stroke(white=1), Stroke(), log.Undo())
    assert [event.undone_by for event in match.events.all()] == [None, 3, None]
    assert match.events.last().call.happened == "Undone: Asha: miss."
    assert match.events.last().call.do == "Asha to play."


def test_undo_takes_back_a_win():
    match = enter(start(options=Options(games=1)), *[BEST_BOARD] * 3)
    assert (match.status, match.winner, match.games) == (Status.DECIDED, 0, [[33, 0]])
    match = stored(enter(match, log.Undo()))
    assert (match.status, match.winner, match.games) == (Status.PLAYING, None, [[24, 0]])


def test_undo_can_go_back_many_entries_at_once_and_then_further():
    one = enter(start(), BEST_BOARD)
    match = enter(one, Stroke(), log.Undo(), Stroke(white=2), BEST_BOARD, log.Undo(back_to=1))
    assert match.state == one.state
    assert match.events.last().call.happened.startswith("Undone: 2 entries")
    match = enter(match, log.Undo())
    assert match.state == start().state
    with pytest.raises(RefusedError, match="nothing to undo"):
        enter(match, log.Undo())


def test_a_signed_card_must_be_reopened_before_anything_is_undone():
    match = enter(start(options=Options(games=1)), *[BEST_BOARD] * 3, SignOff("Uma"))
    assert match.status == Status.SIGNED
    with pytest.raises(RefusedError, match="Reopen"):
        enter(match, log.Undo())
    match = enter(match, Reopen("Wrong winner"), log.Undo())
    assert (match.state.signed, match.games) == (None, [[24, 0]])


def test_a_correction_carries_what_it_rescored_and_leaves_earlier_rulings_as_given():
    nine = BoardResult(winner=0, men=6, queen=0)
    match = enter(start(), BEST_BOARD, nine, BoardResult(winner=0, men=1, queen=0))
    match = enter(match, CorrectBoard(1, 2, replace(nine, men=7), "Miscounted"))
    *_, third, correction = match.events.all()
    assert third.call.do.startswith("Board to Asha: 4 points")
    assert "Board 3: 1 point to Asha (was 4 points to Asha)." in correction.call.text
    assert match.games == [[23, 0]]


@pytest.mark.parametrize("seed", range(6))
def test_undo_restores_each_earlier_state_exactly(seed):
    rng = random.Random(seed)
    match = start(rng.choice([SINGLES, DOUBLES]), first_break=seed % 2)
    earlier = []
    while not match.state.over and len(earlier) < 120:
        before = stored(match)
        try:
            match = enter(match, random_event(rng, match.state))
        except RefusedError:
            continue
        earlier.append(before)
        assert stored(match).state == match.state
    assert earlier
    for before in reversed(earlier):
        match = stored(enter(match, log.Undo()))
        assert (match.snapshot, match.games) == (before.snapshot, before.games)


def test_an_entry_costs_the_same_queries_however_long_the_match(django_assert_num_queries):
    match = enter(start(), *[Stroke()] * 40)
    # The savepoint and its release, the lock, the id, the summary and the event.
    with django_assert_num_queries(6):
        enter(match, Stroke())
