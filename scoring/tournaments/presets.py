"""The usual shapes of a tournament, by name."""

from dataclasses import replace

from django.db import models
from django.utils.translation import gettext_lazy

from scoring.tournaments.plans import Format, Plan


class Preset(models.TextChoices):
    SWISS = "swiss", gettext_lazy("Swiss")
    SWISS_AND_FINAL = "swiss_and_final", gettext_lazy("Swiss and a final")
    ROUND_ROBIN = "round_robin", gettext_lazy("Round robin")
    GROUPS_AND_KNOCKOUT = "groups_and_knockout", gettext_lazy("Groups and knockout")
    KNOCKOUT = "knockout", gettext_lazy("Knockout")
    DOUBLE_ELIMINATION = "double_elimination", gettext_lazy("Double elimination")

    @property
    def summary(self) -> str:
        return str(SUMMARIES[self])

    def plans(self, **first: int) -> list[Plan]:
        """Its stages. The keywords adjust the first, as in `rounds=7`."""
        formats = {
            Preset.SWISS_AND_FINAL: [Format.SWISS, Format.KNOCKOUT],
            Preset.GROUPS_AND_KNOCKOUT: [Format.GROUPS, Format.KNOCKOUT],
        }.get(self) or [Format(self.value)]
        opening, *later = map(Plan.usual, formats)
        return [replace(opening, **first), *later]  # type: ignore[arg-type]


SUMMARIES = {
    Preset.SWISS: gettext_lazy("Everyone plays each round, against someone doing as well"),
    Preset.SWISS_AND_FINAL: gettext_lazy("Swiss rounds, then the top two meet"),
    Preset.ROUND_ROBIN: gettext_lazy("Everyone plays everyone"),
    Preset.GROUPS_AND_KNOCKOUT: gettext_lazy("The top two of each group go through"),
    Preset.KNOCKOUT: gettext_lazy("One loss and you are out"),
    Preset.DOUBLE_ELIMINATION: gettext_lazy("Two losses and you are out"),
}
