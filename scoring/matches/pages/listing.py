"""Which matches a list shows."""

import re
import unicodedata
from datetime import timedelta

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.matches.models import TITLE_LENGTH, Match, Participant, Status, Umpire
from scoring.players.models import Identity

MOST_ON_THE_HOME_PAGE = 6
#: A match that has been silent for longer was abandoned, and is not worth watching.
STILL_IN_PLAY = timedelta(hours=12)


class Search(forms.Form):
    q = forms.CharField(
        label=_("Player or event"),
        required=False,
        max_length=TITLE_LENGTH,
        widget=forms.SearchInput,
    )

    def matches(self) -> QuerySet[Match]:
        """The newest first, each with every word in its event or in a player's name."""
        matches = _listed().order_by("-created_at", "-pk")
        if not self.is_valid():
            return matches.none()
        for word in unicodedata.normalize("NFC", self.cleaned_data["q"]).split():
            pattern = _in_any_case(word)
            played = Participant.objects.filter(name__regex=pattern).values("match")
            matches = matches.filter(Q(title__regex=pattern) | Q(pk__in=played))
        return matches


def to_resume(identity: Identity | None) -> list[Match]:
    """The matches that this visitor umpires and has not signed off, the latest first."""
    if identity is None:
        return []
    admitted = Umpire.objects.filter(identity=identity).values("match")
    own = _listed().filter(Q(owner=identity) | Q(pk__in=admitted))
    return _latest(own.exclude(status=Status.SIGNED))


def in_play(besides: list[Match]) -> list[Match]:
    playing = _listed().filter(status=Status.PLAYING, updated_at__gt=timezone.now() - STILL_IN_PLAY)
    return _latest(playing.exclude(pk__in=[match.pk for match in besides]))


def _in_any_case(word: str) -> str:
    """A pattern for the word. SQLite, and PostgreSQL in the C locale, fold only ASCII's case."""
    spellings = ({letter, letter.lower(), letter.upper()} for letter in word)
    return "".join(f"(?:{'|'.join(map(re.escape, cases))})" for cases in spellings)


def _listed() -> QuerySet[Match]:
    return Match.umpired.prefetch_related("participants")


def _latest(matches: QuerySet[Match]) -> list[Match]:
    return list(matches.order_by("-updated_at")[:MOST_ON_THE_HOME_PAGE])
