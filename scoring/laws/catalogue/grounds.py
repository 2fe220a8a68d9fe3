"""Why a ruling is as it is, and our readings where the Laws are silent."""

from scoring.laws.words import gettext_noop as _

GROUNDS = {
    # Strokes
    "piece_jumped": _("A piece that jumps off is not pocketed and costs nothing."),
    "in_a_cluster": _(
        "The second piece touches the first on the side away from the player who struck, and "
        "any more touch those two."
    ),
    "striker_jumped": _("A striker that jumps off costs nothing."),
    "faulty_missed_break": _(
        "A missed break that is improper or pockets the striker costs only the turn."
    ),
    "early_break_missed": _(
        "If the fault was breaking before the call of “Play”, the miss still costs no man."
    ),
    "third_missed_break": _("That was the third miss at the break. The colours stay as they are."),
    "two_tries_left": _(
        "The striker touched nothing, so the break is taken again: two tries are left."
    ),
    "one_try_left": _("The striker touched nothing, so the break is taken again: one try is left."),
    "striker_with_own": _(
        "Own men that fall with the striker come back, with one more as the due."
    ),
    "striker_alone": _("A pocketed striker costs one man."),
    "own_man": _("An own man keeps the turn."),
    "opponents_men": _("The opponent's men stay in, but do not keep the turn."),
    "nothing_pocketed": _("Nothing was pocketed."),
    "improper_striker_and_own": _(
        "Own men of an improper stroke come back, with a penalty and the striker's due."
    ),
    "improper_striker": _("An improper stroke that pockets the striker costs two men."),
    "improper_own": _("Own men of an improper stroke come back, with one more as the penalty."),
    "improper_alone": _("An improper stroke costs one man."),
    # Dues
    "debt_collected": _("A man that was owed can now be paid."),
    "debt_waits": _("What cannot be paid stays owed."),
    "debts_lapse": _("Men still owed are written off with the board."),
    # The queen
    "queen_not_covered": _("The queen was not covered."),
    "queen_needs_no_cover": _("House rule: the queen needs no cover."),
    "queen_to_centre": _(
        "If the centre is taken, she goes as near as there is room, but not for an easy shot."
    ),
    "queen_improper": _("The queen does not stay in after an improper stroke."),
    "queen_in_debt": _("A side that owes a man may not take the queen."),
    "debt_bars_queen": _("A debt bars the queen even if the same stroke pockets own men."),
    "queen_striker_and_own": _(
        "The queen does not stay in with the striker, but own men keep the turn."
    ),
    "queen_striker_from_nine": _(
        "Queen, striker and own men keep the turn even with all nine on the board."
    ),
    "queen_striker_all_nine": _(
        "With all nine own men on the board, queen and striker together lose the turn."
    ),
    "queen_striker": _("The queen does not stay in with the striker, but she keeps the turn."),
    "queen_too_soon": _("The queen may not be taken before an own man has been pocketed."),
    "queen_to_cover": _("The queen must be covered with the next stroke."),
    "queen_one_man_from_nine": _(
        "With all nine on the board, one man earns the queen but does not cover her."
    ),
    "covered_at_once": _("An own man in the same stroke covers the queen."),
    "cover_improper": _("An improper stroke cannot cover the queen."),
    "cover_with_striker": _(
        "A man that falls with the striker is no cover, but earns another try."
    ),
    "covered_next": _("An own man in the next stroke covers the queen."),
    # A stroke that ends the board
    "queen_with_last_man_loses": _(
        "House rule: a queen that falls with one's last man counts as left on the board."
    ),
    "last_man_comes_back": _("The last man comes back, so the board is not over."),
    "debtor_not_finished": _("A side that owes a man has not finished."),
    "debt_spares_last_man": _(
        "A side's last man does not end the board if that side owed a man before it fell."
    ),
    "own_men_not_counted": _(
        "Men that fell in the offending stroke are not counted back for the score."
    ),
    "demand_by_analogy": _("Points on demand apply here as in the finishes that the Laws list."),
    "last_man_before_queen": _(
        "Pocketing one's last man with the queen on the board loses the board."
    ),
    "last_man_losers_queen": _("The last man is in. The loser's queen counts for nobody."),
    "last_man_winners_queen": _("The last man is in, and the winner covered the queen."),
    "last_man_covers": _("The last man is in, and covers the queen."),
    "gave_last_man_queen_left": _(
        "Pocketing the opponent's last man gives them the board, and the queen left on it."
    ),
    "gave_last_man_queen_uncovered": _(
        "Pocketing the opponent's last man gives them the board and the uncovered queen."
    ),
    "queen_with_their_last_man": _(
        "A queen that falls with the opponent's last man counts as not yet covered."
    ),
    "gave_last_man_their_queen": _(
        "Pocketing the opponent's last man gives them the board, and they hold the queen."
    ),
    "gave_last_man_losers_queen": _(
        "Pocketing the opponent's last man gives them the board. The loser's queen counts for "
        "nobody."
    ),
    "both_last_queen_left": _(
        "Pocketing both last men with the queen on the board loses the board."
    ),
    "both_last_queen_left_striker": _(
        "The ruling on both last men is the same when the striker falls too."
    ),
    "both_last_proper": _("Both last men fell in a proper stroke, so the side that struck wins."),
    "both_last_after_cover": _(
        "Both last men after covering the queen score as they do while covering her."
    ),
    "both_last_their_queen": _(
        "Both last men, with the opponent holding the queen, win by one point."
    ),
    "both_last_striker": _("Pocketing both last men with the striker loses the board."),
    "both_last_improper": _("Pocketing both last men by an improper stroke loses the board."),
    "both_last_striker_while_covering": _(
        "Both last men and the striker lose the board while the queen awaits cover, as they do "
        "when she falls with them."
    ),
    "both_last_improper_as_striker": _(
        "An improper stroke that pockets both last men is ruled like a pocketed striker."
    ),
    # Points
    "queen_spent": _("With the score that the winner has, the queen no longer counts."),
    "award_reduced": _("With the score that the winner has, the award is one point."),
    "at_least_one": _("A board that is won is worth at least one point."),
    "on_demand": _("A pocketed striker and an improper stroke each give a point on demand."),
    "capped": _("No board is worth more than nine men and the queen."),
    "demand_capped": _("Points on demand count towards the most that a board can be worth."),
    # Incidents
    "board_forfeited": _(
        "A forfeit costs the offender's men on the board, and the queen if she is lying there."
    ),
    "board_scattered": _(
        "Scattering costs the offender's men on the board, and the queen if she was lying there."
    ),
    "scattered_winners_queen": _(
        "A board won by scattering also scores a queen that the winner has covered."
    ),
    "same_breaker": _("A void board is replayed with the same breaker."),
    "each_of_four": _("In doubles, each of the four players has to decline."),
    "placed_men_taken_off": _("The men already placed may be taken off."),
    "if_stroke_pocketed": _(
        "If that stroke pocketed anything, enter it as an improper stroke instead."
    ),
    "if_break_missed": _(
        "If that break missed, or pocketed anything, enter it as an improper stroke instead."
    ),
    "foul": _("After the turn's first stroke it is a foul, which costs one man and the turn."),
    "technical_before_stroke": _(
        "Before the turn's first stroke it is a technical foul, which costs only one man."
    ),
    "technical_by_partner": _(
        "By the partner of the player in turn it is a technical foul, which costs one man."
    ),
    "technical_out_of_turn": _(
        "By the side not in turn it is a technical foul, which costs one man."
    ),
    "waived_men_come_back": _(
        "Men that fell in the offending stroke come back even when the due is waived."
    ),
    "waive_all_or_none": _("The placer may waive all the due and penalty men, or none."),
    "placing_waits": _("With no room in the outer circle, placing waits until there is some."),
    "waiting_man_is_owed": _("A man that waits for room is owed."),
    "declined_thrice": _("Each player has declined three turns in a row."),
    "declining_passes": _(
        "Declining passes the turn. If each player declines three in a row, the board is void."
    ),
    "board_cannot_go_on": _("The board cannot go on, and nobody scores."),
    # A board given by its result
    "gave_last_man": _("Pocketing the opponent's last man gives them the board."),
    "both_last": _("Both last men fell in one stroke."),
    "if_winner_held_her": _(
        "If she was covered before that stroke, both last men score as they do while covering her."
    ),
    "if_loser_held_her": _(
        "If the striker stayed out, both last men still score one point when the loser holds "
        "the queen."
    ),
    # Naming the breaker
    "later_breaks_follow": _("The later breaks pass to the right from this player."),
    "partner_may_break": _("In doubles, the umpire may name which partner breaks."),
    # Both house rule sets
    "house_queen_with_striker": _("An uncovered queen comes back when the striker falls."),
    "house_queen_too_soon": _("The queen may be pocketed only once an own coin is in."),
    "house_queen_not_covered": _("The queen was not covered, so she comes back."),
    "house_queen_to_cover": _("An own coin with the very next strike covers her."),
    "house_own_last": _("One's last coin cannot stay in until the queen is covered."),
    "house_opponents_last": _("The opponent's last coin cannot be pocketed for them."),
    "house_both_last": _("The board is scored once the opponent's last coin is back."),
    "house_opponents_stay": _("The opponent's coins stay in, and count for them."),
    "house_no_room": _("There is no room for the striker."),
    # Classic
    "classic_striker": _("A pocketed striker costs one coin and the turn."),
    "classic_nothing_to_give": _(
        "A pocketed striker ends the turn. With no coin in, it costs no more."
    ),
    # Casual
    "casual_striker": _(
        "A pocketed striker costs the turn, the own coins that fell with it, and one more."
    ),
    "casual_owed": _("With no coin to give, it is owed."),
    "casual_debt_paid": _("A debt takes the next own coin."),
    # Alone at the board
    "solo_penalty": _("The striker fell, which adds a penalty strike."),
    "solo_no_penalty": _("The striker fell, which costs nothing in practice."),
}
