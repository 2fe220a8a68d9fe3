"""Facts in the reader's language, with the players' names as they are now."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import index
from typing import Any

from scoring.laws import words
from scoring.laws.catalogue import MESSAGES
from scoring.laws.events import BoardEvent
from scoring.laws.facts import Fact, Topic, Verdict
from scoring.laws.instructions import Seating, verdict_on
from scoring.laws.position import NONE, ByColour, Piece, Position
from scoring.laws.ruling import Ruling, laws_of
from scoring.laws.words import gettext as _
from scoring.laws.words import ngettext


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that follows from a ruling, such as the end of a game."""

    topic: Topic
    text: str
    laws: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Call:
    """What the umpire is told after an event."""

    happened: str
    do: str = ""
    why: str = ""
    laws: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    place: ByColour[int] = NONE
    centre: tuple[Piece, ...] = ()
    notices: tuple[Notice, ...] = ()

    @property
    def text(self) -> str:
        """The whole call as one paragraph."""
        cited = ngettext("Law {laws}.", "Laws {laws}.", len(self.laws))
        parts = [self.do, self.why, cited.format(laws=", ".join(self.laws)) if self.laws else ""]
        parts += [_("† Our reading: {reading}").format(reading=text) for text in self.readings]
        return " ".join(filter(None, parts + [notice.text for notice in self.notices]))


@dataclass(frozen=True, slots=True)
class Names:
    #: By seat.
    players: tuple[str, ...]
    #: By side.
    sides: tuple[str, str]
    #: Of each seat, as facts give them.
    labels: tuple[str, ...] = field(default=("A", "B"), compare=False)

    def player(self, label: str) -> str:
        """An entry that was undone may have been made before singles became doubles, or back."""
        names = dict(zip(self.labels, self.players, strict=False))
        return names.get(label, names.get(f"{label}1", names.get(label.removesuffix("1"), label)))


UNNAMED = Names(("A", "B"), ("A", "B"))


def word(verdict: Verdict, names: Names, umpire: str = "") -> Call:
    """`umpire` is the signature, if this is the verdict on one."""
    grounds = verdict.grounds
    return Call(
        sentences(verdict.happened, names, umpire=umpire),
        sentences(verdict.do, names),
        why=" ".join(_(ground.why) for ground in grounds if ground.key),
        laws=laws_of(grounds),
        readings=tuple(_(ground.reading) for ground in grounds if ground.reading_key),
        place=verdict.place,
        centre=verdict.centre,
        notices=tuple(Notice(o.topic, say(o.fact, names), o.laws) for o in verdict.outcomes),
    )


def sentences(facts: Iterable[Fact], names: Names, **given: str) -> str:
    return " ".join(say(fact | given, names) for fact in facts)


def say(fact: Mapping[str, Any], names: Names = UNNAMED) -> str:
    return fill(fact, MESSAGES, {"player": names.player, "side": names.sides.__getitem__})


def fill(
    fact: Mapping[str, Any],
    messages: Mapping[str, str | tuple[str, str]],
    naming: Mapping[str, Callable[[Any], object]],
) -> str:
    """A fact's message from any catalogue. `naming` words a value, by its placeholder's name."""

    def worded(name: str, value: Any) -> object:
        if isinstance(value, dict):
            return fill(value, messages, naming)
        if name in naming:
            return naming[name](value)
        if isinstance(value, list):
            return words.joined(name, [fill(item, messages, naming) for item in value])
        return value

    count = index(fact.get("count", 0))
    text = words.translated(messages[fact["key"]], count)
    values = {name: worded(name, value) for name, value in fact.items()}
    return text.format(**values, spelt=words.number(count))


@dataclass(frozen=True, slots=True)
class Cast:
    """What to call the two colours, for a ruling outside any match."""

    #: The mover, and the opponent who plays next, who is also the one to place the mover's men.
    players: ByColour[str]
    #: Whole sides, which differ from the players in doubles.
    sides: ByColour[str]
    simulated: bool = False
    coins: bool = False

    @classmethod
    def of_colours(cls, rules: str = "icf") -> "Cast":
        names = ByColour(_("White"), _("Black"))
        return cls(names, names, simulated=rules != "icf", coins=rules != "icf")


def describe(before: Position, event: BoardEvent, ruling: Ruling, cast: Cast | None = None) -> Call:
    cast = cast or Cast.of_colours()
    labels = ByColour("A", "B")
    players = (labels[before.turn], labels[before.turn.other])
    pairs = before.doubles or cast.players != cast.sides
    seating = Seating(players * (1 + pairs), ByColour(0, 1), cast.simulated, cast.coins)
    names = Names((cast.players.white, cast.players.black), (cast.sides.white, cast.sides.black))
    return word(verdict_on(before, event, ruling, seating), names)
