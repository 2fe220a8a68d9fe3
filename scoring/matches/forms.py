"""Setting up a match, and joining one as its umpire."""

import json
from dataclasses import asdict, fields, replace
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.laws import ICF, PRESETS, Options
from scoring.laws.options import ChangeSides, LastMan, LevelGame
from scoring.matches.models import LABEL_LENGTH, TITLE_LENGTH, Recording
from scoring.matches.setup import HEADINGS, Setup
from scoring.players.models import NAME_LENGTH
from scoring.players.records import clean_name
from scoring.rulings.serializers import Count, OptionsSerializer
from scoring.web.serializers import messages

OPTIONS = tuple(field.name for field in fields(Options))
NAMES = (("a_player", "a_partner"), ("b_player", "b_partner"))
NO_LIMIT = _("Empty for no limit.")


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})
        super().__init__(max_length=NAME_LENGTH, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_name(text) if text else ""


class TimeZoneField(forms.CharField):
    """The browser fills this in, so a zone that we lack is no reason to refuse the form."""

    widget = forms.HiddenInput

    def to_python(self, value: Any) -> str:
        return str(value) if value in available_timezones() else ""


class YesOrNo(forms.TypedChoiceField):
    """Spelt as in JSON, like the presets. Left out, it is yes."""

    def __init__(self, label: Any, yes: Any, no: Any) -> None:
        choices = {"true": yes, "false": no}
        super().__init__(label=label, choices=choices, required=False, empty_value="true")

    def prepare_value(self, value: Any) -> str:
        return "" if value is None else str(value).lower()

    def to_python(self, value: Any) -> str:
        return self.prepare_value(value)


def either(**kwargs: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(0, 0), (1, 1)], coerce=int, **kwargs)


def heading(label: Any, length: int) -> forms.CharField:
    return forms.CharField(label=label, max_length=length, required=False)


class RulesForm(forms.Form):
    """Cleans to `options`. Show it with matches/_rules.html."""

    presets = {name: json.dumps(asdict(options)) for name, options in PRESETS.items()}

    game_points = forms.IntegerField(label=_("Points for a game"))
    games = forms.IntegerField(label=_("Best of how many games"))
    boards = forms.IntegerField(label=_("Boards in a game"), required=False, help_text=NO_LIMIT)
    minutes = forms.IntegerField(label=_("Minutes for a game"), required=False, help_text=NO_LIMIT)
    queen_value = forms.IntegerField(label=_("Points for the queen"))
    queen_stops_at = forms.IntegerField(
        label=_("She stops counting at"), required=False, help_text=_("Empty for never.")
    )
    level_game = forms.ChoiceField(
        label=_("A level game"),
        choices={
            LevelGame.EXTRA_BOARD: _("Gets an extra board"),
            LevelGame.SHOOT_OUT: _("Goes to a shoot-out"),
            LevelGame.DRAW: _("Is a draw"),
        },
    )
    change_sides = forms.ChoiceField(
        label=_("Change sides in the deciding game"),
        choices={
            ChangeSides.FOURTH_BOARD_OR_HALFWAY: _("At halfway or after board 4"),
            ChangeSides.HALFWAY: _("Only at halfway (13 of 25)"),
            ChangeSides.NEVER: _("Never"),
        },
    )
    queen_with_last_man = forms.ChoiceField(
        label=_("The queen together with one’s last man"),
        choices={
            LastMan.WINS: _("Wins, as in the Laws"),
            LastMan.LOSES: _("Loses, by house rule"),
        },
    )
    queen_needs_cover = YesOrNo(
        _("The queen needs cover"), _("Yes, as in the Laws"), _("No, by house rule")
    )

    @property
    def option_fields(self) -> list[forms.BoundField]:
        """With their limits, so that a phone with no connection starts no impossible match."""
        for name, limited in OptionsSerializer().fields.items():
            if isinstance(limited, Count) and name in self.fields:
                self.fields[name].widget.attrs |= {
                    "min": limited.min_value,
                    "max": limited.max_value,
                }
        return [self[name] for name in self.fields if name in OPTIONS]

    @property
    def options_have_errors(self) -> bool:
        return any(name in self.errors for name in OPTIONS)

    def clean(self) -> None:
        data = self.cleaned_data
        options = OptionsSerializer(data={name: data[name] for name in OPTIONS if name in data})
        if options.is_valid():
            data["options"] = options.build()
        for name, message in messages(options.errors):
            self.add_error(name, message)


