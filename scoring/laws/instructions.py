"""From a ruling on a board to its verdict: what happened, and who is to do what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from scoring.laws.events import (
    BoardEvent,
    Decline,
    Forfeit,
    NoRoom,
    Stroke,
    Violation,
    Void,
    Waive,
)
from scoring.laws.facts import Fact, Verdict, fact
from scoring.laws.icf.queen import NEEDS_NO_COVER
from scoring.laws.position import ByColour, Colour, Piece, Position, Queen
from scoring.laws.ruling import Bonus, Result, Ruling


@dataclass(frozen=True, slots=True)
class Seating:
    #: Each player's label, from the mover on. The second also places the mover's men.
    players: tuple[str, ...]
    sides: ByColour[int]
    #: The board is simulated, so the verdict tells players what has happened and directs no umpire.
    simulated: bool = False
    #: Outside the ICF's Laws, people call the men coins.
    coins: bool = False

    def player(self, colour: Colour, before: Position) -> str:
        return self.players[colour is not before.turn]


def verdict_on(before: Position, event: BoardEvent, ruling: Ruling, seating: Seating) -> Verdict:
    if ruling.result:
        do = tuple(_result(ruling.result, seating))
    elif ruling.void:
        do = (fact("void_starts_again" if seating.simulated else "void_set_up_again"),)
    else:
        steps = [
            *_centre(ruling, seating),
            *_placing(before, ruling, seating),
            *_kept_off(before, event, ruling.after),
            *_owing(before, ruling, seating),
            _turn(before, ruling, seating),
        ]
        do = (fact("steps", steps=steps),)
    happened = tuple(_happened(before, event, seating))
    return Verdict(happened, do, ruling.grounds, ruling.place, ruling.centre)


def men(count: int, colour: Colour, coins: bool = False) -> Fact:
    return fact(f"{colour}_coins" if coins else f"{colour}_men", count=count)


def board_won(side: int, points: int, men_left: int, bonus: Bonus, coins: bool = False) -> Fact:
    if bonus is Bonus.QUEEN and points > men_left > 0:
        key = "board_won_coins_and_queen" if coins else "board_won_men_and_queen"
        return fact(key, side=side, count=points, men=men_left, queen=points - men_left)
    return fact("board_won", side=side, count=points)


def cause(kind: str, what: str) -> Fact:
    """One of the `offences` that the umpire has named."""
    return fact("cause", cause=fact(f"{kind}_{what}"))


def _result(result: Result, seating: Seating) -> Iterator[Fact]:
    winner, loser = result.winner, result.winner.other
    points = result.points
    yield board_won(seating.sides[winner], points[winner], result.men, result.bonus, seating.coins)
    if points[loser]:
        yield fact("loser_keeps", side=seating.sides[loser], count=points[loser])
    if result.on_demand:
        yield fact("may_demand", count=result.on_demand)


def _happened(before: Position, event: BoardEvent, seating: Seating) -> Iterator[Fact]:
    mover = seating.players[0]
    match event:
        case Stroke():
            yield fact("stroke", player=mover, parts=_stroke(event, seating))
        case Violation():
            if event.seat is None:
                yield fact("violation", side=seating.sides[event.colour(before)])
            else:
                yield fact("violation_by_player", player=seating.players[event.seat])
            yield from [cause("violation", event.what)] if event.what else ()
        case Forfeit():
            yield fact("forfeit", side=seating.sides[event.by])
            yield from [cause("forfeit", event.what)] if event.what else ()
        case Waive():
            yield fact("waived", side=seating.sides[event.by])
        case NoRoom():
            yield fact(f"no_room_for_{event.colour}")
        case Decline():
            yield fact("declined", player=mover)
        case Void():
            yield cause("void", event.what)
        case _:
            assert_never(event)


def _stroke(stroke: Stroke, seating: Seating) -> list[Fact]:
    queen, striker = [fact("the_queen")], [fact("the_striker")]
    fell = [men(stroke.men[c], c, seating.coins) for c in Colour if stroke.men[c]]
    fell += queen * stroke.queen + striker * stroke.striker
    jumped = _pieces(sorted(stroke.jumped), seating) + striker * stroke.striker_jumped
    parts = [fact("improper")] * stroke.improper
    if fell:
        parts.append(fact("fell", pieces=fell))
    if jumped:
        parts.append(fact("jumped", pieces=jumped))
    if not stroke.touched:
        parts.append(fact("touched_nothing"))
    return parts or [fact("miss")]


def _pieces(pieces: Sequence[Piece], seating: Seating) -> list[Fact]:
    return [
        fact("the_queen")
        if piece is Piece.QUEEN
        else men(len(list(run)), Colour(piece), seating.coins)
        for piece, run in groupby(pieces)
    ]


def _centre(ruling: Ruling, seating: Seating) -> Iterator[Fact]:
    if ruling.centre:
        key = "back_to_centre" if seating.simulated else "put_in_centre"
        yield fact(key, in_order=_pieces(ruling.centre, seating))


def _placing(before: Position, ruling: Ruling, seating: Seating) -> Iterator[Fact]:
    for colour in (before.turn, before.turn.other):
        if count := ruling.place[colour]:
            yield fact(f"places_{colour}", player=seating.player(colour.other, before), count=count)


def _kept_off(before: Position, event: BoardEvent, after: Position) -> Iterator[Fact]:
    for colour in Colour if isinstance(event, Waive | NoRoom) else ():
        if count := before.men[colour] - after.men[colour]:
            yield fact(f"keep_off_{colour}", count=count)


def _owing(before: Position, ruling: Ruling, seating: Seating) -> Iterator[Fact]:
    """Each debt that the ruling touched. In doubles it is the pair's, not the player's."""
    debtor = "pair" if len(seating.players) > 2 else "side"
    for colour in Colour:
        side, owed = seating.sides[colour], ruling.after.owed[colour]
        if owed and (owed != before.owed[colour] or ruling.place[colour]):
            yield fact("owes_coins" if seating.coins else f"{debtor}_owes", side=side, count=owed)
        elif before.owed[colour] and not owed:
            yield fact(f"{debtor}_owes_nothing", side=side)


def _turn(before: Position, ruling: Ruling, seating: Seating) -> Fact:
    after = ruling.after
    if not after.broken:
        key = "breaks_again" if after.break_misses else "to_break"
    elif after.queen is Queen.PENDING:
        key = "must_cover"
    elif NEEDS_NO_COVER in ruling.grounds:
        key = "has_the_queen"
    elif after.queen.covered_by and not before.queen.covered_by:
        key = "has_covered"
    elif after.turn is before.turn and after.mid_turn:
        key = "plays_on"
    else:
        key = "to_play"
    return fact(key, player=seating.player(after.turn, before))
