"""Keeping the index true to the matches and fixtures: the rows that each gives, and storing them.

A tournament's rows are written under its lock, and any other match's under its own. Every function
here is safe to repeat.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, time
from functools import lru_cache, partial
from hashlib import blake2b
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from scoring.draws import Outcome
from scoring.history import models, strokes
from scoring.history.models import (
    Alias,
    Author,
    Listing,
    Mention,
    Owed,
    Part,
    PartResult,
    Placing,
    Subtotal,
    Tally,
    Word,
)
from scoring.matches.models import PUBLIC_KINDS, Kind, Match, Participant, Status
from scoring.players import name_search
from scoring.players.accounts.personas import profile_of
from scoring.players.models import Player
from scoring.tournaments import locks
from scoring.tournaments.models import Entry, Fixture, Tournament
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import slams
from scoring.web import languages
from scoring.web.precedence import giving_way
from scoring.web.tasks import WriteTurns

NOON = time(12)
BATCH = 500


@dataclass(slots=True)
class IndexRows:
    listing: Listing
    parts: list[Part] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    authors: list[Author] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)


@lru_cache(maxsize=2**14)
def folded(text: str) -> str:
    return " ".join(name_search.words(text))


def alias_of(player: Player) -> str:
    return folded(name_search.label(player))


def is_listed(match: Match | None) -> bool:
    """A real match is there from its set-up, so that the hall can find its scoreboard."""
    if match is None or match.status == Status.ABORTED:
        return False
    return match.seq > 0 or not match.simulated_board


def stands(fixture: Fixture) -> bool:
    """It belongs in the list. A bye does not: nobody was met."""
    if None in fixture.sides or fixture.set_aside or not fixture.round.draw.published:
        return False
    return fixture.decided or is_listed(fixture.match)


def stamp_of(tournament: Tournament, fixture: Fixture) -> str:
    """All that a fixture's rows take from the tournament. Its match reports its own changes."""
    players = [[(player.pk, player.name) for player in side] for side in _sides(fixture)]
    result = str(fixture.outcome), fixture.winner, [list(game) for game in fixture.games]
    about = tournament.name, fixture.played_on or tournament.date, tournament.time_zone
    facts = about, fixture.round_id, players, result, fixture.match_id, fixture.slams
    return blake2b(repr(facts).encode(), digest_size=16).hexdigest()


@languages.unread()
def rows_of_match(match: Match, seats: Sequence[Participant]) -> IndexRows:
    """For a match that is no tournament's."""
    desk = match.desk_result
    outcome, winner = (desk.outcome, desk.winner) if desk else _on_the_card(match)
    players = [seat.player for seat in seats if seat.player]
    listing = Listing(
        id=models.listing_id(match.created_at.astimezone(match.zone), match.pk, is_fixture=False),
        match=match,
        owner_id=match.owner_id,
        kind=match.kind,
        public=match.public,
        outcome=outcome,
        winner=winner,
        text=_text([match.title, *map(str, seats), *_spellings(players)]),
    )
    if match.kind not in PUBLIC_KINDS:
        return IndexRows(listing)
    sides = [[s.player for s in seats if s.player and s.side == side] for side in (0, 1)]
    if players and sides[0] == sides[1]:
        # A guest has logged in as their own opponent. It is theirs, and counts in no record.
        own = Part(listing=listing, player=players[0], simulated=True, verdict=PartResult.OPEN)
        return IndexRows(listing, [own], players=players)
    return IndexRows(listing, _parts(listing, sides), _tallies(listing, match, seats), [], players)


def rows_of_fixture(
    tournament: Tournament, fixture: Fixture, seats: Sequence[Participant]
) -> IndexRows:
    """The desk's result stands over the card's. `seats` are its match's, if it has one."""
    match = fixture.match if is_listed(fixture.match) else None
    outcome, winner = Outcome(fixture.outcome), fixture.winner
    when = datetime.combine(fixture.played_on or tournament.date, NOON, tournament.zone)
    if match and not fixture.decided:
        outcome, winner = _on_the_card(match)
    if match and not fixture.played_on:
        begun = match.created_at.astimezone(match.zone)
        when = begun if begun.date() > tournament.date else when
    sides = _sides(fixture)
    players = [*sides[0], *sides[1]]
    listing = Listing(
        id=models.listing_id(when, fixture.pk, is_fixture=True),
        match=match,
        fixture=fixture,
        tournament=tournament,
        club_id=tournament.club_id,
        kind=match.kind if match else Kind.UMPIRED,
        public=True,
        outcome=outcome,
        winner=winner,
        text=_text([tournament.name, *_spellings(players), *map(str, seats)]),
        stamp=stamp_of(tournament, fixture),
    )
    draft = IndexRows(listing, _parts(listing, sides), players=players)
    if match:
        if outcome is Outcome.RETIRED or not fixture.overrules_card:
            draft.tallies = _tallies(listing, match, seats)
        authors = match.events.exclude(author=None).order_by().values_list("author", flat=True)
        draft.authors = [Author(listing=listing, identity_id=pk) for pk in authors.distinct()]
    if (counted := slams.counted(fixture)) is not None:
        draft.tallies = _with_desks_slams(listing, draft.tallies, counted)
    return draft


