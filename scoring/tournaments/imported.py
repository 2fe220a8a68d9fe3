"""A tournament that another program has run is a record here, and only an import changes it."""

from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament


def refusal(tournament: Tournament) -> str:
    message = _("This tournament comes from {program}. Change it there, and import it again.")
    return message.format(program=tournament.imported_from)


def require_own(tournament: Tournament) -> None:
    if tournament.imported_from:
        raise RefusedError("tournament", refusal(tournament))


def clear(locked: Tournament) -> None:
    """Take away all that the import brought, but for the tournament itself and the players."""
    cards = list(locked.fixtures.exclude(match=None).values_list("match", flat=True))
    locked.fixtures.all().delete()
    locked.stages.all().delete()
    locked.entries.all().delete()
    Match.objects.filter(pk__in=cards).delete()
