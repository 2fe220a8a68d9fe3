from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from scoring.players.models import NAME_LENGTH
from scoring.players.records import clean_name
from scoring.tournaments.entering import LAST_SEED
from scoring.tournaments.models import Entry, Tournament

SUGGESTING = {"list": "records", "autocomplete": "off", "autocapitalize": "words", "dir": "auto"}


class NameField(forms.CharField):
    widget = forms.TextInput({**SUGGESTING, "maxlength": NAME_LENGTH})

    def clean(self, value: Any) -> str:
        return clean_name(super().clean(value))


class EntryForm(forms.Form):
    name = NameField(label=gettext_lazy("Player’s name"))
    partner = NameField(label=gettext_lazy("Partner’s name"))

    def __init__(self, tournament: Tournament, *args: Any) -> None:
        super().__init__(*args)
        if not tournament.doubles:
            del self.fields["partner"]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in self.fields]


class SeedsForm(forms.Form):
    """A field for each entry, named by its id."""

    def __init__(self, entries: Iterable[Entry], *args: Any) -> None:
        super().__init__(*args)
        for entry in entries:
            self.fields[str(entry.pk)] = forms.IntegerField(
                label=str(entry),
                widget=forms.NumberInput({"min": 1, "max": LAST_SEED}),
                required=False,
                initial=entry.seed,
                show_hidden_initial=True,
            )

    @property
    def changes(self) -> dict[int, int | None]:
        """Only what this organiser changed, so that another's work stands."""
        return {int(name): self.cleaned_data[name] for name in self.changed_data}
