"""From a file to a stored match: a copy that belongs to no club and counts for no player."""

from dataclasses import dataclass

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from scoring.history import index
from scoring.matches.models import PUBLIC_KINDS, Event, Match, Participant
from scoring.players.models import Identity
from scoring.transfer.checking import Checked, check
from scoring.transfer.document import BadFileError, Document, read
from scoring.transfer.models import Import


@dataclass(frozen=True, slots=True)
class Imported:
    match: Match
    #: False if the match was here already, and nothing has changed.
    new: bool


def import_match(content: bytes, by: Identity | None) -> Imported:
    """A match of a private kind becomes the importer's. Raises `BadFileError`."""
    document = read(content)
    if by is None and document.match.kind not in PUBLIC_KINDS:
        raise BadFileError(_("This game is private, so it needs an account to belong to."))
    checked, digest = check(document), document.digest
    try:
        with transaction.atomic():
            if known := _here_already(document, digest, by):
                return Imported(known, new=False)
            match = _store(document, checked, by)
            source = document.source
            Import.objects.create(
                match=match,
                site=source.site,
                source_id=source.id,
                digest=digest,
                by=by,
                overruling=msgspec.to_builtins(document.result.at_the_desk),
            )
            index.match(match)
    except IntegrityError:  # the same file, sent twice at once
        return Imported(Match.objects.get(imported__digest=digest, imported__by=by), new=False)
    return Imported(match, new=True)


def _here_already(document: Document, digest: str, by: Identity | None) -> Match | None:
    """An earlier copy, or the match itself, even if it has gone on since the file was made."""
    originals = _open_to(by).filter(slug=document.source.id, imported=None)
    if document.log:
        originals = originals.filter(events__uuid=document.log[-1].id)
    return originals.first() or _open_to(by).filter(imported__digest=digest).first()


def _open_to(identity: Identity | None) -> QuerySet[Match]:
    public = Q(kind__in=PUBLIC_KINDS)
    return Match.objects.filter(public | Q(owner=identity) if identity else public)


def _store(document: Document, checked: Checked, by: Identity | None) -> Match:
    match = checked.match
    # With no owner, no club and a key that nobody has seen, an umpired match has no umpire.
    match.owner = None if match.kind in PUBLIC_KINDS else by
    match.save()
    Participant.objects.bulk_create(
        Participant(match=match, seat=seat, side=match.state.side_of(seat), name=name)
        for seat, name in enumerate(document.match.seats)
    )
    for event in checked.events:
        event.match = match
    Event.objects.bulk_create(checked.events, batch_size=500)
    if checked.simulation:
        checked.simulation.store(match)
    return match
