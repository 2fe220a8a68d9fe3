"""Keeping the index true to the matches and fixtures.

A tournament's rows are written under its lock, and any other match's under its own. Every function
here is safe to repeat.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from scoring.history import drafts
from scoring.history.drafts import Draft
from scoring.history.models import (
    Alias,
    Author,
    Listing,
    Mention,
    Owed,
    Part,
    Placing,
    Tally,
    Word,
)
from scoring.matches.models import Kind, Match, Participant
from scoring.players.accounts.personas import profile_of
from scoring.players.models import Player
from scoring.tournaments.models import Entry, Fixture, Tournament
from scoring.tournaments.programme import Programme
from scoring.web.tasks import WriteTurns

BATCH = 500


@transaction.atomic
def match(stored: Match) -> None:
    """Index a match that was stored or changed other than through its log."""
    if locked := Match.objects.select_for_update(no_key=True).filter(pk=stored.pk).first():
        locked_match(locked)


@transaction.atomic
def tournament(stored: Tournament) -> None:
    """The same for a tournament, with its fixtures' matches and its places."""
    if locked := Tournament.objects.select_for_update(no_key=True).filter(pk=stored.pk).first():
        locked_tournament(Programme(locked), afresh=True)


def locked_match(match: Match) -> None:
    seats = list(
        Participant.objects.filter(match=match).select_related("player__claimed_by__persona")
    )
    for seat in seats:
        seat.player = seat.player and profile_of(seat.player)  # for the index alone: not saved
    if match.club_id is None:
        Listing.objects.filter(match=match).delete()
        if drafts.is_listed(match) and not _is_clutter(match):
            store([drafts.of_match(match, seats)])
        return
    # A club's match with no fixture is a card that the desk has rejected, and is not listed.
    fixtures = Fixture.objects.filter(match=match)
    held = Tournament.objects.select_for_update(no_key=True)
    event = held.filter(pk__in=fixtures.values("tournament")).first()
    sides = "a__player", "a__partner", "b__player", "b__partner"
    fixture = fixtures.select_related("round__draw__stage", *sides).first()
    if event and fixture:
        fixture.match = match
        Listing.objects.filter(Q(fixture=fixture) | Q(match=match)).delete()
        store([drafts.of_fixture(event, fixture, seats)] if drafts.stands(fixture) else [])


def _is_clutter(match: Match) -> bool:
    """One review leads to dozens of drills, which would bury the matches in the list."""
    if match.kind != Kind.PRACTICE or match.shared:
        return False
    return Match.objects.filter(pk=match.pk, simulated__drill__isnull=False).exists()


def locked_tournament(programme: Programme, afresh: bool = False) -> None:
    """Write only the fixtures that have changed, unless `afresh`."""
    event = programme.tournament
    rows = Listing.objects.filter(tournament=event).values_list("fixture", "stamp", "pk")
    stale = {(fixture, stamp): pk for fixture, stamp, pk in rows}
    changed = [
        fixture
        for fixture in filter(drafts.stands, programme.fixtures)
        if afresh or stale.pop((fixture.pk, drafts.stamp(event, fixture)), None) is None
    ]
    for ids in _batches(list(stale.values())):
        Listing.objects.filter(pk__in=ids).delete()
    seats = defaultdict(list)
    for ids in _batches([fixture.match_id for fixture in changed if fixture.match_id]):
        for seat in Participant.objects.filter(match__in=ids):
            seats[seat.match_id].append(seat)
    store([drafts.of_fixture(event, one, seats[one.match_id or 0]) for one in changed])
    _place(programme)


def store(new: Sequence[Draft]) -> None:
    for start in range(0, len(new), BATCH):
        _store(new[start : start + BATCH])


def _store(new: Sequence[Draft]) -> None:
    listings = Listing.objects.bulk_create(draft.listing for draft in new)
    Part.objects.bulk_create(part for draft in new for part in draft.parts)
    Tally.objects.bulk_create(tally for draft in new for tally in draft.tallies)
    Author.objects.bulk_create(author for draft in new for author in draft.authors)
    mentions = [Mention(listing_id=one.pk, word=w) for one in listings for w in one.text.split()]
    Mention.objects.bulk_create(mentions, BATCH)
    words = {mention.word for mention in mentions}
    words -= set(Word.objects.filter(text__in=words).values_list("text", flat=True))
    Word.objects.bulk_create(Word(text=word) for word in words)
    players = {player.pk: player for draft in new for player in draft.players}
    known = set(Alias.objects.filter(player__in=players).values_list("player", flat=True))
    Alias.objects.bulk_create(
        Alias(player_id=pk, text=drafts.alias(players[pk])) for pk in players.keys() - known
    )


def _place(programme: Programme) -> None:
    event = programme.tournament
    Placing.objects.filter(tournament=event).delete()
    ranking = programme.ranking() if event.finished else []
    Placing.objects.bulk_create(
        Placing(player=player, tournament=event, date=event.date, rank=at.rank, field=len(ranking))
        for at in ranking
        for player in at.entry.players
    )


def _batches(ids: list[int]) -> Iterable[list[int]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))


def move(drop: Player, keep: Player) -> None:
    """Follow a merge at once. The words that find them follow with `catch_up`."""
    met = Part.objects.filter(listing__in=Part.objects.filter(player=drop).values("listing"))
    met.filter(opponent=drop.pk).update(opponent=keep.pk)
    met.filter(second_opponent=drop.pk).update(second_opponent=keep.pk)
    for model in (Part, Tally, Placing):
        model.objects.filter(player=drop).update(player=keep)


def owe(what: Owed.What, ids: Iterable[int]) -> None:
    Owed.objects.bulk_create((Owed(what=what, key=pk) for pk in ids), BATCH)


def rebuild() -> None:
    """Write every row again. If it is cut short, the sweep finishes it."""
    owe(Owed.What.TOURNAMENT, Tournament.objects.values_list("pk", flat=True))
    owe(Owed.What.MATCH, Match.objects.filter(club=None).values_list("pk", flat=True))
    catch_up()


def catch_up(turns: WriteTurns | None = None) -> None:
    """Do what is owed, each piece in a short transaction of its own."""
    renamed, turns = False, turns or WriteTurns()
    while owed := Owed.objects.order_by("pk").first():
        with turns.writing():
            if Owed.objects.filter(what=owed.what, key=owed.key).delete()[0]:
                _settle(owed)
        renamed |= owed.what == Owed.What.PLAYER
    if renamed:
        forget_words()


def _settle(owed: Owed) -> None:
    if owed.what == Owed.What.MATCH:
        match(Match(pk=owed.key))
    elif owed.what == Owed.What.TOURNAMENT:
        tournament(Tournament(pk=owed.key))
    elif player := Player.objects.filter(pk=owed.key).first():
        Alias.objects.filter(player=player).update(text=drafts.alias(player))
        entries = Entry.objects.filter(Q(**dict.fromkeys(Entry.SEATS, player), _connector=Q.OR))
        owe(Owed.What.TOURNAMENT, entries.values_list("tournament", flat=True))
        seats = player.appearances.filter(match__club=None)
        owe(Owed.What.MATCH, seats.values_list("match", flat=True))


def forget_words() -> None:
    """A name that is gone from the matches should not linger here."""
    Word.objects.exclude(Exists(Mention.objects.filter(word=OuterRef("text")))).delete()
