"""When the index is written: at once where somebody would notice, and otherwise by a worker."""

from collections.abc import Iterable

from celery import shared_task
from django.db.migrations import Migration

from scoring.history import index, subtotals
from scoring.history.models import Owed
from scoring.laws import match as laws
from scoring.matches.models import Event, Kind, Match
from scoring.players.models import Player
from scoring.web.tasks import enqueue


def follow_match(match: Match) -> None:
    """A tournament's match is listed with the change that gives it to its fixture."""
    if match.club_id is None:
        index.locked_match(match)


def follow_event(match: Match, event: Event, before: laws.Match) -> None:
    """The list reads a score from the match, so most events leave the index alone."""
    after = match.state
    if event.type in ("sign_off", "reopen"):
        return
    first = event.seq == 1
    if event.type == "setup" or before.over or after.over or (first and match.simulated_board):
        index.locked_match(match)
        return
    if first and match.club_id and event.author_id:
        index.add_author(match, event.author_id)
    if match.kind in (Kind.UMPIRED, Kind.ONLINE) and _boards(before) != _boards(after):
        # Only stroke figures are behind. Reading the log for them can wait for the sweep.
        index.owe(Owed.What.MATCH, [match.pk])


def _boards(state: laws.Match) -> list[tuple[laws.Board, ...]]:
    return [game.boards for game in state.games if game.boards]


def follow_names(players: Iterable[Player]) -> None:
    index.owe(Owed.What.PLAYER, [player.pk for player in players])
    enqueue(sweep)


def fill(plan: Iterable[tuple[Migration, bool]]) -> None:
    """After the migration that makes the index, list the matches that were there before it."""
    if any(str(step) == "history.0001_initial" and not backwards for step, backwards in plan):
        index.rebuild()


@shared_task
def sweep() -> None:
    index.catch_up()
    subtotals.catch_up()
