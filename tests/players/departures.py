"""One owner leaves just as the other steps down. Prints how many owners each club has left."""

from concurrent.futures import ThreadPoolExecutor, wait

import django
from django.core.management import call_command


def race():
    from scoring.players import clubs
    from scoring.players.models import Role
    from tests.players.cast import account, member

    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            club = clubs.found_club("Hill Club", account())
            member(club, Role.OWNER)
            one, other = club.memberships.all()
            wait(
                [pool.submit(clubs.leave, one), pool.submit(clubs.change_role, other, Role.UMPIRE)]
            )
            print(club.memberships.filter(role=Role.OWNER).count())


if __name__ == "__main__":
    django.setup()
    call_command("migrate", "players", verbosity=0)
    race()
