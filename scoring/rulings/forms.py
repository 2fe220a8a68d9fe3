"""The controls of "What's the ruling?". They are named after the API's fields.

Django draws them, but the serializers judge what is entered, so the page and the API agree.
"""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.laws import ICF, Position, offences
from scoring.laws.position import BREAK_TRIES, MEN
from scoring.rulings.serializers import MOST_POINTS


class Tick(forms.CheckboxInput):
    """A checkbox that sends a word of our choosing, so that one can say `false`."""

    def __init__(self, sends: str) -> None:
        super().__init__({"value": sends}, check_test=lambda value: value == sends)

    def format_value(self, value: Any) -> None:
        return None


def _select(label: str, choices: Iterable[tuple[Any, Any]], initial: Any = "") -> forms.Field:
    return forms.ChoiceField(label=label, choices=list(choices), initial=initial)


def _radios(label: str, choices: dict[str, str]) -> forms.Field:
    first = next(iter(choices))
    return forms.ChoiceField(label=label, choices=choices, initial=first, widget=forms.RadioSelect)


def _number(label: str, least: int, initial: int) -> forms.Field:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(
        label=label, min_value=least, max_value=MOST_POINTS, initial=initial, widget=widget
    )


def _tick(label: str, sends: str = "true") -> forms.Field:
    return forms.CharField(label=label, widget=Tick(sends))


def _counts(least: int, most: int) -> list[tuple[Any, Any]]:
    return [(count, count) for count in range(least, most + 1)]


def _groups() -> dict[str, dict[str, forms.Field]]:
    start = Position()
    colours = {"white": _("White"), "black": _("Black")}
    queen = {
        "board": _("On the board"),
        "pending": _("Pocketed, awaiting cover"),
        "white": _("Covered by White"),
        "black": _("Covered by Black"),
    }
    kinds = {"stroke": _("Stroke"), "violation": _("Violation"), "forfeit": _("Forfeit")}
    forfeits = [("", _("Not named")), *((k, c.label) for k, c in offences.FORFEITS.items())]
    last_man = {"wins": _("Wins, as in the Laws"), "loses": _("Loses, as a house rule")}
    return {
        "turn": {"before.turn": _radios(_("To play"), colours)},
        "white": {
            "before.men.white": _select(_("White men left"), _counts(1, MEN), start.men.white),
            "before.owed.white": _select(_("White owes"), _counts(0, MEN), start.owed.white),
            "before.score.white": _number(_("White’s score"), 0, start.score.white),
        },
        "black": {
            "before.men.black": _select(_("Black men left"), _counts(1, MEN), start.men.black),
            "before.owed.black": _select(_("Black owes"), _counts(0, MEN), start.owed.black),
            "before.score.black": _number(_("Black’s score"), 0, start.score.black),
        },
        "queen": {"before.queen": _select(_("The queen"), queen.items(), start.queen)},
        "details": {
            "before.struck": _tick(_("The player has already struck in this turn")),
            "before.opened.white": _tick(_("A white man was pocketed and came back")),
            "before.opened.black": _tick(_("A black man was pocketed and came back")),
            "before.broken": _tick(_("The break is still to be made"), "false"),
        },
        "misses": {
            "before.break_misses": _select(_("Misses at the break"), _counts(0, BREAK_TRIES - 1), 0)
        },
        "options": {
            "options.game_points": _number(_("Points for a game"), 1, ICF.game_points),
            "options.queen_value": _select(_("The queen’s value"), _counts(0, 10), ICF.queen_value),
            "options.queen_stops_at": _select(
                _("She stops counting at"),
                [("none", _("Never")), *_counts(1, 50)],
                ICF.queen_stops_at,
            ),
            "options.queen_with_last_man": _select(
                _("Queen with the last man"), last_man.items(), ICF.queen_with_last_man
            ),
        },
        "cover": {"options.queen_needs_cover": _tick(_("The queen needs no cover"), "false")},
        "type": {"type": _radios(_("Kind of event"), kinds)},
        "violation": {"violation.by": _radios(_("Violation by"), colours)},
        "partner": {"partner": _tick(_("In doubles, by the partner of the player in turn"))},
        "forfeit": {"forfeit.by": _radios(_("Forfeited by"), colours)},
        "forfeit_what": {"forfeit.what": _select(_("What was it?"), forfeits)},
    }


class AskForm(forms.Form):
    use_required_attribute = False

    def __init__(self, query: QueryDict) -> None:
        super().__init__(initial=query.dict(), label_suffix="")
        self.query = query
        self._groups = _groups()
        for fields in self._groups.values():
            self.fields.update(fields)

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {group: [self[name] for name in names] for group, names in self._groups.items()}

    def changes(self) -> QueryDict:
        """The query less what the page starts with anyway, which keeps an address short."""
        changed = QueryDict(mutable=True)
        for name, values in self.query.lists():
            start = self.fields[name].initial if name in self.fields else ""
            if values not in ([""], [str(start)]):
                changed.setlist(name, values)
        return changed

    @property
    def opened(self) -> set[str]:
        """The groups that hold a change, and so must not be hidden."""
        changed = self.changes()
        return {group for group, names in self._groups.items() if names.keys() & changed.keys()}

    @property
    def labels(self) -> dict[str, str]:
        """The words on the page for each field of the API."""
        return {name: str(field.label) for name, field in self.fields.items()} | {
            "event.seat": _("Violation by"),
            "event.white": _("White men pocketed"),
            "event.black": _("Black men pocketed"),
            "event.queen": _("Queen pocketed"),
            "event.jumped": _("Jumped off the board"),
            "event.striker_jumped": _("Striker jumped"),
            "event.touched": _("Touched nothing"),
        }

    @property
    def for_the_browser(self) -> dict[str, dict[str, str]]:
        usual = {name: str(field.initial) for name, field in self.fields.items()}
        return {"labels": self.labels, "usual": usual}
