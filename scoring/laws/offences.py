"""The lists that an umpire picks from: what was done, and the Law against it."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.laws.catalogue.causes import CAUSES
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.words import gettext


class Kind(StrEnum):
    STROKE = "stroke"
    BODY = "body"
    PLACING = "placing"
    CONDUCT = "conduct"
    TIME = "time"


@dataclass(frozen=True, slots=True)
class Cause:
    #: In the catalogue.
    key: str
    laws: tuple[str, ...]

    @property
    def label(self) -> str:
        return gettext(CAUSES[self.key])


def _causes(kind: str, **laws: str) -> dict[str, Cause]:
    return {what: Cause(f"{kind}_{what}", tuple(cited.split())) for what, cited in laws.items()}


def named(causes: dict[str, Cause], what: str) -> Cause:
    """The cause of that name. Raises `ImpossibleEventError` if the list has none."""
    if what not in causes:
        raise ImpossibleEventError.because("what", "choose_one_of", names=", ".join(causes))
    return causes[what]


VIOLATIONS_BY_KIND = {
    Kind.STROKE: _causes(
        "violation",
        push="33",
        striker_position="130a",
        base_circle="130b",
        elbow="37a",
        leaning="38a",
        early_break="47",
        too_soon="124c",
    ),
    Kind.BODY: _causes(
        "violation", touched_board="30a", reached="32 37b", jolted="126a", touched_man="134"
    ),
    Kind.PLACING: _causes(
        "violation",
        wrong_colour="82a",
        outside_circle="85",
        on_centre="89b",
        moved_man="86",
        fetched_due="90",
        lined_up="114",
    ),
    Kind.CONDUCT: _causes(
        "violation",
        slow_change="61",
        powder="122b",
        distracting="129",
        signals="131",
        spectators="132",
        holding="133",
        testing="135",
        striker_on_frame="136a",
    ),
    Kind.TIME: _causes("violation", slow_stroke="50", slow_break="46", slow_placing="88b"),
}

VIOLATIONS = {key: cause for kind in VIOLATIONS_BY_KIND.values() for key, cause in kind.items()}

FORFEITS = _causes(
    "forfeit", out_of_turn="51", left_seat="91", during_appeal="121b", scattered="126b"
)

VOIDS = _causes("void", no_room="142", mishap="140")

CONCESSIONS = _causes(
    "concession",
    conceded="139",
    late="143i",
    left_area="143a",
    overstayed="143b",
    defied="143c 143d",
    smoking="143e",
    striker="143f",
    stopped_play="143g",
    distracting="143h",
    disqualified="143",
)

#: The Laws know none of these, and no umpire can record them.
CONCESSIONS_ON_SCREEN = _causes("concession", resigned="", time="", absent="")


def concessions(simulated: bool) -> dict[str, Cause]:
    return CONCESSIONS | CONCESSIONS_ON_SCREEN if simulated else CONCESSIONS
