"""Writes a matched list to a club's records."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction

from scoring.players.lists.matching import Listed, Mention
from scoring.players.models import Club, Player
from scoring.signals import players_changed


def people_in(mentions: Sequence[Mention]) -> list[Listed]:
    return [mention.listed for mention in mentions if not mention.repeats]


@transaction.atomic
def store(club: Club, mentions: Sequence[Mention]) -> dict[Listed, Player]:
    """Hold the club from before matching until this returns, or two imports could cross."""
    people = people_in(mentions)
    players = {one: one.record or Player(club=club, **asdict(one.person)) for one in people}
    changed = {one.record: changes for one in people if one.record and (changes := one.changes())}
    for record, changes in changed.items():
        for detail, value in changes.items():
            setattr(record, detail, value)
        record.save(update_fields=changes)
    if changed:
        players_changed.send(Player, players=list(changed), details=set().union(*changed.values()))
    Player.objects.bulk_create(players[listed] for listed in people if not listed.record)
    return players
