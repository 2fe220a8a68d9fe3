from datetime import timedelta

from django.utils import timezone

from scoring.matches.models import Match
from scoring.matches.pages import views
from scoring.players.models import Identity
from tests.matches.pages.samples import game, stored

WON = [game(25, 3), game(25, 9)]


def test_an_umpire_resumes_only_their_own_unsigned_matches():
    umpire = Identity.objects.create()
    playing, unsigned, shared = stored(owner=umpire), stored(*WON, owner=umpire), stored()
    shared.umpires.create(identity=umpire, name="Uma")
    stored(*WON, {"type": "sign_off", "umpire": "Uma"}, owner=umpire)
    stored(owner=Identity.objects.create())
    assert views.to_resume(umpire) == [shared, unsigned, playing]
    assert views.to_resume(None) == []


def test_matches_in_play_leave_out_the_finished_the_abandoned_and_ones_own():
    playing, own, abandoned = stored(), stored(), stored()
    stored(*WON)
    Match.objects.filter(pk=abandoned.pk).update(updated_at=timezone.now() - timedelta(days=1))
    assert views.in_play(besides=[own]) == [playing]
