"""Why the Laws refuse a position or an event."""

from scoring.laws.words import gettext_noop as _
from scoring.laws.words import ngettext_noop as _n

REFUSALS: dict[str, str | tuple[str, str]] = {
    "only_so_many_white": _n(
        "Only {count} white man is on the board.", "Only {count} white men are on the board."
    ),
    "only_so_many_black": _n(
        "Only {count} black man is on the board.", "Only {count} black men are on the board."
    ),
    "choose_one_of": _("Choose one of: {names}."),
    "negative": _("This cannot be negative."),
    "queen_is_in": _("The queen is already in a pocket."),
    "queen_leaves_once": _("The queen can leave the board only once."),
    "striker_in_and_off": _("The striker cannot both fall in a pocket and jump off."),
    "untouched_but_fell": _("If the striker touched nothing, no man can have left the board."),
    "no_offender": _("A colour or a seat is required."),
    "empty_seat": _("Nobody sits in that seat."),
    "other_colour": _("That player has the other colour in this board."),
    "only_strokes": _("These rules know only strokes."),
    "never_improper": _("No stroke is improper under these rules."),
    "never_jumps": _("Nothing leaves the board under these rules."),
    "needs_no_cover": _("By house rule the queen needs no cover."),
    "score_too_high": _("The game is over once a side has {target} points."),
    "nothing_to_waive": _("Their opponent has no due or penalty man that can still be waived."),
    "waiver_would_finish": _("Waiving would leave their opponent with no man on the board."),
    "nothing_to_place": _("No man of that colour is to be placed."),
    "only_man": _("A side's only man must go on the board."),
    "signed": _("The card is signed. Reopen it to change anything."),
    "over": _("The match is over."),
    "demand_first": _("First say how many points the winner of the board demands."),
    "query_first": _("First decide whether the unfinished game is played on or stands."),
    "shoot_out_first": _("First say who won the shoot-out."),
    "no_demand": _("There are no points to demand."),
    "demand_too_high": _n(
        "At most {count} point can be demanded here.",
        "At most {count} points can be demanded here.",
    ),
    "no_toss": _("No toss is due: it is only for an extra board."),
    "toss_first": _("Record the toss for the extra board first."),
    "not_open_ended": _(
        "Only a Casual game with no set number of boards is finished by its players."
    ),
    "no_such_board": _("That game has no such board."),
    "score_from_boards": _("That game's score comes from its boards."),
    "nothing_to_resolve": _("No game has been left unfinished."),
    "level_goes_on": _("The game is level, so it has to go on."),
    "no_such_game": _("The match has no such game."),
    "already_started": _("This game has already started."),
    "game_has_boards": _(
        "This game is being recorded by its boards. Go on so, or undo them first."
    ),
    "no_shoot_out": _("No shoot-out is due: it is only for a level game."),
    "no_time_limit": _("This match has no time limit."),
    "time_already_called": _("Time has already been called in this game."),
    "not_started": _("This game has not started."),
    "costs_the_match": _("That costs the match, not only the game."),
    "not_decided": _("The card can be signed once the match is decided."),
    "not_signed": _("The card has not been signed."),
    "white_slam_queen": _(
        "In a white slam the loser has no turn, so the winner has covered the queen."
    ),
    "no_men_left": _("The loser's last man is in, so none is left."),
    "men_left_range": _("The loser has from 1 to 9 men left."),
    "queen_was_left": _("Nobody has covered a queen left on the board."),
    "demand_range": _("At most two points can be demanded."),
    "forfeit_no_demand": _("A forfeit gives no points on demand."),
    "given_no_slam": _("A board that the loser gave away is not a slam."),
    "only_for_forfeit": _("This is said only of a forfeit."),
    "pending_not_covered": _("Nobody has covered a queen that awaits cover."),
    "over_the_cap": _n(
        "A board is worth {count} point at most, demands included.",
        "A board is worth {count} points at most, demands included.",
    ),
    "both_reach_target": _("The game ends when one side has {target}, so both cannot reach it."),
    "score_impossible": _("A game to {target} cannot end with more than {highest}."),
    "level_needs_extra_board": _("A game cannot end level: an extra board decides it."),
    "short_of_target": _("The game goes on until one side has {target}."),
    "short_of_boards": _(
        "Short of {target}, a game lasts {boards} boards, each worth a point or more."
    ),
    "too_few_boards": _("Those points need more boards than the game has."),
    "winner_does_not_lead": _("Only a shoot-out gives a game to a side that does not lead it."),
    "no_such_side": _("The sides are 0 and 1."),
    "at_least_one": _("This must be at least 1."),
    "misses_range": _("The turn passes at the third miss, so this is 0, 1 or 2."),
    "misses_after_break": _("Misses at the break count only until the break is made."),
    "pocketed_before_break": _("Until the break is made, neither a man nor the queen is pocketed."),
    "declines_range": _("{count} declined turns void the board, so this is from 0 to {most}."),
    "men_range": _("A board in play has from 1 to 9 men of each colour."),
    "not_opened": _("With fewer than nine men left, one has been pocketed."),
    "placed_too_many": _("More men cannot have been placed than are on the board."),
    "nothing_to_undo": _("There is nothing to undo."),
}
