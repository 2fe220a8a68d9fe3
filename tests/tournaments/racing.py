"""Run by test_races.py on a database of its own: eight desks work one Swiss at the same instant."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import django
from django.core.management import call_command
from django.db import connection

DESKS = 8
ROUNDS = 5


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


def main():
    from scoring.tournaments import drawing, results
    from tests.tournaments.cast import BY, Event, plan, won_by

    event = Event(2 * DESKS, plan("swiss", rounds=ROUNDS), tables=3)
    tournament, stage = event.tournament, event.programme.stages[0].pk
    for number in range(1, ROUNDS + 1):

        def next_round(_index, number=number):
            drawing.publish(tournament, BY, drawing.preview(tournament, BY, stage, number).pk)

        at_once(next_round)
        scores = [{fixture.pk: won_by(0)} for fixture in event.to_play]
        at_once(lambda index, scores=scores: results.enter(tournament, BY, scores[index]))
    programme = event.programme
    decided = sum(fixture.decided for fixture in programme.fixtures)
    print(
        json.dumps(
            [len(programme.draws), len(programme.fixtures), decided, event.tournament.finished]
        )
    )


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    main()
