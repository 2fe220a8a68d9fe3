"""Races two processes on the database that the environment names, and prints what each got.

Each is held at the point where it has looked, found nothing and is about to write.
"""

import json
import multiprocessing
from uuid import uuid4

import django
from django.core.management import call_command
from django.db import connection

django.setup()

from scoring.matches.log import StaleError  # noqa: E402
from scoring.matches.models import Match  # noqa: E402
from scoring.players import personas  # noqa: E402
from scoring.players.models import Identity  # noqa: E402
from simulator import ai, physics  # noqa: E402
from simulator.daily import attempts, challenges, generator, tasks  # noqa: E402
from simulator.daily.models import Challenge  # noqa: E402

forking = multiprocessing.get_context("fork")
line = forking.Barrier(2, timeout=120)


def then_wait(function):
    def held(*arguments):
        result = function(*arguments)
        line.wait()
        return result

    return held


def rival(owner):
    tasks.sweep()
    board = challenges.of_day()
    attempt, begun = attempts.begin(board, owner)
    line.wait()
    try:
        struck = bool(attempts.play(attempt.game, uuid4(), 1, physics.Strike(0, 90, 100)))
    except StaleError:
        struck = False
    return {"board": board.position, "attempt": attempt.pk, "begun": begun, "struck": struck}


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    owner = Identity.objects.create()
    ai.warm_up()
    generator.RUNS = 1
    generator.generate = then_wait(generator.generate)
    personas.persona = then_wait(personas.persona)
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    with forking.Pool(2) as pool:
        rivals = pool.map(rival, [owner, owner], chunksize=1)
    boards = list(Challenge.objects.order_by("date").values_list("position", flat=True))
    seqs = list(Match.objects.values_list("seq", flat=True))
    print(json.dumps({"rivals": rivals, "boards": boards, "seqs": seqs}))
