"""All that is stored about one person, as an archive to download."""

import tempfile
from operator import itemgetter
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from scoring.draws import Outcome
from scoring.history.models import Author
from scoring.laws import RefusedError
from scoring.matches.models import Event, Match, Participant, Umpire
from scoring.players.models import Claim, Identity, Membership, Player, Token, User
from scoring.ratings import models as ratings
from scoring.sol.models import Upload
from scoring.tournaments import models as tournaments
from scoring.tournaments import trail
from scoring.transfer import document, exporting
from scoring.transfer.hooks import Holding, simulator
from scoring.transfer.models import Import

SEATS = tournaments.Entry.SEATS
RECORD = {
    "name": "name",
    "club": "club__name",
    "plays_for": "plays_for",
    "country": "country",
    "seed": "seed",
    "rating": "rating",
}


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
    Holding(Import, "by", "imports", {"match": "match__slug", "from": "site", "at": "at"}),
    Holding(tournaments.Change, "user", "changes_at_a_desk", _changes),
    Holding(Upload, "user", "sol_uploads", {"club": "club__name", "at": "created"}),
]


def archive(identity: Identity, site: str) -> IO[bytes]:
    """A ZIP of `data.json` and a file for each match. Closing it removes it."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        listed = []
        for match in matches_of(identity).iterator():
            try:
                content = document.write(exporting.export(match, site))
            except RefusedError as refusal:
                listed.append({"match": match.slug, "withheld": refusal.message})
            else:
                name = f"matches/{exporting.file_name(match)}"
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
    found["ratings"] = _table(
        ratings.Change.objects.filter(player__claimed_by=identity),
        {"at": "at", "pool": "pool", "match": "match__slug", "rating": "value"},
    )
    entries = tournaments.Entry.objects.filter(
        Q(**{f"{seat}__claimed_by": identity for seat in SEATS}, _connector=Q.OR)
    )
    found["tournaments"] = _table(
        entries, {"date": "tournament__date", "name": "tournament__name", "id": "tournament__slug"}
    )
    found["results"] = _results(entries)
    if user:
        old = tournaments.Change.objects.filter(old_by=user.username)
        found["changes_at_a_desk"][:0] = _changes(old)
    return found


def _results(entries: QuerySet[tournaments.Entry]) -> list[dict[str, Any]]:
    """As the desk has them, whether they were typed, imported or taken from a card."""
    own = set(entries.values_list("pk", flat=True))
    fixtures = tournaments.Fixture.objects.filter(
        Q(a__in=entries) | Q(b__in=entries),
        tournament__in=entries.values("tournament"),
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
