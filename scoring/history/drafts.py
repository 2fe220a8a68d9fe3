"""The rows of the index that one match or fixture gives, before they are stored."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, time
from functools import lru_cache
from hashlib import blake2b

from scoring.draws import Outcome
from scoring.history import keys, strokes
from scoring.history.models import Author, Listing, Part, Tally, Verdict
from scoring.matches.models import PUBLIC_KINDS, Kind, Match, Participant, Status
from scoring.players import name_search
from scoring.players.models import Player
from scoring.tournaments.models import Fixture, Tournament

NOON = time(12)


@dataclass(slots=True)
class Draft:
    listing: Listing
    parts: list[Part] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    authors: list[Author] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)


@lru_cache(maxsize=2**14)
def folded(text: str) -> str:
    return " ".join(name_search.words(text))


def alias(player: Player) -> str:
    return folded(f"{player.name} {player.plays_for} {player.country}")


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


def stamp(tournament: Tournament, fixture: Fixture) -> str:
    """All that a fixture's rows take from the tournament. Its match reports its own changes."""
    players = [[(player.pk, player.name) for player in side] for side in _sides(fixture)]
    result = str(fixture.outcome), fixture.winner, [list(game) for game in fixture.games]
    about = tournament.name, tournament.date, tournament.time_zone, fixture.round_id
    facts = about, players, result, fixture.match_id
    return blake2b(repr(facts).encode(), digest_size=16).hexdigest()


def of_match(match: Match, seats: Sequence[Participant]) -> Draft:
    """For a match that is no tournament's."""
    desk = match.desk_result
    outcome, winner = (desk.outcome, desk.winner) if desk else _on_the_card(match)
    players = [seat.player for seat in seats if seat.player]
    listing = Listing(
        id=keys.key(match.created_at.astimezone(match.zone), match.pk, is_fixture=False),
        match=match,
        kind=match.kind,
        public=match.public,
        outcome=outcome,
        winner=winner,
        text=_text([match.title, *map(str, seats), *(one.name for one in players)]),
    )
    if match.kind not in PUBLIC_KINDS:
        return Draft(listing)
    sides = [[s.player for s in seats if s.player and s.side == side] for side in (0, 1)]
    if players and sides[0] == sides[1]:
        # A guest has logged in as their own opponent. It is theirs, and counts in no record.
        own = Part(listing=listing, player=players[0], simulated=True, verdict=Verdict.OPEN)
        return Draft(listing, [own], players=players)
    return Draft(listing, _parts(listing, sides), _tallies(listing, match, seats), [], players)


def of_fixture(tournament: Tournament, fixture: Fixture, seats: Sequence[Participant]) -> Draft:
    """The desk's result stands over the card's. `seats` are its match's, if it has one."""
    match = fixture.match if is_listed(fixture.match) else None
    outcome, winner = Outcome(fixture.outcome), fixture.winner
    when = datetime.combine(tournament.date, NOON, tournament.zone)
    if match and not fixture.decided:
        outcome, winner = _on_the_card(match)
    if match and (begun := match.created_at.astimezone(match.zone)).date() > tournament.date:
        when = begun
    sides = _sides(fixture)
    players = [*sides[0], *sides[1]]
    listing = Listing(
        id=keys.key(when, fixture.pk, is_fixture=True),
        match=match,
        fixture=fixture,
        tournament=tournament,
        club_id=tournament.club_id,
        kind=match.kind if match else Kind.UMPIRED,
        public=True,
        outcome=outcome,
        winner=winner,
        text=_text([tournament.name, *(one.name for one in players), *map(str, seats)]),
        stamp=stamp(tournament, fixture),
    )
    draft = Draft(listing, _parts(listing, sides), players=players)
    if match:
        if outcome is Outcome.RETIRED or not fixture.overrules_card:
            draft.tallies = _tallies(listing, match, seats)
        authors = match.events.exclude(author=None).order_by().values_list("author", flat=True)
        draft.authors = [Author(listing=listing, identity_id=pk) for pk in authors.distinct()]
    return draft


def _sides(fixture: Fixture) -> list[list[Player]]:
    return [entry.players if entry else [] for entry in (fixture.a, fixture.b)]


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


def _verdict(listing: Listing, side: int) -> Verdict:
    if listing.outcome == Outcome.UNPLAYED:
        return Verdict.OPEN
    if listing.outcome in (Outcome.WALKOVER, Outcome.DOUBLE_FORFEIT):
        return Verdict.WALKOVER if listing.winner == side else Verdict.ABSENT
    if listing.winner is None:
        return Verdict.DRAWN
    return Verdict.WON if listing.winner == side else Verdict.LOST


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
        if of.boards and seat in known
    ]
