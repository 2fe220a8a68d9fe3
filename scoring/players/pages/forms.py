from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.players.models import Club, Player, Role
from scoring.players.records import clean_label, clean_name


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields = ["name"]
        labels = {"name": _("Club name")}
        widgets = {"name": forms.TextInput({"autofocus": True, "dir": "auto"})}

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["name", "plays_for", "country", "seed", "rating"]
        labels = {"rating": _("Starting rating")}
        help_texts = {
            "rating": _("Results take it from here. A newcomer starts from 1500."),
            "plays_for": _("Their own club or team. A draw can keep clubmates apart."),
            "seed": _("1 is the strongest."),
        }
        widgets = {
            "name": forms.TextInput({"autofocus": True, "autocomplete": "off", "dir": "auto"})
        }

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])

    def clean_plays_for(self) -> str:
        return clean_label(self.cleaned_data["plays_for"])

    def clean_country(self) -> str:
        return clean_label(self.cleaned_data["country"])
