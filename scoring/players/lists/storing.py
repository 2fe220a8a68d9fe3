"""Writes a matched list to a club's records."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction

from scoring.players.lists.matching import Listed, Mention
from scoring.players.models import Club, Player
from scoring.players.records import start_changed


def people_in(mentions: Sequence[Mention]) -> list[Listed]:
    return [mention.listed for mention in mentions if not mention.repeats]


@transaction.atomic
def store(club: Club, mentions: Sequence[Mention]) -> dict[Listed, Player]:
    """Hold the club from before matching until this returns, or two imports could cross."""
    people = people_in(mentions)
    players = {one: one.record or Player(club=club, **asdict(one.person)) for one in people}
    if any(listed.record and "rating" in listed.changes() for listed in people):
        start_changed.send(Player, club_id=club.pk)
    for listed in people:
        if listed.record and (changes := listed.changes()):
            for detail, value in changes.items():
                setattr(listed.record, detail, value)
            listed.record.save(update_fields=changes)
    Player.objects.bulk_create(players[listed] for listed in people if not listed.record)
    return players
