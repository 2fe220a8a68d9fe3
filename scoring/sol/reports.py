"""What an import does, or would do, for the page, the API and the command alike."""

import datetime
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import gettext as _

from scoring.sol.reckoning import Difference


class Action(StrEnum):
    NEW = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    #: The club has a later export of it, which stays.
    OLDER = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """`id` is the tournament's, once there is one. `matches` are those played, without byes."""

    guid: str
    id: str | None
    name: str
    date: datetime.date
    action: Action
    entries: int
    matches: int
    differences: list[Difference]
    notes: list[str]

    @property
    def writes(self) -> bool:
        return self.action in (Action.NEW, Action.UPDATED)

    @property
    def agreement(self) -> str:
        if self.action is Action.OLDER:
            return ""
        return (
            _("Standings differ from SoL’s.") if self.differences else _("Standings equal SoL’s.")
        )

    @property
    def verdict(self) -> str:
        return {
            Action.NEW: _("New"),
            Action.UPDATED: _("Replaces an earlier import"),
            Action.UNCHANGED: _("Already here"),
            Action.OLDER: _("Left out: a later export is here"),
        }[self.action]


@dataclass(frozen=True, slots=True)
class Players:
    """`matched` are taken to be records that the club had made itself, by name."""

    new: int
    known: int
    matched: list[str]


@dataclass(frozen=True, slots=True)
class Report:
    players: Players
    tournaments: list[Finding]

    @property
    def writes(self) -> bool:
        people = self.players.new or self.players.matched
        return bool(people or any(one.writes for one in self.tournaments))

    @property
    def differing(self) -> int:
        return sum(bool(one.differences) for one in self.tournaments)

    @property
    def tally(self) -> list[str]:
        known = self.players.known + len(self.players.matched)
        players = _("Players: {new} new, {known} on record.")
        count = Counter(one.action.value for one in self.tournaments)
        parts = {
            Action.NEW: _("{count} new"),
            Action.UPDATED: _("{count} updated"),
            Action.UNCHANGED: _("{count} already here"),
            Action.OLDER: _("{count} left out as older"),
        }
        said = ", ".join(text.format(count=count[key]) for key, text in parts.items() if count[key])
        return [
            players.format(new=self.players.new, known=known),
            _("Tournaments: {counts}.").format(counts=said or _("none")),
        ]
