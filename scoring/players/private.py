"""Birth date, sex, phone and registration number, which a club's organisers alone may see.

They have a table of their own, so that nothing which shows a `Player` can show them by accident.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.models import DETAIL_LENGTH, Player, PrivateDetails, PrivateFields, Sex
from scoring.players.records import held
from scoring.web.checks import as_refusal
from scoring.web.text import plain_text

EARLIEST_BIRTH = date(1900, 1, 1)
PHONE = re.compile(r"[\d +()./,\u2010-\u2013-]+")
FEWEST_DIGITS = 5


@dataclass(frozen=True)
class Particulars:
    """A blank is one that is not known."""

    born: date | None = None
    sex: str = ""
    phone: str = ""
    registration: str = ""

    @classmethod
    def of(cls, row: PrivateFields | None) -> "Particulars":
        return cls(*(getattr(row, name) for name in NAMES)) if row else cls()

    @property
    def known(self) -> dict[str, date | str]:
        return {name: value for name in NAMES if (value := getattr(self, name))}

    def over(self, other: "Particulars") -> "Particulars":
        """These, with their blanks filled from the other's."""
        return replace(other, **{name: getattr(self, name) for name in self.known})

    def only(self, names: Collection[str]) -> "Particulars":
        return Particulars(**{name: getattr(self, name) for name in names})

    def differences(self, other: "Particulars") -> list[str]:
        """The names of those that both know, and not alike."""
        return [name for name, value in self.known.items() if other.known.get(name, value) != value]

    def cleaned(self) -> "Particulars":
        """As they are stored. Raises `RefusedError`, whose message repeats none of them."""
        phone, registration = (" ".join(text.split()) for text in (self.phone, self.registration))
        if self.born and not EARLIEST_BIRTH <= self.born <= timezone.localdate():
            raise RefusedError("born", _("A birth date is from 1900 to today."))
        if self.sex not in ("", *Sex.values):
            raise RefusedError("sex", _("Choose female or male."))
        if phone and not (PHONE.fullmatch(phone) and sum(map(str.isdigit, phone)) >= FEWEST_DIGITS):
            raise RefusedError("phone", _("Write a phone number in digits: +44 20 7946 0000."))
        with as_refusal("registration"):
            plain_text(registration)
        for name, text in ("phone", phone), ("registration", registration):
            if len(text) > DETAIL_LENGTH:
                raise RefusedError(
                    name, _("This can have up to {most} characters.").format(most=DETAIL_LENGTH)
                )
        return replace(self, phone=phone, registration=registration)


NAMES = tuple(field.name for field in fields(Particulars))


def label(name: str) -> str:
    return str(getattr(PrivateDetails, name).field.verbose_name)


def on_record(player: Player | None) -> Particulars:
    return Particulars.of(getattr(player, "private", None))


@transaction.atomic
def amend(player: Player, particulars: Particulars) -> None:
    """Here a blank erases what was known."""
    particulars = particulars.cleaned()
    held(player)
    if particulars.known:
        PrivateDetails.objects.update_or_create(player=player, defaults=asdict(particulars))
    else:
        PrivateDetails.objects.filter(player=player).delete()


def add(said: Mapping[Player, Particulars]) -> None:
    """Here a blank changes nothing. The caller holds the club, and has cleaned them."""
    said = {player: particulars for player, particulars in said.items() if particulars.known}
    stored = PrivateDetails.objects.in_bulk([player.pk for player in said])
    rows = [
        PrivateDetails(
            player_id=player.pk, **asdict(new.over(Particulars.of(stored.get(player.pk))))
        )
        for player, new in said.items()
    ]
    PrivateDetails.objects.bulk_create(
        rows, update_conflicts=True, update_fields=NAMES, unique_fields=["player"]
    )