class SetupForm(RulesForm):
    doubles = either(initial=0)
    a_player = NameField(label=_("Player"))
    a_partner = NameField(label=_("Partner"), required=False)
    b_player = NameField(label=_("Opponent"))
    b_partner = NameField(label=_("Opponent’s partner"), required=False)

    toss_winner = either(error_messages={"required": _("Say who won the toss.")})
    chose_break = either(initial=1)
    #: Which of a pair plays first for it.
    a_lead = either(initial=0, required=False, empty_value=0)
    b_lead = either(initial=0, required=False, empty_value=0)

    recording = forms.ChoiceField(choices=Recording, initial=Recording.STROKES)
    title = heading(_("Event"), TITLE_LENGTH)
    round = heading(_("Round"), LABEL_LENGTH)
    number = heading(_("Match number"), LABEL_LENGTH)
    umpire = NameField(label=_("Umpire"), required=False)
    time_zone = TimeZoneField(required=False)

    @staticmethod
    def initial_from(setup: Setup) -> dict[str, Any]:
        toss_winner = setup.first_break if setup.toss_winner is None else setup.toss_winner
        return {
            **SetupForm.initial_after(setup),
            **{heading: getattr(setup, heading) for heading in HEADINGS},
            **{
                field: name
                for side, names in zip(NAMES, setup.sides, strict=True)
                for field, name in zip(side, names, strict=False)
            },
            "tossed": setup.toss_winner is not None,
            "toss_winner": toss_winner,
            "chose_break": int(toss_winner == setup.first_break),
        }

    @staticmethod
    def initial_after(last: Setup | None) -> dict[str, Any]:
        """What an umpire's next match is likely to share with their last."""
        if last is None:
            return asdict(ICF)
        return asdict(last.options) | {
            "doubles": len(last.sides[0]) - 1,
            "recording": last.recording,
            "title": last.title,
            "umpire": last.umpire,
        }

    def clean(self) -> None:
        super().clean()
        for _player, partner in NAMES:
            if self.cleaned_data.get("doubles") and self.cleaned_data.get(partner) == "":
                self.add_error(partner, _("Doubles needs four names."))

    def setup(self) -> Setup:
        data = self.cleaned_data
        toss_winner = data["toss_winner"]
        return Setup(
            (self._side(NAMES[0], data["a_lead"]), self._side(NAMES[1], data["b_lead"])),
            first_break=toss_winner if data["chose_break"] else 1 - toss_winner,
            options=data["options"],
            toss_winner=toss_winner,
            recording=Recording(data["recording"]),
            **{heading: data[heading] for heading in HEADINGS},
        )

    def _side(self, names: tuple[str, str], lead: int) -> tuple[str, ...]:
        pair = [self.cleaned_data[field] for field in names]
        return (pair[lead], pair[1 - lead]) if self.cleaned_data["doubles"] else (pair[0],)


class EditForm(SetupForm):
    id = forms.UUIDField(widget=forms.HiddenInput)
    seq = forms.IntegerField(widget=forms.HiddenInput)

    def fix_the_rules(self) -> None:
        """Once play has begun, only names and headings can change."""
        for name in ("doubles", "toss_winner", "chose_break", "a_lead", "b_lead", *OPTIONS):
            self.fields[name].disabled = True

    def setup(self) -> Setup:
        setup = super().setup()
        if self.fields["toss_winner"].disabled and not self.initial["tossed"]:
            return replace(setup, toss_winner=None)
        return setup


class JoinForm(forms.Form):
    key = forms.CharField(widget=forms.HiddenInput, required=False)
    name = NameField(label=_("Your name"), help_text=_("It goes beside everything you record."))
