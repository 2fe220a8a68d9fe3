"""Which of a club's records each of SoL's players is. An import never overwrites a record."""

from collections import Counter
from collections.abc import Sequence

from scoring.players.lists import matching, rows
from scoring.players.models import Club, Player
from scoring.sol.models import KnownPlayer
from scoring.sol.schema import SolPerson

BATCH = 500


def known(club: Club, people: Sequence[SolPerson]) -> dict[str, int]:
    """The id of the record for each guid that the club has met."""
    found: dict[str, int] = {}
    for start in range(0, len(people), BATCH):
        guids = [person.guid for person in people[start : start + BATCH]]
        found |= KnownPlayer.objects.filter(club=club, guid__in=guids).values_list("guid", "player")
    return found


def namesakes(club: Club, strangers: Sequence[SolPerson]) -> dict[str, int]:
    """The same for records that the club made itself, as a list of players would find them.

    Where a name is not unique, nothing is guessed: merging is easy, and parting is not.
    """
    count = Counter(matching.fold(person.name) for person in strangers)
    single = [person for person in strangers if count[matching.fold(person.name)] == 1]
    listed = [
        rows.ListRow(number, (rows.Person(person.name, person.plays_for, person.country),))
        for number, person in enumerate(single)
    ]
    mentions = matching.match(listed, club.players.filter(sol_guids=None) if listed else [])
    return {
        person.guid: mention.listed.record.pk
        for person, mention in zip(single, mentions, strict=True)
        if mention.listed.record and not mention.listed.unsure
    }


def enrol(club: Club, people: Sequence[SolPerson], found: dict[str, int]) -> dict[str, int]:
    """With the club held, give everyone a record. Those in `found` take it if it is still free."""
    ids = known(club, people)
    strangers = [person for person in people if person.guid not in ids]
    wanted = [found[person.guid] for person in strangers if person.guid in found]
    free = set(club.players.filter(pk__in=wanted, sol_guids=None).values_list("pk", flat=True))
    ids |= {p.guid: found[p.guid] for p in strangers if found.get(p.guid) in free}
    new = {
        p.guid: Player(club=club, name=p.name, plays_for=p.plays_for, country=p.country)
        for p in strangers
        if p.guid not in ids
    }
    Player.objects.bulk_create(new.values())
    ids |= {guid: player.pk for guid, player in new.items()}
    KnownPlayer.objects.bulk_create(
        KnownPlayer(club=club, guid=p.guid, player_id=ids[p.guid]) for p in strangers
    )
    return ids


def enrol_field(club: Club, people: Sequence[SolPerson]) -> dict[str, int]:
    """For one tournament. Two of its players are two people, even if the club has merged them."""
    ids = known(club, people)
    first = {pk: guid for guid, pk in reversed(ids.items())}
    doubled = [guid for guid, pk in ids.items() if first[pk] != guid]
    KnownPlayer.objects.filter(club=club, guid__in=doubled).delete()
    return enrol(club, people, {})


def follow_merge(keep: Player, drop: Player) -> None:
    KnownPlayer.objects.filter(player=drop).update(player=keep)
