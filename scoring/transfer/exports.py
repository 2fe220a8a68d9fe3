"""The two downloads: a match's file, and an archive of all that is stored about one person."""

import tempfile
from datetime import UTC
from operator import itemgetter
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Min, Q, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring.draws import Outcome
from scoring.history.models import Author, Listing
from scoring.laws import RefusedError
from scoring.matches import access
from scoring.matches.models import Event, Kind, Match, Participant, Recording, Status, Umpire
from scoring.players import private
from scoring.players.models import Claim, Identity, Membership, Player, PrivateDetails, Token, User
from scoring.ratings import models as ratings
from scoring.signups import retention
from scoring.signups.models import Application, Signup
from scoring.sol.models import Upload
from scoring.tournaments import models as tournaments
from scoring.tournaments import trail
from scoring.transfer import document, hooks
from scoring.transfer.hooks import Holding, simulator
from scoring.transfer.models import ClubUpload, Import
from scoring.web import addresses, languages, limits

SEATS, EVENT = tournaments.Entry.SEATS, tournaments.Entry.EVENT
RECORD = {
    "name": "name",
    "other_name": "other_name",
    "club": "club__name",
    "plays_for": "plays_for",
    "country": "country",
    "seed": "seed",
    "rating": "rating",
}
PARTICULARS = {name: name for name in private.NAMES}
APPLICATION = {
    "at": "asked_at",
    "tournament": "event__slug",
    "event": "event__name",
    **{
        name: f"applicant__{name}"
        for name in ("name", "other_name", "plays_for", "country", *PARTICULARS)
    },
    **{name: name for name in ("partner", "partner_club", "paid")},
}
PRIVATE = {"Cache-Control": "no-store"}


def export(match: Match, site: str) -> document.Document:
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
    source = document.Source(*(copy.site, copy.source_id) if copy else (site, match.slug))
    return document_of(match, events, result_of(match), source)


@languages.unread()
def document_of(
    match: Match, events: list[Event], result: document.FileResult, source: document.Source
) -> document.Document:
    return document.Document(
        format=document.FORMAT,
        version=document.VERSION,
        source=source,
        match=_heading(match),
        result=result,
        simulation=hooks.simulator().simulation.describe(match) if match.simulated_board else None,
        log=[_entry(event) for event in events],
    )


def file_name(match: Match) -> str:
    names = slugify(" v ".join(filter(None, match.written_lineup.sides)))[:60]
    day = match.created_at.astimezone(match.zone).date()
    return "-".join(filter(None, [day.isoformat(), names, match.slug])) + ".json"


def result_of(match: Match) -> document.FileResult:
    if desk := match.desk_result:
        return document.FileResult(Status(match.status), desk.winner, desk.games, desk.outcome)
    return document.FileResult(Status(match.status), match.winner, match.games)


def _log(match: Match) -> QuerySet[Event]:
    return match.events.filter(seq__lte=match.seq).defer("replaced").with_authors()