def _with_desks_slams(
    listing: Listing, tallies: list[Tally], made: slams.SlamCounts
) -> list[Tally]:
    """Each slam is a board that is known of, even if no card has it."""
    by_player = {tally.player_id: tally for tally in tallies}
    blank = asdict(strokes.Counts()) | {
        "listing": listing,
        "simulated": listing.kind != Kind.UMPIRED,
    }
    for pk, (white, black) in made.items():
        if white or black or pk in by_player:
            tally = by_player.setdefault(pk, Tally(player_id=pk, **blank))
            tally.white_slams, tally.black_slams = white, black
            tally.icf_boards = max(tally.icf_boards, white + black)
    return list(by_player.values())


def _sides(fixture: Fixture) -> list[list[Player]]:
    return [entry.players if entry else [] for entry in (fixture.a, fixture.b)]


def _spellings(players: Iterable[Player]) -> list[str]:
    return [name for player in players for name in player.spellings]


def _text(names: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(word for name in names for word in folded(name).split()))


def _on_the_card(match: Match) -> tuple[Outcome, int | None]:
    state = match.state
    if not state.over:
        return Outcome.UNPLAYED, None
    if not match.by_default:
        return Outcome.PLAYED, state.winner
    # Whoever resigns at a screen was there to do so.
    begun = match.simulated_board or any(game.started or any(game.score) for game in state.games)
    return Outcome.RETIRED if begun else Outcome.WALKOVER, state.winner


def _verdict(listing: Listing, side: int) -> PartResult:
    if listing.outcome == Outcome.UNPLAYED:
        return PartResult.OPEN
    if listing.outcome in (Outcome.WALKOVER, Outcome.DOUBLE_FORFEIT):
        return PartResult.WALKOVER if listing.winner == side else PartResult.ABSENT
    if listing.winner is None:
        return PartResult.DRAWN
    return PartResult.WON if listing.winner == side else PartResult.LOST


def _parts(listing: Listing, sides: list[list[Player]]) -> list[Part]:
    parts = []
    # Between teams of three or four, nobody knows who met whom.
    met = sides if max(map(len, sides)) <= 2 else [[], []]
    for side, players in enumerate(sides):
        first, second, *_none = [*(other.pk for other in met[1 - side]), None, None]
        parts += [
            Part(
                listing_id=listing.pk,
                player_id=player.pk,
                simulated=listing.kind != Kind.UMPIRED,
                verdict=_verdict(listing, side),
                opponent=first,
                second_opponent=second,
            )
            for player in players
        ]
    return parts


def _tallies(listing: Listing, match: Match, seats: Sequence[Participant]) -> list[Tally]:
    known = {seat.seat: seat.player_id for seat in seats if seat.player_id}
    return [
        Tally(listing=listing, player_id=known[seat], simulated=match.simulated_board, **asdict(of))
        for seat, of in enumerate(strokes.count(match) if known else [])
        if (of.boards or of.icf_boards) and seat in known
    ]


@transaction.atomic
def match(stored: Match) -> None:
    """Index a match that was stored or changed other than through its log."""
    if locked := Match.objects.select_for_update(no_key=True).filter(pk=stored.pk).first():
        locked_match(locked)


@transaction.atomic
def tournament(stored: Tournament) -> None:
    """The same for a tournament, with its fixtures' matches and its places."""
    if locked := _held(stored):
        locked_tournament(Programme(locked), afresh=True)


def _held(event: Tournament | None) -> Tournament | None:
    try:
        return event and locks.hold(event)[1][event.pk]
    except Tournament.DoesNotExist:
        return None


def locked_match(match: Match) -> None:
    seats = list(
        Participant.objects.filter(match=match).select_related("player__claimed_by__persona")
    )
    for seat in seats:
        seat.player = seat.player and profile_of(seat.player)  # for the index alone: not saved
    if match.club_id is None:
        Listing.objects.filter(match=match).delete()
        if is_listed(match) and not _is_clutter(match):
            store([rows_of_match(match, seats)])
        return
    # A club's match with no fixture is a card that the desk has rejected, and is not listed.
    fixtures = Fixture.objects.filter(match=match)
    event = _held(Tournament.objects.filter(pk__in=fixtures.values("tournament")).first())
    sides = "a__player", "a__partner", "b__player", "b__partner"
    fixture = fixtures.select_related("round__draw__stage", *sides).first()
    if event and fixture:
        fixture.match = match
        Listing.objects.filter(Q(fixture=fixture) | Q(match=match)).delete()
        store([rows_of_fixture(event, fixture, seats)] if stands(fixture) else [])


