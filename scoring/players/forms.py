from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.players.models import Club, Player, Role


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields = ["name"]
        labels = {"name": _("Club name")}
        widgets = {"name": forms.TextInput({"autofocus": True, "dir": "auto"})}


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
