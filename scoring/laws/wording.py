"""A ruling in plain words: what happened, what to do now, and why."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import assert_never

from scoring.laws import offences, words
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
from scoring.laws.icf.queen import NEEDS_NO_COVER
from scoring.laws.position import NONE, ByColour, Colour, Piece, Position, Queen
from scoring.laws.ruling import Bonus, Ground, Ruling, laws_of
from scoring.laws.words import gettext as _
from scoring.laws.words import ngettext


class Topic(StrEnum):
    GAME = "game"
    MATCH = "match"
    SIDES = "sides"
    INTERVAL = "interval"
    SLAM = "slam"
    RESCORED = "rescored"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that follows from a ruling, such as the end of a game."""

    topic: Topic
    text: str
    laws: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Call:
    """What the umpire is told after an event."""

    happened: str
    do: str = ""
    why: str = ""
    laws: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    place: ByColour[int] = NONE
    centre: tuple[Piece, ...] = ()
    notices: tuple[Notice, ...] = ()

    @classmethod
    def on(cls, grounds: tuple[Ground, ...], happened: str, do: str) -> "Call":
        return cls(
            happened,
            do,
            why=" ".join(_(ground.why) for ground in grounds if ground.why),
            laws=laws_of(grounds),
            readings=tuple(_(ground.reading) for ground in grounds if ground.reading),
        )

    @property
    def text(self) -> str:
        """The whole call as one paragraph."""
        cited = ngettext("Law {laws}.", "Laws {laws}.", len(self.laws))
        parts = [self.do, self.why, cited.format(laws=", ".join(self.laws)) if self.laws else ""]
        parts += [_("† Our reading: {reading}").format(reading=text) for text in self.readings]
        return " ".join(filter(None, parts + [notice.text for notice in self.notices]))


@dataclass(frozen=True, slots=True)
class Cast:
    """What to call the two colours."""

    #: The mover, and the opponent who plays next, who is also the one to place the mover's men.
    players: ByColour[str]
    #: Whole sides, which differ from the players in doubles.
    sides: ByColour[str]
    #: The board is simulated, so the call tells players what has happened and directs no umpire.
    simulated: bool = False
    #: Outside the ICF's Laws, people call the men coins.
    coins: bool = False
    #: Every player, from the mover on. Empty outside a match.
    seats: tuple[str, ...] = ()

    @classmethod
    def of_colours(cls, rules: str = "icf") -> "Cast":
        names = ByColour(colour_name(Colour.WHITE), colour_name(Colour.BLACK))
        return cls(names, names, simulated=rules != "icf", coins=rules != "icf")

    def men(self, count: int, colour: Colour) -> str:
        if not self.coins:
            return men(count, colour)
        if colour is Colour.WHITE:
            message = ngettext("{count} white coin", "{count} white coins", count)
        else:
            message = ngettext("{count} black coin", "{count} black coins", count)
        return message.format(count=words.number(count))


def colour_name(colour: Colour) -> str:
    return _("White") if colour is Colour.WHITE else _("Black")


def men(count: int, colour: Colour) -> str:
    if colour is Colour.WHITE:
        message = ngettext("{count} white man", "{count} white men", count)
    else:
        message = ngettext("{count} black man", "{count} black men", count)
    return message.format(count=words.number(count))


def describe(before: Position, event: BoardEvent, ruling: Ruling, cast: Cast | None = None) -> Call:
    cast = cast or Cast.of_colours()
    if ruling.result:
        result = ruling.result
        do = board_won(
            cast.sides[result.winner],
            result.points[result.winner],
            result.men,
            result.bonus,
            cast.coins,
        )
        if loser_has := result.points[result.winner.other]:
            do += " " + _("{loser} keeps {points}.").format(
                loser=cast.sides[result.winner.other], points=words.points(loser_has)
            )
        if result.on_demand:
            do += " " + _("They may demand {points} more.").format(
                points=words.points(result.on_demand)
            )
    elif ruling.void:
        do = _("The board is void: set up the men and play it again.")
        do = _("The board is void, and starts again.") if cast.simulated else do
    else:
        steps = [
            *_centre(ruling, cast),
            *_placing(before, ruling, cast),
            *_kept_off(before, event, ruling.after),
            *_owing(before, ruling, cast),
            _turn(before, ruling, cast),
        ]
        do = "; ".join(steps) + "."
    call = Call.on(ruling.grounds, _happened(before, event, cast), do)
    return replace(call, place=ruling.place, centre=ruling.centre)


def board_won(winner: str, points: int, men_left: int, bonus: Bonus, coins: bool = False) -> str:
    said = _("Board to {winner}: {points}").format(winner=winner, points=words.points(points))
    if bonus is Bonus.QUEEN and points > men_left > 0:
        detail = _("{men} for men, {queen} for the queen")
        detail = _("{men} for coins, {queen} for the queen") if coins else detail
        said += f" ({detail.format(men=men_left, queen=points - men_left)})"
    return said + "."


