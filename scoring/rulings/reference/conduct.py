"""What players may not do, and what it costs."""

from django.utils.translation import gettext_lazy as _

from scoring.rulings.reference.articles import Article, Chapter

FOULS = Chapter(
    "fouls",
    _("Fouls"),
    (
        Article(
            "63",
            _("A technical foul"),
            _(
                "A violation before your first stroke of a turn, or during anyone else’s turn, "
                "your partner’s included, costs one man. The turn stays where it was."
            ),
        ),
        Article(
            "64 64a",
            _("A foul"),
            _(
                "A violation once you have struck costs one man and the turn. If the queen was "
                "waiting for cover, she returns."
            ),
        ),
        Article(
            "33 37 37a 38 38a 124c 127 130 130a 130b",
            _("Striking properly"),
            _(
                "Strike; do not push. The striker must touch both base lines, and be wholly on a "
                "base circle or clear of it, without touching the arrow. Keep your elbow off the "
                "board and behind the arrow, do not lean on the stand or chair, and wait until the "
                "other striker is lifted. If the striker slips off the lines, that was your stroke."
            ),
        ),
        Article(
            "30 30a 32 37b 126a 134",
            _("Hands and body"),
            _(
                "Only the playing arm may touch the board or its stand. The playing hand may "
                "pass the lines of the arrows, but no other part of the body may. Neither shake "
                "the board nor handle a man."
            ),
        ),
        Article(
            "122 122b 122c 129 131 132 133 135 136 136a",
            _("Behaviour"),
            _(
                "Neither add powder nor take it away, though in your own turn you may clear your "
                "base lines with the striker. Do not distract an opponent, signal to a partner or "
                "talk with spectators. Hold only the striker, do not try out its run, and do not "
                "rest it on the frame."
            ),
        ),
        Article(
            "46 50 88 88b 121",
            _("Fifteen seconds"),
            _(
                "That is the time for a stroke, for the break after “Play”, and for placing men. "
                "Taking longer is a violation. The count is held while an appeal is heard."
            ),
        ),
    ),
)

LOST = Chapter(
    "lost-boards",
    _("Lost and void boards"),
    (
        Article(
            "51 91 121b",
            _("Forfeiting a board"),
            _(
                "You lose the board by striking out of turn, leaving your seat or playing on "
                "through an appeal. The opponent scores your remaining men, and the queen only if "
                "she is lying on the board. A stroke out of turn that is noticed only after the "
                "next one stands."
            ),
        ),
        Article(
            "126b 53b",
            _("Scattering the men"),
            _("This loses the board too, and scores as any other forfeit does."),
            _("The winner also scores a queen that they had covered."),
        ),
        Article(
            "137",
            _("Declining to strike"),
            _(
                "You may pass your turn without a stroke, which is not the same as missing. When "
                "both sides have passed three times running, the board is void."
            ),
            _("In doubles, it takes three times from each of the four players."),
        ),
        Article(
            "140 142",
            _("Replaying a board"),
            _(
                "A board is void, and is played afresh, if the striker cannot be placed anywhere "
                "on the base lines or an accident from outside upsets it."
            ),
            _("The same player breaks again."),
        ),
    ),
)
