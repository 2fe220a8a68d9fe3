"""The lists that an umpire picks from: what was done, and the Law against it."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.words import gettext
from scoring.laws.words import gettext_noop as _


class Kind(StrEnum):
    STROKE = "stroke"
    BODY = "body"
    PLACING = "placing"
    CONDUCT = "conduct"
    TIME = "time"


@dataclass(frozen=True, slots=True)
class Cause:
    message: str
    laws: tuple[str, ...]

    @property
    def label(self) -> str:
        return gettext(self.message)


def named(causes: dict[str, Cause], what: str) -> Cause:
    """The cause of that name. Raises `ImpossibleEventError` if the list has none."""
    if what not in causes:
        message = gettext("Choose one of: {names}.").format(names=", ".join(causes))
        raise ImpossibleEventError("what", message)
    return causes[what]


# The Laws are cited by kind, since several of them bear on most of these.
_STROKE = ("33", "37", "38", "124c", "127", "130")
_BODY = ("30", "32", "126a", "134")
_PLACING = ("82a", "85", "86", "88b", "89b", "114")
_CONDUCT = ("122", "129", "131", "132", "133", "135", "136")

VIOLATIONS_BY_KIND: dict[Kind, dict[str, Cause]] = {
    Kind.STROKE: {
        "push": Cause(_("Pushed the striker"), _STROKE),
        "striker_position": Cause(_("Striker off the lines or part-way on a circle"), ("130",)),
        "elbow": Cause(_("Elbow over the board or past the arrow"), _STROKE),
        "leaning": Cause(_("Leant on the stand or chair"), _STROKE),
        "too_soon": Cause(_("Struck before the other striker was lifted"), _STROKE),
    },
    Kind.BODY: {
        "touched_board": Cause(_("Touched the board or stand, not with the playing arm"), _BODY),
        "reached": Cause(_("Reached past the arrows"), _BODY),
        "jolted": Cause(_("Jolted the board"), _BODY),
        "touched_man": Cause(_("Touched a man"), _BODY),
    },
    Kind.PLACING: {
        "wrong_colour": Cause(_("Placed the wrong colour"), ("82a",)),
        "outside_circle": Cause(_("Placed outside the outer circle"), _PLACING),
        "on_centre": Cause(_("Placed on the centre circle"), _PLACING),
        "moved_man": Cause(_("Moved another man while placing"), _PLACING),
        "lined_up": Cause(_("Lined up a shot with the queen"), ("114",)),
    },
    Kind.CONDUCT: {
        "powder": Cause(_("Added or removed powder"), _CONDUCT),
        "distracting": Cause(_("Distracted the opponent"), _CONDUCT),
        "signals": Cause(_("Signalled to their partner"), _CONDUCT),
        "spectators": Cause(_("Talked to spectators"), _CONDUCT),
        "holding": Cause(_("Held something besides the striker"), _CONDUCT),
        "testing": Cause(_("Tested the striker's run"), _CONDUCT),
        "striker_on_frame": Cause(_("Left the striker on the frame"), _CONDUCT),
    },
    Kind.TIME: {
        "slow_stroke": Cause(_("More than 15 seconds for a stroke"), ("50",)),
        "slow_break": Cause(_("More than 15 seconds for the break"), ("46",)),
        "slow_placing": Cause(_("More than 15 seconds for placing"), ("88b",)),
    },
}

VIOLATIONS = {key: cause for kind in VIOLATIONS_BY_KIND.values() for key, cause in kind.items()}

FORFEITS = {
    "out_of_turn": Cause(_("Played out of turn"), ("51",)),
    "left_seat": Cause(_("Left the seat"), ("91",)),
    "during_appeal": Cause(_("Played on during an appeal"), ("121b",)),
    "scattered": Cause(_("Scattered the men"), ("126b",)),
}

VOIDS = {
    "no_room": Cause(_("No room for the striker on the base lines"), ("140", "142")),
    "mishap": Cause(_("An outside mishap"), ("140", "142")),
}

CONCESSIONS = {
    "conceded": Cause(_("Conceded"), ("139",)),
    "late": Cause(_("Fifteen minutes late"), ("143",)),
    "left_area": Cause(_("Left the playing area"), ("143",)),
    "overstayed": Cause(_("Overstayed the interval"), ("143",)),
    "defied": Cause(_("Defied or insulted an official"), ("143",)),
    "smoking": Cause(_("Smoking or drink"), ("143",)),
    "striker": Cause(_("An unapproved striker"), ("143",)),
    "stopped_play": Cause(_("Stopped play"), ("143",)),
    "distracting": Cause(_("Distracted a third time despite warning"), ("143",)),
    "disqualified": Cause(_("Disqualified for another reason"), ("143",)),
}

#: The Laws know none of these, and no umpire can record them.
CONCESSIONS_ON_SCREEN = {
    "resigned": Cause(_("Resigned"), ()),
    "time": Cause(_("Out of time"), ()),
    "absent": Cause(_("Left the game"), ()),
}


def concessions(simulated: bool) -> dict[str, Cause]:
    return CONCESSIONS | CONCESSIONS_ON_SCREEN if simulated else CONCESSIONS
