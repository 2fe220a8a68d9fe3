"""Run by test_races.py on a database of its own: eight desks work at the same instant."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Barrier

import django
from django.db import connection

DESKS = 8
ROUNDS = 3


def at_once(work):
    line = Barrier(DESKS)

    def desk(index):
        try:
            line.wait()
            work(index)
        finally:
            connection.close()

    with ThreadPoolExecutor(DESKS) as pool:
        list(pool.map(desk, range(DESKS)))


def sign_while_the_desk_types():
    """One takes the match's lock and then the tournament's, and the other refers to the match."""
    from scoring.laws import RefusedError
    from scoring.laws.match import GameScore, SignOff
    from scoring.tournaments.changes import changing
    from scoring.tournaments.hall import cards
    from tests.matches.cast import enter
    from tests.tournaments.cast import BY, Event, plan, won_by

    event = Event(2, plan("knockout"))
    event.publish()
    with changing(event.tournament, BY) as desk:
        match = cards.match_for(
            desk, desk.programme.fixtures[0], cards.OpeningToss(0), "Uma", "strokes"
        )
    match = enter(match, GameScore((25, 3)))

    def work(index):
        if index:
            event.enter("P1", "P2", won_by(1), confirmed=True)
        else:
            with suppress(RefusedError):
                enter(match, SignOff("Uma"))

    at_once(work)
    assert event.fixture("P1", "P2").winner == 1


def share_a_hall():
    from tests.players.cast import club_with_organiser
    from tests.tournaments.meets import storm

    hall = storm.new_meet(Random(1), club_with_organiser("Hall"))

    def work(index):
        dice = Random(index)
        for _step in range(3):
            storm.do_anything(hall, dice)
            storm.check(hall)

    at_once(work)
    storm.finish(hall)


def main():
    from scoring.tournaments.stages import draws, results
    from tests.tournaments.cast import BY, Event, plan, won_by

    event = Event(2 * DESKS, plan("swiss", rounds=ROUNDS), tables=3)
    tournament, stage = event.tournament, event.programme.stages[0].pk
    for number in range(1, ROUNDS + 1):

        def next_round(_index, number=number):
            draws.publish(tournament, BY, draws.preview(tournament, BY, stage, number).pk)

        at_once(next_round)
        scores = [{fixture.pk: won_by(0)} for fixture in event.to_play]
        at_once(lambda index, scores=scores: results.enter(tournament, BY, scores[index]))
    for _ in range(3):
        sign_while_the_desk_types()
    share_a_hall()
    programme = event.programme
    decided = sum(fixture.decided for fixture in programme.fixtures)
    print(
        json.dumps(
            [len(programme.draws), len(programme.fixtures), decided, event.tournament.finished]
        )
    )


if __name__ == "__main__":
    django.setup()
    main()
