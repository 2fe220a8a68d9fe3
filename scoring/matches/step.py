"""What one entry does to a match. It is pure: the log stores its result, and a preview does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from scoring.laws import ImpossibleEventError
from scoring.laws import match as laws
from scoring.laws.facts import Fact, Verdict, fact
from scoring.laws.match.progress import next_step
from scoring.laws.match.screen import Screen

#: A `scoring.laws.match.Match` as JSON, or some of its fields.
Snapshot = dict[str, Any]
_SILENT = msgspec.to_builtins(Verdict(()))


@dataclass(frozen=True, slots=True)
class Undo:
    #: Undo everything after this `seq`. By default, only the last entry.
    back_to: int | None = None


@dataclass(frozen=True, slots=True)
class Earlier:
    """What it takes to undo an entry."""

    happened: tuple[Fact, ...]
    replaced: Snapshot


@dataclass(frozen=True, slots=True)
class RuledStep:
    state: laws.Match
    verdict: Verdict

    @property
    def screen(self) -> Screen:
        return Screen.of(self.state)


def step(
    state: laws.Match, action: laws.MatchEvent | Undo, taken_back: Sequence[Earlier] = ()
) -> RuledStep:
    """An undo needs the entries that it takes back, the latest first. Raises a `RefusedError`."""
    if not isinstance(action, Undo):
        return RuledStep(*laws.decide(state, action))
    if state.signed:
        raise ImpossibleEventError.because("type", "signed")
    if not taken_back:
        field = "type" if action.back_to is None else "back_to"
        raise ImpossibleEventError.because(field, "nothing_to_undo")
    snapshot = msgspec.to_builtins(state)
    for earlier in taken_back:
        snapshot |= earlier.replaced
    state = msgspec.convert(snapshot, laws.Match)
    key = "undone" if len(taken_back) == 1 else "undone_several"
    happened = fact(key, count=len(taken_back), entry=list(taken_back[-1].happened))
    return RuledStep(state, Verdict((happened,), next_step(state)))


def replaced(before: Snapshot, after: Snapshot) -> Snapshot:
    """The fields that have changed, as they were."""
    return {key: old for key, old in before.items() if after[key] != old}


def as_stored(verdict: Verdict) -> dict[str, Any]:
    """As JSON, less what reading it back would fill in. Most of a stroke's verdict is that."""
    fields = replaced(msgspec.to_builtins(verdict), _SILENT) | {"happened": verdict.happened}
    if verdict.grounds:
        fields["grounds"] = [
            {name: value for name, value in ground.items() if value or name == "key"}
            for ground in fields["grounds"]
        ]
    return fields