def _happened(before: Position, event: BoardEvent, cast: Cast) -> str:
    match event:
        case Stroke():
            return f"{cast.players[before.turn]}: {_stroke(event, cast)}."
        case Violation():
            who = cast.sides[event.colour(before)]
            if event.seat is not None and cast.seats:
                who = cast.seats[event.seat]
            said = _("Violation by {side}.").format(side=who)
            return f"{said} {offences.VIOLATIONS[event.what].label}." if event.what else said
        case Forfeit():
            said = _("Board forfeited by {side}.").format(side=cast.sides[event.by])
            return f"{said} {offences.FORFEITS[event.what].label}." if event.what else said
        case Waive():
            return _("Dues waived by {side}.").format(side=cast.sides[event.by])
        case NoRoom():
            return _("No room to place {men}.").format(men=men(1, event.colour))
        case Decline():
            return _("{player} declined to strike.").format(player=cast.players[before.turn])
        case Void():
            return f"{offences.VOIDS[event.what].label}."
        case _:
            assert_never(event)


def _stroke(stroke: Stroke, cast: Cast) -> str:
    fell = [cast.men(stroke.men[colour], colour) for colour in Colour if stroke.men[colour]]
    fell += [_("the queen")] * stroke.queen + [_("the striker")] * stroke.striker
    jumped = _pieces(sorted(stroke.jumped), cast) + [_("the striker")] * stroke.striker_jumped
    parts = [_("improper stroke")] * stroke.improper
    if fell:
        parts.append(_("{pieces} in").format(pieces=words.listed(fell)))
    if jumped:
        parts.append(_("{pieces} jumped off").format(pieces=words.listed(jumped)))
    if not stroke.touched:
        parts.append(_("touched nothing"))
    return ", ".join(parts) or _("miss")


def _pieces(pieces: list[Piece], cast: Cast) -> list[str]:
    return [
        _("the queen") if piece is Piece.QUEEN else cast.men(len(list(run)), Colour(piece))
        for piece, run in groupby(pieces)
    ]


def _centre(ruling: Ruling, cast: Cast) -> list[str]:
    if not ruling.centre:
        return []
    pieces = _(", then ").join(_pieces(list(ruling.centre), cast))
    step = _("Back to the centre: {pieces}") if cast.simulated else _("Put {pieces} in the centre")
    return [step.format(pieces=pieces)]


def _placing(before: Position, ruling: Ruling, cast: Cast) -> list[str]:
    return [
        _("{placer} places {men} in the outer circle").format(
            placer=cast.players[colour.other], men=men(ruling.place[colour], colour)
        )
        for colour in (before.turn, before.turn.other)
        if ruling.place[colour]
    ]


def _kept_off(before: Position, event: BoardEvent, after: Position) -> list[str]:
    if not isinstance(event, Waive | NoRoom):
        return []
    return [
        _("Keep {men} off the board").format(men=men(count, colour))
        for colour in Colour
        if (count := before.men[colour] - after.men[colour])
    ]


def _owing(before: Position, ruling: Ruling, cast: Cast) -> list[str]:
    """Each debt that the ruling touched. In doubles it is the pair's, not the player's."""
    steps = []
    for colour in Colour:
        side, owed = cast.sides[colour], ruling.after.owed[colour]
        pair = side != cast.players[colour]
        if owed and (owed != before.owed[colour] or ruling.place[colour]):
            if cast.coins:
                step = ngettext("{side} owes {count} coin", "{side} owes {count} coins", owed)
            elif pair:
                step = ngettext("{side} owe {count} man", "{side} owe {count} men", owed)
            else:
                step = ngettext("{side} owes {count} man", "{side} owes {count} men", owed)
            steps.append(step.format(side=side, count=words.number(owed)))
        elif before.owed[colour] and not owed:
            step = _("{side} owe nothing now") if pair else _("{side} owes nothing now")
            steps.append(step.format(side=side))
    return steps


def _turn(before: Position, ruling: Ruling, cast: Cast) -> str:
    after = ruling.after
    if not after.broken:
        step = _("{player} breaks again") if after.break_misses else _("{player} to break")
    elif after.queen is Queen.PENDING:
        step = _("{player} must cover the queen")
    elif NEEDS_NO_COVER in ruling.grounds:
        step = _("{player} has the queen and plays on")
    elif after.queen.covered_by and not before.queen.covered_by:
        step = _("{player} has covered the queen and plays on")
    elif after.turn is before.turn and after.mid_turn:
        step = _("{player} plays on")
    else:
        step = _("{player} to play")
    return step.format(player=cast.players[after.turn])
