"""Winning a board, a game and a match."""

from django.utils.translation import gettext_lazy as _

from scoring.rulings.reference.articles import Article, Chapter

FINISH = Chapter(
    "finish",
    _("Ending a board"),
    (
        Article(
            "52 53 53c",
            _("What a board scores"),
            _(
                "The first side to clear its men wins a point for each opposing man left, and 3 "
                "for the queen if it covered her. The loser gets no points, even with the queen. "
                "Pocketing the queen and your last man in one proper stroke covers her and wins."
            ),
            _(
                "A side that owed a man before the stroke has not cleared its men. If a proper "
                "stroke takes both last men after the queen was covered, the player wins 3 (1 from "
                "a score of 22) with the queen, or 1 without her."
            ),
        ),
        Article(
            "54",
            _("From 22 points"),
            _(
                "Once a side has 22 in the game, the queen adds nothing to its boards, and a fixed "
                "award of 3 shrinks to 1."
            ),
        ),
        Article(
            "55",
            _("The most a board is worth"),
            _("No board scores more than 12. Men still owed at its end are forgotten."),
            _("The 12 includes any points demanded. A board that is won scores at least 1."),
        ),
        Article(
            "107 108",
            _("Your last man before the queen"),
            _(
                "Clearing your men while she is still on the board loses it. The opponent is "
                "awarded 3."
            ),
        ),
        Article(
            "103 106 111",
            _("The opponent’s last man"),
            _(
                "Pocketing it hands them the board. They score your remaining men, and the queen "
                "unless you had covered her."
            ),
            _(
                "A queen that falls in that stroke is not yet covered. Your men that fell in it "
                "are not counted against you."
            ),
        ),
        Article(
            "102 102a 104 104a",
            _("Both last men, with the queen"),
            _(
                "If a proper stroke takes both last men while pocketing or covering the queen, you "
                "win and are awarded 3."
            ),
        ),
        Article(
            "102b 104b 109",
            _("Both last men, with the queen and a fault"),
            _(
                "If that same stroke is improper or pockets the striker, the award of 3 goes to "
                "the opponent."
            ),
            _("The striker has this effect on a covering stroke too."),
        ),
        Article(
            "105",
            _("Both last men, before the queen"),
            _("With the queen still on the board, the opponent wins and is awarded 3."),
            _("It is the same when the striker falls with them."),
        ),
        Article(
            "110 112",
            _("Both last men and the striker, after the queen"),
            _(
                "The opponent wins: by 1 if you had covered the queen, and with the award of 3 if "
                "they had."
            ),
            _("An improper stroke is treated as the striker is."),
        ),
        Article(
            "87b",
            _("Points on demand"),
            _(
                "When your stroke loses the board, the winner may ask for an extra point if the "
                "striker fell, and another if the stroke was improper. They may take both, one or "
                "neither."
            ),
            _("This holds for every board lost by a stroke, not only those that the Laws list."),
        ),
        Article(
            "26",
            _("Slams"),
            _(
                "A white slam is the breaker pocketing all nine men and the queen in the first "
                "turn. A black slam is Black finishing the board in its own first turn."
            ),
        ),
    ),
)

MATCH = Chapter(
    "match",
    _("Games and matches"),
    (
        Article(
            "39 49a",
            _("The toss"),
            _(
                "Its winner picks either the break or a side of the board. The side that opens the "
                "first game also opens the third, and the other opens the second."
            ),
        ),
        Article("40", _("Trial boards"), _("Each side has one trial board before the match.")),
        Article(
            "56",
            _("Winning a game"),
            _(
                "Reach 25 points, or lead after eight boards. A tie then is settled by one more "
                "board, with a fresh toss for the break. From the quarter-finals a tournament may "
                "drop the limit of eight."
            ),
        ),
        Article(
            "57 138",
            _("Winning a match"),
            _(
                "Two games out of three win it. There is an interval of ten minutes before a "
                "third game."
            ),
        ),
        Article(
            "58 59 60 60c 61",
            _("Changing sides"),
            _(
                "Players change after every game; in doubles each moves one seat to the right. In "
                "the third game they also change after four boards or when a side gets to 13, "
                "whichever comes sooner, and from the quarter-finals only at 13. A forgotten "
                "change is made when the board in play ends. Taking over two minutes to change is "
                "a violation."
            ),
        ),
        Article(
            "139 143 143a 143b 143c 143d 143e 143f 143g 143h 143i",
            _("Conceding and disqualification"),
            _(
                "A side may give up a game or the match. It loses the match by arriving 15 minutes "
                "late, leaving the area, overstaying the interval, defying or insulting an "
                "official, smoking or drinking, using an unapproved striker, halting play, or "
                "distracting for a third time after a warning."
            ),
        ),
    ),
)
