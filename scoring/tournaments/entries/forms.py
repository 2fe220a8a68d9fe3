"""The forms for entering and seeding, and the preview of a list as a tournament's entries."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.players.lists.matching import ListedPerson, NameInRow, store
from scoring.players.lists.preview import ListForm, ListPreview
from scoring.players.lists.rows import ListRow, Problem
from scoring.players.models import NAME_LENGTH, Player
from scoring.players.records import clean_name
from scoring.tournaments.entries import roster
from scoring.tournaments.models import Entry, Tournament
from scoring.tournaments.trail import By

SUGGESTING = {"list": "records", "autocomplete": "off", "autocapitalize": "words", "dir": "auto"}


class SuggestedNameField(forms.CharField):
    widget = forms.TextInput({**SUGGESTING, "maxlength": NAME_LENGTH})

    def clean(self, value: Any) -> str:
        return clean_name(super().clean(value))


class EntryForm(forms.Form):
    name = SuggestedNameField(label=gettext_lazy("Player’s name"))
    partner = SuggestedNameField(label=gettext_lazy("Partner’s name"))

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
                widget=forms.NumberInput({"min": 1, "max": roster.LAST_SEED}),
                required=False,
                initial=entry.seed,
                show_hidden_initial=True,
            )

    @property
    def changes(self) -> dict[int, int | None]:
        """Only what this organiser changed, so that another's work stands."""
        return {int(name): self.cleaned_data[name] for name in self.changed_data}


class EntryListPreview(ListPreview):
    def __init__(self, form: ListForm, tournament: Tournament) -> None:
        self.tournament = tournament
        super().__init__(form, tournament.club)

    def objection(self, row: ListRow) -> str:
        names = " & ".join(person.name for person in row.people)
        if len(row.people) == 1 + self.tournament.doubles:
            return ""
        if self.tournament.doubles:
            return _("{names} has no partner. Write a pair as “Asha & Ben”.").format(names=names)
        return _("{names} are a pair, and this is a singles tournament.").format(names=names)

    @cached_property
    def conflicts(self) -> list[Problem]:
        """A player is in one pair, whether this list or an earlier entry has made it."""
        entries = self.tournament.entries.select_related("player", "partner")
        #: Each player's side, and the row that made it.
        sides: dict[Player | ListedPerson, tuple[set[Player | ListedPerson], ListRow | None]] = {
            player: (set(entry.players), None) for entry in entries for player in entry.players
        }
        problems = []
        for row, verdicts in self.by_row():
            people = [verdict.mention.listed for verdict in verdicts]
            names = {one.record or one: one.person.name for one in people}
            for player, name in names.items():
                side, earlier = sides.setdefault(player, (set(names), row))
                if len(names) < len(people):
                    message = _("{name} is taken for both players of the pair.")
                elif side == set(names):
                    continue
                elif earlier:
                    message = _("{name} has another partner in row {row}.")
                else:
                    message = _("{name} is entered with another partner.")
                cause = message.format(name=name, row=earlier and earlier.number)
                problems.append(Problem(row.number, cause))
        return problems

    @cached_property
    def breaches(self) -> list[Problem]:
        """An event's limits are set with its entry form. Nobody is kept out for a blank."""
        if (terms := getattr(self.tournament, "terms", None)) is None:
            return []
        entered, problems = entered_players(self.tournament), []
        for row, verdicts in self.by_row():
            people = [verdict.mention.listed for verdict in verdicts]
            if not all(one.record in entered for one in people):
                side = [(one.person.name, one.particulars) for one in people]
                problems += [Problem(row.number, said) for said in terms.eligibility.breaches(side)]
        return problems

    def settle(self, records: list[Player], answers: dict[str, str]) -> list[NameInRow]:
        """A seed here is for this tournament, and stays out of the club's records."""
        mentions = super().settle(records, answers)
        for mention in mentions:
            mention.listed.person = replace(mention.listed.person, seed=None)
        return mentions

    def is_plain(self) -> bool:
        """There is nothing to ask: each name is new, or fits one record that is not entered."""
        entered = entered_players(self.tournament)
        return (
            bool(self.mentions)
            and not self.breaches
            and not any(
                len(mention.records) > 1 or mention.listed.record in entered
                for mention in self.mentions
            )
        )

    @transaction.atomic
    def enter(self, by: By, checked_in: bool) -> list[Entry]:
        """Store the players and enter them, or do neither. Returns the entries that are new."""
        players = store(self.tournament.club, self.mentions)
        rows = [(row, [players[v.mention.listed] for v in said]) for row, said in self.by_row()]
        new = roster.enter(self.tournament, by, [side for _row, side in rows])
        entries = self.tournament.entries.select_related("player", "partner")
        by_side = {frozenset(entry.players): entry.pk for entry in entries}
        listed = [(row, by_side[frozenset(side)]) for row, side in rows]
        if seeds := {pk: row.seed for row, pk in listed if row.seed}:
            # The list's seeds replace those that new entries bring from the club's records.
            roster.set_seeds(self.tournament, by, {entry.pk: None for entry in new} | seeds)
        if checked_in:
            roster.check_in(self.tournament, by, [pk for _row, pk in listed], present=True)
        return new


def entered_players(tournament: Tournament) -> set[Player]:
    entries = tournament.entries.select_related("player", "partner")
    return {player for entry in entries for player in entry.players}
