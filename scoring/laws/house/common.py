"""What `classic` and `casual` share. Whatever comes back goes to the centre by itself."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.events import BoardEvent, Stroke, Void
from scoring.laws.options import Options
from scoring.laws.position import NONE, ByColour, Colour, Piece, Position, Queen
from scoring.laws.ruling import Ground, Result, Ruling

QUEEN_WITH_STRIKER = Ground("house_queen_with_striker")
QUEEN_TOO_SOON = Ground("house_queen_too_soon")
QUEEN_NOT_COVERED = Ground("house_queen_not_covered")
QUEEN_TO_COVER = Ground("house_queen_to_cover")
OWN_LAST = Ground("house_own_last")
OPPONENTS_LAST = Ground("house_opponents_last")
BOTH_LAST = Ground("", reading_key="house_both_last")
OPPONENTS_STAY = Ground("house_opponents_stay")
BLOCKED = Ground("house_no_room")


@dataclass(frozen=True, slots=True)
class Payment:
    """The mover's coins that come back for a striker or a debt, and the debt that is left."""

    coins: int
    owed: int
    grounds: tuple[Ground, ...] = ()


class HouseRules(ABC):
    @abstractmethod
    def queen_allowed(self, men_left: int) -> bool:
        """Whether a mover with that many coins still on the board may pocket the queen."""

    @abstractmethod
    def payment(self, before: Position, stroke: Stroke) -> Payment: ...

    @abstractmethod
    def result(self, winner: Colour, after: Position, options: Options) -> Result: ...

    def rule(self, before: Position, event: BoardEvent, options: Options) -> Ruling:
        before.check()
        if isinstance(event, Void):
            return Ruling(before, (BLOCKED,), void=True)
        stroke = _checked(event, before)
        mover, opponent = before.turn, before.turn.other
        own, theirs = (before.men[colour] - stroke.men[colour] for colour in (mover, opponent))

        queen, grounds = self._queen(before, stroke, own)
        paid = self.payment(before, stroke)
        grounds = paid.grounds + grounds
        own_last = not own + paid.coins and not queen.covered_by
        back = ByColour.of(mover, paid.coins + own_last, int(not theirs))
        grounds += (OWN_LAST,) * own_last + (OPPONENTS_LAST,) * (not theirs)
        if theirs and stroke.men[opponent]:
            grounds += (OPPONENTS_STAY,)
        if queen is Queen.PENDING:
            queen = Queen.PENDING if theirs else Queen.BOARD
            grounds += (QUEEN_TO_COVER if theirs else QUEEN_NOT_COVERED,)

        after = replace(
            before,
            men=ByColour.of(mover, own + back[mover], theirs + back[opponent]),
            owed=before.owed.but(mover, paid.owed),
            queen=queen,
            opened=ByColour(*(before.opened[c] or stroke.men[c] > 0 for c in Colour)),
            broken=True,
            break_misses=0,
            struck=True,
        )
        queen_back = queen is Queen.BOARD and (stroke.queen or before.queen is Queen.PENDING)
        centre = (Piece.QUEEN,) * queen_back
        centre += (Piece(mover),) * back[mover] + (Piece(opponent),) * back[opponent]
        if not after.men[mover]:
            after = replace(after, owed=NONE)
            grounds += (BOTH_LAST,) * (not theirs)
            return Ruling(after, grounds, centre=centre, result=self.result(mover, after, options))
        earned = stroke.men[mover] > 0 or queen is Queen.PENDING
        goes_on = earned and theirs and not stroke.striker and not own_last
        return Ruling(after if goes_on else after.passed(), grounds, centre=centre)

    def _queen(
        self, before: Position, stroke: Stroke, men_left: int
    ) -> tuple[Queen, tuple[Ground, ...]]:
        if not stroke.queen and before.queen is not Queen.PENDING:
            return before.queen, ()
        if stroke.striker:
            return Queen.BOARD, (QUEEN_WITH_STRIKER,)
        if stroke.men[before.turn]:
            return Queen(before.turn), ()
        if not stroke.queen:
            return Queen.BOARD, (QUEEN_NOT_COVERED,)
        if not self.queen_allowed(men_left):
            return Queen.BOARD, (QUEEN_TOO_SOON,)
        return Queen.PENDING, ()


def _checked(event: BoardEvent, before: Position) -> Stroke:
    if not isinstance(event, Stroke):
        raise ImpossibleEventError.because("type", "only_strokes")
    if event.improper:
        raise ImpossibleEventError.because("improper", "never_improper")
    if event.jumped or event.striker_jumped:
        field = "jumped" if event.jumped else "striker_jumped"
        raise ImpossibleEventError.because(field, "never_jumps")
    event.check(before)
    return event
