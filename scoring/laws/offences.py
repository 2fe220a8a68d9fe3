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


VIOLATIONS_BY_KIND: dict[Kind, dict[str, Cause]] = {
    Kind.STROKE: {
        "push": Cause(_("Pushed the striker"), ("33",)),
        "striker_position": Cause(_("Striker off the base lines"), ("130a",)),
        "base_circle": Cause(_("Striker part-way on a circle, or on the arrow"), ("130b",)),
        "elbow": Cause(_("Elbow over the board or past the arrow"), ("37a",)),
        "leaning": Cause(_("Leant on the stand or chair"), ("38a",)),
        "early_break": Cause(_("Broke before the call of “Play”"), ("47",)),
        "too_soon": Cause(_("Struck before the other striker was lifted"), ("124c",)),
    },
    Kind.BODY: {
        "touched_board": Cause(_("Touched the board or stand, not with the playing arm"), ("30a",)),
        "reached": Cause(_("Past the arrows with more than the playing hand"), ("32", "37b")),
        "jolted": Cause(_("Jolted the board"), ("126a",)),
        "touched_man": Cause(_("Touched a man"), ("134",)),
    },
    Kind.PLACING: {
        "wrong_colour": Cause(_("Placed the wrong colour"), ("82a",)),
        "outside_circle": Cause(_("Placed outside the outer circle"), ("85",)),
        "on_centre": Cause(_("Placed on the centre circle"), ("89b",)),
        "moved_man": Cause(_("Moved another man while placing"), ("86",)),
        "fetched_due": Cause(_("Fetched a due for their partner"), ("90",)),
        "lined_up": Cause(_("Lined up a shot with the queen"), ("114",)),
    },
    Kind.CONDUCT: {
        "slow_change": Cause(_("Took over two minutes to change sides"), ("61",)),
        "powder": Cause(_("Added or removed powder"), ("122b",)),
        "distracting": Cause(_("Distracted the opponent"), ("129",)),
        "signals": Cause(_("Signalled to their partner"), ("131",)),
        "spectators": Cause(_("Talked to spectators"), ("132",)),
        "holding": Cause(_("Held something besides the striker"), ("133",)),
        "testing": Cause(_("Tested the striker's run"), ("135",)),
        "striker_on_frame": Cause(_("Left the striker on the frame"), ("136a",)),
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
    "no_room": Cause(_("No room for the striker on the base lines"), ("142",)),
    "mishap": Cause(_("An outside mishap"), ("140",)),
}

CONCESSIONS = {
    "conceded": Cause(_("Conceded"), ("139",)),
    "late": Cause(_("Fifteen minutes late"), ("143i",)),
    "left_area": Cause(_("Left the playing area"), ("143a",)),
    "overstayed": Cause(_("Overstayed the interval"), ("143b",)),
    "defied": Cause(_("Defied or insulted an official"), ("143c", "143d")),
    "smoking": Cause(_("Smoking or drink"), ("143e",)),
    "striker": Cause(_("An unapproved striker"), ("143f",)),
    "stopped_play": Cause(_("Stopped play"), ("143g",)),
    "distracting": Cause(_("Distracted a third time despite warning"), ("143h",)),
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
