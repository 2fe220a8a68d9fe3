"""Games that end at once, and workers that recompute while the desk corrects. Fails by raising."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import django
from django.core.management import call_command


def one_persona(pool):
    from scoring.players.models import Identity
    from scoring.players.personas import persona

    for _ in range(5):
        assert len(set(pool.map(persona, [Identity.objects.create()] * 6))) == 1


def games_end_at_once(pool):
    from scoring.ratings import online
    from tests.ratings.cast import ended, guest

    for _ in range(2):
        players = [guest() for _ in range(3)]
        matches = [ended(one, other) for one, other in permutations(players, 2)]
        list(pool.map(online.count, [match for match in matches for _twice in range(2)]))
        for player in players:
            changes = list(player.rating_changes.order_by("games"))
            assert [change.games for change in changes] == [1, 2, 3, 4]
            values = [1500, *(change.value for change in changes)]
            assert [*(change.value_before for change in changes), player.standing.value] == values


def workers_and_a_desk(pool):
    from scoring.ratings import boards
    from tests.ratings.cast import assert_as_if_from_scratch
    from tests.tournaments.cast import Event, plan, won_by

    event = Event(4, plan("round_robin"), tables=2).finish()
    for turn in range(1, 5):
        work = [pool.submit(boards.recompute, event.club.pk) for _ in range(3)]
        event.enter("P1", "P2", won_by(turn % 2))
        work += [pool.submit(boards.recompute, event.club.pk) for _ in range(2)]
        for done in work:
            done.result()
        assert not event.club.ratings_owed.exists()
        event.enter("P1", "P2", won_by(turn % 2, loser_has=3))
    assert_as_if_from_scratch(event.club)


if __name__ == "__main__":
    django.setup()
    call_command("migrate", "ratings", verbosity=0)
    with ThreadPoolExecutor(6) as threads:
        for race in (one_persona, games_end_at_once, workers_and_a_desk):
            race(threads)
