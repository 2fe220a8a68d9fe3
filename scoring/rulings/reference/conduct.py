"""What players may not do, and what it costs."""

from django.utils.translation import gettext_lazy as _

from scoring.rulings.reference.entries import Entry, Topic

FOULS = Topic(
    "fouls",
    _("Fouls"),
    (
        Entry(
            "63",
            _("A technical foul"),
            _(
                "A violation before your first stroke of a turn, or during the opponent’s turn, "
                "costs one man. The turn stays where it was."
            ),
        ),
        Entry(
            "64 64a",
            _("A foul"),
            _(
                "A violation once you have struck costs one man and the turn. If the queen was "
                "waiting for cover, she returns."
            ),
        ),
        Entry(
            "33 37 38 124c 127 130",
            _("Striking properly"),
            _(
                "Strike; do not push. The striker must touch both base lines, and be wholly on a "
                "base circle or clear of it. Keep your elbow off the board and behind the arrow, "
                "lean on nothing, and wait until the other striker is lifted. If the striker slips "
                "off the lines, that was your stroke."
            ),
        ),
        Entry(
            "30 32 126a 134",
            _("Hands and body"),
            _(
                "Only the playing arm may touch the board or its stand. Stay within the arrows, "
                "and neither shake the board nor handle a man."
            ),
        ),
        Entry(
            "122 129 131 132 133 135 136",
            _("Behaviour"),
            _(
                "Leave the powder as it is. Do not distract an opponent, signal to a partner or "
                "talk with spectators. Hold only the striker, do not try out its run, and do not "
                "rest it on the frame."
            ),
        ),
        Entry(
            "46 50 88 88b 121",
            _("Fifteen seconds"),
            _(
                "That is the time for a stroke, for the break after “Play”, and for placing men. "
                "Taking longer is a violation. The count is held while an appeal is heard."
            ),
        ),
    ),
)

LOST = Topic(
    "lost-boards",
    _("Lost and void boards"),
    (
        Entry(
            "51 91 121b 126b",
            _("Forfeiting a board"),
            _(
                "You lose the board by striking out of turn, leaving your seat, playing on through "
                "an appeal or scattering the men. The opponent scores your remaining men, and the "
                "queen if she is on the board. A stroke out of turn that is noticed only after the "
                "next one stands."
            ),
            _(
                "The winner also scores a queen that they had covered, or that was waiting for "
                "cover."
            ),
        ),
        Entry(
            "137",
            _("Declining to strike"),
            _(
                "You may pass your turn without a stroke, which is not the same as missing. When "
                "both sides have passed three times running, the board is void."
            ),
        ),
        Entry(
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
