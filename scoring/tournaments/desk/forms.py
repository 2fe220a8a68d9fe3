"""A new tournament, its details, and the plan of a stage."""

from dataclasses import asdict, fields, replace
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.draws import Dropouts, Retirements, Scoring, TieBreak
from scoring.draws.swiss import Apart, Method, Pairing
from scoring.matches.forms import NameField, RulesForm, TimeZoneField, either, heading
from scoring.matches.models import TITLE_LENGTH, Recording
from scoring.players.models import Club
from scoring.tournaments.hall.tables import MOST_TABLES
from scoring.tournaments.plans import (
    MOST_BYE_SCORE,
    MOST_GROUPS,
    MOST_ROUNDS,
    MOST_TAKEN,
    Format,
    Plan,
    Preset,
    Seeding,
    games_to_win,
)
from scoring.tournaments.setup import Details

TIE_BREAKS = {
    TieBreak.BUCHHOLZ: _("Buchholz"),
    TieBreak.MEDIAN_BUCHHOLZ: _("Median Buchholz"),
    TieBreak.NET: _("Net score"),
    TieBreak.TOTAL: _("Total score"),
    TieBreak.WINS: _("Wins"),
    TieBreak.AMONG_TIED: _("Results among the tied"),
}
TIE_BREAK_FIELDS = [f"tie_break_{place}" for place in range(1, len(TieBreak) + 1)]


def count(label: Any, least: int, most: int, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, widget=forms.NumberInput({"min": least, "max": most}), **kwargs
    )


def member(label: Any, kind: Any, choices: Any, **kwargs: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=kind, choices=choices, **kwargs)


def tick(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def picked(kind: Any, data: dict[str, Any]) -> dict[str, Any]:
    """The values that a dataclass has fields for."""
    return {field.name: data[field.name] for field in fields(kind) if field.name in data}


class DetailsForm(forms.Form):
    name = forms.CharField(label=_("Tournament name"), max_length=TITLE_LENGTH)
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    location = heading(_("Place"), TITLE_LENGTH)
    doubles = either(initial=0)
    desk_accepts = tick(
        _("The desk accepts each card"), _("Otherwise a signed card enters by itself")
    )
    recording = forms.TypedChoiceField(
        label=_("Umpires record by"),
        help_text=_("Each of them can choose otherwise."),
        choices=Recording,
        required=False,
        empty_value=Recording.STROKES,
    )

    def details(self) -> Details:
        data = self.cleaned_data
        return Details(**picked(Details, data | {"doubles": bool(data["doubles"])}))


class NewForm(DetailsForm):
    """Somebody who organises for no club yet founds one with the same form."""

    club = forms.ModelChoiceField(
        Club.objects.none(), label=_("Club"), to_field_name="slug", empty_label=None
    )
    club_name = NameField(
        label=_("Club name"), help_text=_("A club keeps your players and tournaments.")
    )
    tables = count(_("Tables"), 1, MOST_TABLES, initial=4)
    preset = member(_("Format"), Preset, Preset.choices, initial=Preset.SWISS.value)
    rounds = count(_("Rounds"), 1, MOST_ROUNDS, initial=Plan().rounds, required=False)
    groups = count(_("Groups"), 1, MOST_GROUPS, initial=Plan().groups, required=False)
    time_zone = TimeZoneField(required=False)

    def __init__(self, clubs: QuerySet[Club], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["club"].queryset = clubs  # type: ignore[attr-defined]
        del self.fields["club_name" if clubs else "club"]

    def plans(self) -> list[Plan]:
        data = self.cleaned_data
        preset: Preset = data["preset"]
        first, *later = preset.plans(
            **{name: data[name] for name in ("rounds", "groups") if data[name] is not None}
        )
        return [plan.annulling_dropouts() for plan in (first.drawn_by_lot(), *later)]


class PlanForm(RulesForm):
    format = member(_("Format"), Format, Format.choices)
    seeding = member(_("Seeding"), Seeding, Seeding.choices)
    takes = count(
        _("Qualifiers"),
        1,
        MOST_TAKEN,
        help_text=_("From the stage before, or from each of its groups."),
    )
    rounds = count(_("Rounds"), 1, MOST_ROUNDS)
    groups = count(_("Groups"), 1, MOST_GROUPS)
    twice = tick(_("Everyone meets twice"))

    pairing = member(
        _("Pairing"),
        Pairing,
        {
            Pairing.NEIGHBOURS: _("Neighbours in the ranking"),
            Pairing.HALVES: _("Top half against bottom half"),
        },
    )
    apart = member(
        _("Keep apart"),
        Apart,
        {Apart.NONE: _("Nobody"), Apart.CLUB: _("Clubmates"), Apart.COUNTRY: _("Compatriots")},
    )
    apart_rounds = count(_("For how many rounds"), 0, MOST_ROUNDS)
    bye_score = count(_("Score for a bye or a walkover"), 0, MOST_BYE_SCORE)
    retirements = member(
        _("A withdrawn entry’s Buchholz worth"),
        Retirements,
        {
            Retirements.NONE: _("The points they had"),
            Retirements.TREND: _("As if they kept their average"),
            Retirements.TREND70: _("As if they kept 70% of it"),
        },
    )

    dropouts = member(
        _("One who misses over half of their matches"),
        Dropouts,
        {
            Dropouts.ANNUL: _("Annul all their matches"),
            Dropouts.KEEP: _("Keep results and walkovers"),
        },
        required=False,
    )

    third_place = tick(_("Play for third place"))
    lift_limit = tick(_("No limit on boards from the quarter-finals"))
    best_of_three_from = member(
        _("Best of three"),
        int,
        {
            "": _("Only if the rules below say so"),
            0: _("In the final"),
            1: _("From the semi-finals"),
            2: _("From the quarter-finals"),
            3: _("From the last 16"),
        },
        required=False,
        empty_value=None,
    )

    rounds_to_come = tick(
        _("Give these rules to the rounds that have not begun"),
        _("Otherwise every round that is published keeps the rules that it has"),
    )

    def __init__(self, plan: Plan, data: Any = None) -> None:
        whole = asdict(plan)
        initial = whole | whole["options"] | whole["scoring"] | whole["method"]
        initial |= zip(TIE_BREAK_FIELDS, plan.scoring.tie_breaks, strict=False)
        if not plan.all_play_all:  # in case the format is changed to one that is
            initial["dropouts"] = Dropouts.ANNUL
        super().__init__(data, initial=initial)
        self.fields["dropouts"].empty_value = plan.scoring.dropouts  # type: ignore[attr-defined]
        self.fields["bye_score"].help_text = format_html(
            gettext("A played win counts for {most} at most, and so does this."),
            most=format_html(
                '<span id="full-win">{}</span>',
                plan.options.game_points * games_to_win(plan.options),
            ),
        )
        for place, name in enumerate(TIE_BREAK_FIELDS, start=1):
            label = _("Tie-break {place}").format(place=place)
            self.fields[name] = member(label, TieBreak, {"": "–"} | TIE_BREAKS, required=False)

    @property
    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIE_BREAK_FIELDS]

    def plan(self) -> Plan:
        order = tuple(filter(None, map(self.cleaned_data.get, TIE_BREAK_FIELDS)))
        data = self.cleaned_data | {"tie_breaks": order}
        scoring, method = Scoring(**picked(Scoring, data)), Method(**picked(Method, data))
        plan = Plan(**picked(Plan, data), scoring=scoring, method=method)
        return replace(plan, scoring=plan.table_scoring)
