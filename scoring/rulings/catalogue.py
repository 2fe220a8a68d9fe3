"""The words around a ruling, for the pages that draw one in the browser."""

from scoring.laws.words import gettext_noop as _
from scoring.laws.words import ngettext_noop as _n

CALL: dict[str, str | tuple[str, str]] = {
    "and": _("{items} and {last}"),
    "then": _(", then "),
    "law": _n("Law", "Laws"),
    "our_reading": _("† Our reading:"),
    "white": _("White"),
    "black": _("Black"),
    "a_queen": _("the queen"),
    "a_white": _("a white man"),
    "a_black": _("a black man"),
    "centre_first": _("In the centre circle: {piece}."),
    "centre_second": _("Touching it, away from the player who struck: {piece}."),
    "centre_more": _("Against those: {piece}."),
    "centre_player": _("player"),
    "cannot_happen": _("That cannot happen."),
    "men_left": _("Men left:"),
    "white_left": _("{count} white"),
    "black_left": _("{count} black"),
    "out_of_range": _("This must be from {least} to {most}."),
}
