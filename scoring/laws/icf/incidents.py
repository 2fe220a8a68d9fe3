"""Everything on a board that is not a stroke."""

from dataclasses import replace

from scoring.laws import offences
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.events import Forfeit, NoRoom, Stroke, Violation, Void, Waive
from scoring.laws.icf import dues, points, queen, strokes
from scoring.laws.options import Options
from scoring.laws.position import Piece, Position, Queen
from scoring.laws.ruling import Bonus, Ground, Ruling

FORFEITED = Ground("board_forfeited", ("51", "91", "121b"))
SCATTERED = Ground("board_scattered", ("126b",))
WINNERS_QUEEN = Ground("", ("53b",), "scattered_winners_queen")
SAME_BREAKER = "same_breaker"
EACH_OF_FOUR = Ground("", reading_key="each_of_four")
NOTHING_FELL = Ground("if_stroke_pocketed")
BREAK_MADE = Ground("if_break_missed")


def violation(before: Position, event: Violation, options: Options) -> Ruling:
    named: tuple[Ground, ...] = ()
    if event.what:
        why = "placed_men_taken_off" if event.what == "slow_placing" else ""
        named = (Ground(why, offences.named(offences.VIOLATIONS, event.what).laws),)
    by = event.colour(before)
    by_mover = by is before.turn and not event.seat
    if by_mover and event.what in offences.VIOLATIONS_BY_KIND[offences.Kind.STROKE]:
        # These can only be done in striking, so they are never technical.
        ruling = strokes.rule(before, Stroke(improper=True), options)
        assumed = NOTHING_FELL if before.broken else BREAK_MADE
        return replace(ruling, grounds=(*ruling.grounds, *named, assumed))
    if by_mover and before.mid_turn:
        return dues.charge(_turn_lost(before, Ground("foul", ("64a",)), *named), by, 1)
    if by_mover:
        why = "technical_before_stroke"
    else:
        why = "technical_by_partner" if by is before.turn else "technical_out_of_turn"
    return dues.charge(Ruling(before, (Ground(why, ("63",)), *named)), by, 1)


def forfeit(before: Position, event: Forfeit, options: Options) -> Ruling:
    winner = event.by.other
    scattered = event.what == "scattered"
    grounds: tuple[Ground, ...] = (SCATTERED if scattered else FORFEITED,)
    if event.what:
        grounds = (replace(grounds[0], laws=offences.named(offences.FORFEITS, event.what).laws),)
    bonus = Bonus.QUEEN if before.queen is Queen.BOARD else Bonus.NONE
    if scattered and before.queen.covered_by is winner:
        bonus, grounds = Bonus.QUEEN, (*grounds, WINNERS_QUEEN)
    result, of_points = points.result(
        winner, before.men[event.by], bonus, before.score[winner], options
    )
    return dues.write_off(Ruling(before, grounds + of_points, result=result))


def waivable(position: Position, event: Waive) -> int:
    """How many due and penalty men, placed or owed, that side could let off."""
    debtor = event.by.other
    if position.dues[debtor] == position.men[debtor]:
        return 0  # Waiving must not finish the board for the offender.
    return position.dues[debtor] + position.owed[debtor]


def waive(before: Position, event: Waive) -> Ruling:
    debtor = event.by.other
    if not before.dues[debtor] + before.owed[debtor]:
        raise ImpossibleEventError.because("by", "nothing_to_waive")
    if not waivable(before, event):
        raise ImpossibleEventError.because("by", "waiver_would_finish")
    after = replace(
        before,
        men=dues.plus(before.men, debtor, -before.dues[debtor]),
        owed=before.owed.but(debtor, 0),
        dues=before.dues.but(debtor, 0),
        opened=before.opened.but(debtor, before.opened[debtor] or before.dues[debtor] > 0),
    )
    reading = "waived_men_come_back"
    ground = Ground("waive_all_or_none", ("87a",), reading if before.returned[debtor] else "")
    return Ruling(after, (ground,))


def no_room(before: Position, event: NoRoom) -> Ruling:
    colour = event.colour
    if not before.dues[colour] + before.returned[colour]:
        raise ImpossibleEventError.because("colour", "nothing_to_place")
    if before.men[colour] == 1:
        raise ImpossibleEventError.because("colour", "only_man")
    after = replace(
        before,
        men=dues.plus(before.men, colour, -1),
        owed=dues.plus(before.owed, colour, 1),
        opened=before.opened.but(colour, True),
    )
    if before.dues[colour]:
        after = replace(after, dues=dues.plus(before.dues, colour, -1))
    else:
        after = replace(after, returned=dues.plus(before.returned, colour, -1))
    return Ruling(after, (Ground("placing_waits", ("79", "81"), "waiting_man_is_owed"),))


def decline(before: Position) -> Ruling:
    declined = replace(before.settled(), declines=before.declines + 1)
    reading = (EACH_OF_FOUR,) if before.doubles else ()
    if declined.declines >= before.declines_to_void:
        return Ruling(
            declined, (Ground("declined_thrice", ("137",), SAME_BREAKER), *reading), void=True
        )
    return _turn_lost(declined, Ground("declining_passes", ("137",)), *reading)


def void(before: Position, event: Void) -> Ruling:
    cause = offences.named(offences.VOIDS, event.what)
    ground = Ground("board_cannot_go_on", cause.laws, SAME_BREAKER)
    return Ruling(before, (ground,), void=True)


def _turn_lost(before: Position, *grounds: Ground) -> Ruling:
    if before.queen is not Queen.PENDING:
        return Ruling(before.passed(), grounds)
    grounds += (queen.NOT_COVERED, queen.TO_THE_CENTRE)
    return Ruling(before.passed(), grounds, centre=(Piece.QUEEN,))
