"""What becomes of the forms when an event, a record or an account goes."""

from collections.abc import Collection
from dataclasses import asdict

from django.db.models import Q, QuerySet

from scoring.players import merges
from scoring.players.models import Identity, Player
from scoring.players.private import Particulars
from scoring.signups.models import Applicant, Signup


def clear_away(club_id: int) -> None:
    """Nothing is kept of somebody whose every event has been deleted."""
    Applicant.objects.filter(signup__club=club_id, applications=None).delete()
    Signup.objects.filter(club=club_id, applicants=None).delete()


def follow_merge(kept: Player, absorbed: Player) -> None:
    absorbed.applicants.update(player=kept)
    absorbed.former_matches.update(player=kept)
    kept.made_for.clear()


def drop_spare_records(applicants: Collection[Applicant]) -> None:
    """Those that their forms made and have since left, by a corrected name or another partner."""
    made = Player.objects.filter(made_for__in=applicants, entries=None, partnered=None)
    for record in made.filter(applicants=None, former_matches=None, claimed_by=None, claims=None):
        if not merges.uses(record):
            merges.delete(record)


def applicants_of(identity: Identity) -> QuerySet[Applicant]:
    """Those matched to a record that is theirs, and those whose form they sent while logged in."""
    return Applicant.objects.filter(
        Q(player__claimed_by=identity) | Q(signup__sender__identity=identity)
    )


def forget(identity: Identity) -> None:
    """Their names and their entries are the club's, and stay."""
    applicants_of(identity).update(**asdict(Particulars()))
