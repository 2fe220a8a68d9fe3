"""From a stored match to its file."""

from datetime import UTC

from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches import access
from scoring.matches.models import Event, Kind, Match, Recording, Status
from scoring.transfer import hooks
from scoring.transfer.document import FORMAT, VERSION, Document, Entry, Heading, Result, Source
from scoring.transfer.models import Import


def export(match: Match, site: str) -> Document:
    """The caller has made sure that whoever asks may see the match. Raises `RefusedError`."""
    if reason := access.objection_to_sharing(match):  # A file can be passed on like a link.
        raise RefusedError("shared", reason)
    if match.status == Status.PLAYING and hasattr(match, "duel"):  # The coach would review a copy.
        raise RefusedError("match", _("An online match can be downloaded once it is over."))
    # An undo marks earlier entries, so a log that moved while it was read would not add up.
    events = list(_log(match))
    while (now := Match.objects.get(pk=match.pk)).seq != match.seq:
        match, events = now, list(_log(now))
    copy = Import.objects.filter(match=match).first()
    return Document(
        format=FORMAT,
        version=VERSION,
        source=Source(copy.site, copy.source_id) if copy else Source(site, match.slug),
        match=_heading(match),
        result=result_of(match),
        simulation=hooks.simulator().simulation.describe(match) if match.simulated_board else None,
        log=[_entry(event) for event in events],
    )


def file_name(match: Match) -> str:
    names = slugify(" v ".join(filter(None, match.lineup.sides)))[:60]
    day = match.created_at.astimezone(match.zone).date()
    return "-".join(filter(None, [day.isoformat(), names, match.slug])) + ".json"


def result_of(match: Match) -> Result:
    if desk := match.desk_result:
        return Result(Status(match.status), desk.winner, desk.games, desk.outcome)
    return Result(Status(match.status), match.winner, match.games)


def _log(match: Match) -> QuerySet[Event]:
    return match.events.filter(seq__lte=match.seq).defer("replaced").with_authors()


def _heading(match: Match) -> Heading:
    return Heading(
        kind=Kind(match.kind),
        title=match.title,
        number=match.number,
        round=match.round,
        umpire=match.umpire,
        seats=match.names,
        first_break=match.state.first_break,
        toss_winner=match.toss_winner,
        rules=match.state.rules,
        options=match.state.options,
        recording=Recording(match.recording),
        time_zone=match.time_zone,
        created_at=match.created_at.astimezone(UTC),
    )


def _entry(event: Event) -> Entry:
    return Entry(
        seq=event.seq,
        id=event.uuid,
        at=event.at.astimezone(UTC),
        author=event.author_name,
        type=event.type,
        game=event.game,
        board=event.board,
        undone_by=event.undone_by,
        data=event.data,
        ruling=event.call,
        edition=event.edition,
        facts=event.ruling if event.verdict else None,
    )