def _heading(match: Match) -> document.Heading:
    return document.Heading(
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


def _entry(event: Event) -> document.LoggedEvent:
    return document.LoggedEvent(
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


def _written_in(events: QuerySet[Event]) -> list[dict[str, Any]]:
    ways = events.order_by().values("match", "capacity", "author_number", "author_text")
    firsts = Event.objects.filter(pk__in=ways.annotate(first=Min("pk")).values("first"))
    names = {(e.match.slug, e.author_name) for e in firsts.with_authors().select_related("match")}
    return [{"match": slug, "as": name} for slug, name in sorted(names)]


def _changes(changes: QuerySet[tournaments.Change]) -> list[dict[str, Any]]:
    found = [
        {"at": line.at, "tournament": event.slug, "text": line.text}
        for event in tournaments.Tournament.objects.filter(pk__in=changes.values("tournament"))
        for line in trail.lines(event, changes.filter(tournament=event))
    ]
    return sorted(found, key=itemgetter("at"))


HOLDINGS = [
    Holding(Identity, "user", "identity", {"since": "created", "last_visit": "seen"}),
    Holding(Token, "user", "api_token", {"made": "created"}),
    Holding(Membership, "user", "clubs", {"club": "club__name", "role": "role"}),
    Holding(Claim, "user", "claims", {"player": "player__name", "club": "player__club__name"}),
    Holding(Player, "claimed_by", "player_records", RECORD),
    Holding(Player, "persona_of", "name_online", {"name": "name"}),
    Holding(Player, "owner", "players_named", {"name": "name"}),
    Holding(Match, "owner", "matches_started", {"match": "slug", "shared": "shared"}),
    Holding(Umpire, "identity", "umpire_links_opened", {"match": "match__slug", "as": "name"}),
    Holding(Event, "author", "matches_written_in", _written_in),
    Holding(Author, "identity", "club_matches_written_in", {"match": "listing__match__slug"}),
    Holding(Listing, "owner", "matches_listed_as_yours", {"match": "match__slug"}),
    Holding(Import, "by", "imports", {"match": "match__slug", "from": "site", "at": "at"}),
    Holding(tournaments.Change, "user", "changes_at_a_desk", _changes),
    Holding(Upload, "user", "sol_uploads", {"club": "club__name", "at": "created"}),
    Holding(ClubUpload, "user", "club_uploads", {"club": "club__name", "at": "created"}),
    Holding(Signup, "sender", "entry_forms_sent", {"club": "club__name", "at": "created"}),
]


def archive(identity: Identity, site: str) -> IO[bytes]:
    """A ZIP of `data.json` and a file for each match. Closing it removes it."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        listed = []
        for match in matches_of(identity).iterator():
            try:
                content = document.write(export(match, site))
            except RefusedError as refusal:
                listed.append({"match": match.slug, "withheld": refusal.message})
            else:
                name = f"matches/{file_name(match)}"
                zipped.writestr(name, content)
                listed.append({"match": match.slug, "file": name})
        head = {"format": "carrom-personal-data", "version": 1, "site": site, "at": timezone.now()}
        data = msgspec.json.encode(head | facts(identity) | {"matches": listed})
        zipped.writestr("data.json", msgspec.json.format(data))
    file.seek(0)
    return file


def matches_of(identity: Identity) -> QuerySet[Match]:
    """Those that they started, imported, played in or wrote in."""
    return Match.objects.filter(
        Q(owner=identity)
        | Q(pk__in=Import.objects.filter(by=identity).values("match"))
        | Q(pk__in=Participant.objects.filter(player__claimed_by=identity).values("match"))
        | Q(pk__in=Event.objects.filter(author=identity).values("match"))
    ).order_by("pk")


def facts(identity: Identity) -> dict[str, Any]:
    user = identity.user
    found: dict[str, Any] = {"account": _account(user) if user else None}
    for holding in (*HOLDINGS, *simulator().holdings):
        of_user = holding.model._meta.get_field(holding.field).related_model is User
        if person := user if of_user else identity:
            rows = holding.model._default_manager.filter(**{holding.field: person})
            columns = holding.columns
            found[holding.name] = columns(rows) if callable(columns) else _table(rows, columns)
    found["private_details"] = _table(
        PrivateDetails.objects.filter(player__claimed_by=identity),
        {"club": "player__club__name", "name": "player__name"} | PARTICULARS,
    )
    asked = Application.objects.filter(applicant__in=retention.applicants_of(identity))
    found["applications"] = _table(asked, APPLICATION)
    found["ratings"] = _table(
        ratings.Change.objects.filter(player__claimed_by=identity),
        {"at": "at", "pool": "pool", "match": "match__slug", "rating": "value"},
    )
    entries = tournaments.Entry.objects.filter(
        Q(**{f"{seat}__claimed_by": identity for seat in SEATS}, _connector=Q.OR)
    )
    events = tournaments.Tournament.objects.filter(pk__in=entries.values(event=EVENT))
    found["tournaments"] = _table(events, {"date": "date", "name": "name", "id": "slug"})
    found["results"] = _results(entries)
    if user:
        found["changes_at_a_desk"][:0] = _changes(signed_with(user.username))
    return found


def signed_with(username: str) -> QuerySet[tournaments.Change]:
    """As the first release wrote them. In a club from a file, the name is another site's."""
    return tournaments.Change.objects.filter(old_by=username, tournament__club__provenance=None)


def _results(entries: QuerySet[tournaments.Entry]) -> list[dict[str, Any]]:
    """As the desk has them, whether they were typed, imported or taken from a card."""
    own = set(entries.values_list("pk", flat=True))
    fixtures = tournaments.Fixture.objects.filter(
        Q(a__in=entries) | Q(b__in=entries),
        tournament__in=entries.values(event=EVENT),
        a__team=None,
        b__team=None,
        round__draw__status=tournaments.Draw.Status.PUBLISHED,
        set_aside=False,
    ).exclude(outcome=Outcome.UNPLAYED)
    players = [f"{side}__{seat}" for side in "ab" for seat in SEATS]
    whole = fixtures.select_related("tournament", "round__draw__stage", "match", *players)
    return [
        {
            "date": fixture.tournament.date,
            "tournament": fixture.tournament.slug,
            "event": fixture.tournament.name,
            "round": str(fixture.round),
            "sides": [entry.names if entry else [] for entry in (fixture.a, fixture.b)],
            "side": 0 if fixture.a_id in own else 1,
            "outcome": fixture.outcome,
            "games": fixture.games,
            "winner": fixture.winner,
            "match": fixture.match and fixture.match.slug,
        }
        for fixture in whole.order_by("tournament__date", "tournament", "round", "pk")
    ]


def _account(user: User) -> dict[str, Any]:
    return {
        "username": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_login": user.last_login,
    }


def _table(rows: QuerySet[Any], columns: dict[str, str]) -> list[dict[str, Any]]:
    values = rows.values_list(*columns.values()).order_by(*columns.values()).distinct()
    return [dict(zip(columns, row, strict=True)) for row in values]


def match_file(request: HttpRequest, match: Match) -> HttpResponse:
    """Raises `RefusedError` if it may not be had yet."""
    limit_export(request)
    content = document.write(export(match, site_of(request)))
    disposition = content_disposition_header(True, file_name(match))
    headers = PRIVATE | {"Content-Disposition": disposition}
    return HttpResponse(content, content_type="application/json", headers=headers)


def own_data(request: HttpRequest, identity: Identity) -> FileResponse:
    limit_archive(identity)
    return FileResponse(
        archive(identity, site_of(request)),
        as_attachment=True,
        filename=f"carrom-data-{timezone.localdate()}.zip",
        content_type="application/zip",
        headers=PRIVATE,
    )


def site_of(request: HttpRequest) -> str:
    return addresses.public_url(request, "/").rstrip("/")


def limit_export(request: HttpRequest) -> None:
    limits.per_visitor("600/10 minutes", "match exports", request)


def limit_archive(identity: Identity) -> None:
    limits.check("10/hour", "archives", str(identity.pk))
