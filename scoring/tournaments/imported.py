"""A tournament that another program has run is a record here, and only an import changes it."""

from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.tournaments.models import Tournament


def refusal(tournament: Tournament) -> str:
    message = _("This tournament comes from {program}. Change it there, and import it again.")
    return message.format(program=tournament.imported_from)


def require_own(tournament: Tournament) -> None:
    if tournament.imported_from:
        raise RefusedError("tournament", refusal(tournament))