def add_author(match: Match, identity_id: UUID) -> None:
    """Of a club's locked match. A whole hall's first taps come together, so this does no more."""
    locks.hold_meet_of(match)
    listings = Listing.objects.filter(match=match).values_list("pk", flat=True)
    Author.objects.bulk_create(Author(listing_id=pk, identity_id=identity_id) for pk in listings)


def _is_clutter(match: Match) -> bool:
    """One review leads to dozens of drills, which would bury the matches in the list."""
    if match.kind != Kind.PRACTICE or match.shared:
        return False
    return Match.objects.filter(pk=match.pk, simulated__drill__isnull=False).exists()


def locked_tournament(programme: Programme, afresh: bool = False) -> None:
    """Write only the fixtures that have changed, unless `afresh`."""
    event = programme.tournament
    own = Q(tournament=event) if programme.whole else Q(fixture__in=programme.fixtures)
    rows = Listing.objects.filter(own).values_list("fixture", "stamp", "pk")
    stale = {(fixture, stamp): pk for fixture, stamp, pk in rows}
    changed = [
        fixture
        for fixture in filter(stands, programme.matches)
        if afresh or stale.pop((fixture.pk, stamp_of(event, fixture)), None) is None
    ]
    for ids in _batches(list(stale.values())):
        Listing.objects.filter(pk__in=ids).delete()
    seats = defaultdict(list)
    for ids in _batches([fixture.match_id for fixture in changed if fixture.match_id]):
        for seat in Participant.objects.filter(match__in=ids):
            seats[seat.match_id].append(seat)
    store([rows_of_fixture(event, one, seats[one.match_id or 0]) for one in giving_way(changed)])
    if programme.whole:  # An excerpt's tournament is unfinished, and was before.
        _place(programme)


def store(new: Sequence[IndexRows]) -> None:
    for start in range(0, len(new), BATCH):
        _store(new[start : start + BATCH])


def _store(new: Sequence[IndexRows]) -> None:
    listings = Listing.objects.bulk_create(draft.listing for draft in new)
    Part.objects.bulk_create(part for draft in new for part in draft.parts)
    Tally.objects.bulk_create(tally for draft in new for tally in draft.tallies)
    Author.objects.bulk_create(author for draft in new for author in draft.authors)
    mentions = [
        Mention(listing_id=one.pk, word=w) for one in giving_way(listings) for w in one.text.split()
    ]
    Mention.objects.bulk_create(mentions, BATCH)
    words = {mention.word for mention in mentions}
    words -= set(Word.objects.filter(text__in=words).values_list("text", flat=True))
    Word.objects.bulk_create(Word(text=word) for word in words)
    players = {player.pk: player for draft in new for player in draft.players}
    known = set(Alias.objects.filter(player__in=players).values_list("player", flat=True))
    Alias.objects.bulk_create(
        Alias(player_id=pk, text=alias_of(players[pk])) for pk in players.keys() - known
    )


def _place(programme: Programme) -> None:
    event = programme.tournament
    Placing.objects.filter(tournament=event).delete()
    ranking = programme.ranking() if event.finished else []
    day = max((f.played_on for f in programme.fixtures if f.played_on), default=event.date)
    Placing.objects.bulk_create(
        Placing(player=player, tournament=event, date=day, rank=at.rank, field=len(ranking))
        for at in ranking
        for player in at.entry.players
    )


def _batches(ids: list[int]) -> Iterable[list[int]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))


def move(drop: Player, keep: Player) -> None:
    """Follow a merge at once. The words that find them follow with `catch_up`."""
    met = Part.objects.filter(listing__in=Part.objects.filter(player=drop).values("listing"))
    Subtotal.objects.filter(player__in=met.values("player")).delete()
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
        turns.write(partial(_settle, owed))
        renamed |= owed.what == Owed.What.PLAYER
    if renamed:
        forget_words()


def _settle(owed: Owed) -> None:
    if not Owed.objects.filter(what=owed.what, key=owed.key).delete()[0]:
        return
    if owed.what == Owed.What.MATCH:
        match(Match(pk=owed.key))
    elif owed.what == Owed.What.TOURNAMENT:
        tournament(Tournament(pk=owed.key))
    elif player := Player.objects.filter(pk=owed.key).first():
        Alias.objects.filter(player=player).update(text=alias_of(player))
        entries = Entry.objects.filter(Q(**dict.fromkeys(Entry.SEATS, player), _connector=Q.OR))
        owe(Owed.What.TOURNAMENT, entries.values_list(Entry.EVENT, flat=True))
        seats = player.appearances.filter(match__club=None)
        owe(Owed.What.MATCH, seats.values_list("match", flat=True))


def forget_words() -> None:
    """A name that is gone from the matches should not linger here."""
    Word.objects.exclude(Exists(Mention.objects.filter(word=OuterRef("text")))).delete()
