"""A stroke, from the break on. One that ends the board is in `finish`."""

from dataclasses import replace

from scoring.laws.events import Stroke
from scoring.laws.icf import dues, finish, queen
from scoring.laws.options import Options
from scoring.laws.position import BREAK_TRIES, ByColour, Piece, Position, Queen
from scoring.laws.ruling import Ground, Ruling

JUMPED = Ground("piece_jumped", ("65", "66"))
IN_A_CLUSTER = Ground("in_a_cluster")
STRIKER_JUMPED = Ground("striker_jumped", ("116",))


def rule(before: Position, stroke: Stroke, options: Options) -> Ruling:
    if not before.broken and not stroke.touched:
        ruling = _missed_break(replace(before, declines=0), stroke)
    else:
        rest = _at_rest(before, stroke)
        ruling = finish.rule(before, rest, stroke, options) or _play_on(
            before, rest, stroke, options
        )
    return replace(ruling, grounds=ruling.grounds + _jumps(stroke, ruling))


def _jumps(stroke: Stroke, ruling: Ruling) -> tuple[Ground, ...]:
    grounds: tuple[Ground, ...] = (JUMPED,) if stroke.jumped else ()
    if len(ruling.centre) > 1:
        grounds += (IN_A_CLUSTER,)
    if stroke.striker_jumped:
        grounds += (STRIKER_JUMPED,)
    return grounds


def _missed_break(before: Position, stroke: Stroke) -> Ruling:
    if stroke.faults:
        reading = "early_break_missed"
        return Ruling(
            before.passed(),
            (Ground("faulty_missed_break", ("45c",), reading if stroke.improper else ""),),
        )
    misses = before.break_misses + 1
    if misses == BREAK_TRIES:
        return Ruling(before.passed(), (Ground("third_missed_break", ("45b",)),))
    why = "two_tries_left" if misses == 1 else "one_try_left"
    after = replace(before, break_misses=misses, struck=True)
    return Ruling(after, (Ground(why, ("45a", "44")),))


def _at_rest(before: Position, stroke: Stroke) -> Position:
    """The board when the pieces stop, before anything is put back."""
    return replace(
        before.settled(),
        men=ByColour(before.men.white - stroke.white, before.men.black - stroke.black),
        opened=ByColour(
            before.opened.white or stroke.white > 0, before.opened.black or stroke.black > 0
        ),
        broken=True,
        break_misses=0,
        struck=True,
        declines=0,
    )


def _play_on(before: Position, rest: Position, stroke: Stroke, options: Options) -> Ruling:
    mover = before.turn
    own = stroke.men[mover]
    ground = _men(stroke, own, stroke.men[mover.other])

    fate = queen.fate(before, stroke, options)
    if fate is None:
        fate = queen.Fate(before.queen, goes_on=own > 0 and not stroke.improper, ground=ground)
    # The queen's row says all there is to say about a stroke without a fault.
    grounds = tuple(dict.fromkeys((fate.ground, ground) if stroke.faults else (fate.ground,)))
    if stroke.faults and not rest.men[mover] and not before.owed[mover]:
        grounds += (finish.NOT_OVER,)
    grounds += finish.still_owed(before, rest)

    come_back = own if stroke.faults else 0
    returned = ByColour.of(mover, come_back, 0)
    after = replace(
        rest, men=dues.plus(rest.men, mover, come_back), queen=fate.queen, returned=returned
    )
    was_in = stroke.queen or before.queen is Queen.PENDING
    to_centre = list(stroke.jumped)
    if was_in and fate.queen is Queen.BOARD:
        to_centre.append(Piece.QUEEN)
        grounds += (queen.TO_THE_CENTRE,)
    order = [Piece.QUEEN, Piece(mover), Piece(mover.other)]
    ruling = Ruling(
        after if fate.goes_on else after.passed(),
        grounds,
        place=returned,
        centre=tuple(sorted(to_centre, key=order.index)),
    )
    return dues.charge(dues.charge(ruling, mover, stroke.faults), mover.other, 0)


def _men(stroke: Stroke, own: int, theirs: int) -> Ground:
    """Why men come back, or stay in. The opponent's always stay in."""
    if stroke.improper:
        return _improper(stroke, own, theirs)
    if stroke.striker and own:
        return Ground("striker_with_own", ("75", "73") if theirs else ("73",))
    if stroke.striker:
        return Ground("striker_alone", ("74", "72a") if theirs else ("72a",))
    if own:
        return Ground("own_man", ("48",))
    if theirs:
        return Ground("opponents_men", ("48", "125"))
    return Ground("nothing_pocketed", ("48",))


def _improper(stroke: Stroke, own: int, theirs: int) -> Ground:
    also = ("76",) if theirs else ()
    if stroke.striker and own:
        return Ground("improper_striker_and_own", ("77b", *also))
    if stroke.striker:
        return Ground("improper_striker", ("72b", *also))
    if own:
        return Ground("improper_own", ("77a", *also, "64"))
    return Ground("improper_alone", (*also, "64"))
