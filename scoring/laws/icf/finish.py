"""A stroke that ends the board. In each table the first row that fits decides."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from scoring.laws.events import Stroke
from scoring.laws.icf import dues, points
from scoring.laws.options import LastMan, Options
from scoring.laws.position import Colour, Position, Queen
from scoring.laws.ruling import Bonus, Ground, Ruling

HOUSE_RULE = Ground("queen_with_last_man_loses")
NOT_OVER = Ground("last_man_comes_back")
STILL_OWED = Ground("debtor_not_finished", reading_key="debt_spares_last_man")
OWN_MEN_NOT_COUNTED = Ground("", reading_key="own_men_not_counted")
DEMAND_BY_ANALOGY = Ground("", reading_key="demand_by_analogy")


class Her(Enum):
    """The queen, as the finishing stroke finds her."""

    LEFT = auto()
    IN_NOW = auto()
    AWAITING = auto()
    MOVERS = auto()
    OPPONENTS = auto()


@dataclass(frozen=True, slots=True)
class Row:
    mover_wins: bool
    #: The loser's men on the board count too.
    men: bool
    bonus: Bonus
    ground: Ground
    also: tuple[Ground, ...] = ()


def rule(before: Position, rest: Position, stroke: Stroke, options: Options) -> Ruling | None:
    """The ruling if the stroke ends the board, or None if play goes on.

    A side that owed a man before the stroke has not finished: the debt brings one back.
    """
    mover, opponent = before.turn, before.turn.other
    movers_gone = not rest.men[mover] and not before.owed[mover]
    opponents_gone = not rest.men[opponent] and not before.owed[opponent]
    her = _her(before, stroke)

    house: tuple[Ground, ...] = ()
    if movers_gone and her is Her.IN_NOW and options.queen_with_last_man is LastMan.LOSES:
        her, house = Her.LEFT, (HOUSE_RULE,)

    row: Row | None
    if movers_gone and opponents_gone:
        row = _both_gone(her, stroke)
    elif movers_gone:
        row = _movers_gone(her, stroke)
    elif opponents_gone:
        row = _opponents_gone(her, stroke, stroke.men[mover])
    else:
        row = None
    if row is None:
        return None

    winner = mover if row.mover_wins else opponent
    men = rest.men[winner.other] if row.men else 0
    result, grounds = points.result(
        winner, men, row.bonus, before.score[winner], options, stroke.faults
    )
    queen = before.queen
    if her in (Her.IN_NOW, Her.AWAITING):
        queen = Queen(mover) if row.mover_wins else Queen.BOARD
    grounds = (*house, row.ground, *row.also, *still_owed(before, rest), *grounds)
    return dues.write_off(Ruling(replace(rest, queen=queen), grounds, result=result))


def still_owed(before: Position, rest: Position) -> tuple[Ground, ...]:
    """Our reading, if a debt is why a side with no man left on the board has not finished."""
    spared = any(before.owed[colour] and not rest.men[colour] for colour in Colour)
    return (STILL_OWED,) if spared else ()


def _her(before: Position, stroke: Stroke) -> Her:
    if stroke.queen:
        return Her.IN_NOW
    if before.queen is Queen.BOARD:
        return Her.LEFT
    if before.queen is Queen.PENDING:
        return Her.AWAITING
    return Her.MOVERS if before.queen.covered_by is before.turn else Her.OPPONENTS


def _movers_gone(her: Her, stroke: Stroke) -> Row | None:
    if her is Her.LEFT:
        return Row(
            False,
            False,
            Bonus.AWARD,
            Ground("last_man_before_queen", ("108" if stroke.striker else "107",)),
        )
    if stroke.faults:
        return None
    if her is Her.OPPONENTS:
        return Row(True, True, Bonus.NONE, Ground("last_man_losers_queen", ("52", "53")))
    why = "last_man_winners_queen" if her is Her.MOVERS else "last_man_covers"
    laws = ("97a", "52", "53") if her is Her.IN_NOW else ("52", "53")
    return Row(True, True, Bonus.QUEEN, Ground(why, laws))


def _opponents_gone(her: Her, stroke: Stroke, own: int) -> Row:
    also: tuple[Ground, ...] = (OWN_MEN_NOT_COUNTED,) if own and stroke.faults else ()
    if her is Her.LEFT:
        ground = Ground("gave_last_man_queen_left", ("111" if stroke.striker else "106",))
        return Row(False, True, Bonus.QUEEN, ground, also)
    if her in (Her.IN_NOW, Her.AWAITING):
        reading = "queen_with_their_last_man"
        ground = Ground(
            "gave_last_man_queen_uncovered", ("103",), reading if her is Her.IN_NOW else ""
        )
        also += (DEMAND_BY_ANALOGY,) if stroke.striker else ()
        return Row(False, True, Bonus.QUEEN, ground, also)
    also += (DEMAND_BY_ANALOGY,) if stroke.faults else ()
    if her is Her.OPPONENTS:
        return Row(
            False, True, Bonus.QUEEN, Ground("gave_last_man_their_queen", ("52", "53")), also
        )
    return Row(False, True, Bonus.NONE, Ground("gave_last_man_losers_queen", ("52", "53")), also)


def _both_gone(her: Her, stroke: Stroke) -> Row:
    if her is Her.LEFT:
        why = "both_last_queen_left"
        reading = "both_last_queen_left_striker"
        ground = Ground(why, ("105", "108"), reading) if stroke.striker else Ground(why, ("105",))
        return Row(False, False, Bonus.AWARD, ground)
    if stroke.faults:
        return _both_gone_by_a_fault(her, stroke)
    why = "both_last_proper"
    if her in (Her.IN_NOW, Her.AWAITING):
        return Row(True, False, Bonus.AWARD, Ground(why, ("104a" if stroke.queen else "102a",)))
    if her is Her.MOVERS:
        return Row(True, False, Bonus.AWARD, Ground(why, ("52", "102a"), "both_last_after_cover"))
    return Row(True, False, Bonus.POINT, Ground(why, ("52",), "both_last_their_queen"))


def _both_gone_by_a_fault(her: Her, stroke: Stroke) -> Row:
    why = "both_last_striker" if stroke.striker else "both_last_improper"
    if her in (Her.IN_NOW, Her.AWAITING):
        laws: tuple[str, ...] = ("109",) if stroke.striker else ()
        if stroke.improper or not stroke.queen:
            laws += ("104b" if stroke.queen else "102b",)
        reading = "both_last_striker_while_covering"
        silent = stroke.striker and her is Her.AWAITING
        return Row(False, False, Bonus.AWARD, Ground(why, laws, reading if silent else ""))
    reading = "both_last_improper_as_striker"
    bonus, law = (Bonus.POINT, "110") if her is Her.MOVERS else (Bonus.AWARD, "112")
    return Row(False, False, bonus, Ground(why, (law,), "" if stroke.striker else reading))
