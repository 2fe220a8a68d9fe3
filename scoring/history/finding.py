"""Which listings a filter finds.

A search walks one index in the list's order, tests each listing on the way, and stops when the page
is full. The index is chosen here, since SQLite has no statistics to choose by. Nothing is counted,
so a page costs the same however many matches there are.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from scoring.history import keys
from scoring.history.filters import Filter
from scoring.history.models import Alias, Author, Listing, Mention, Part, Word
from scoring.matches.models import PUBLIC_KINDS, Kind, Umpire
from scoring.players.models import Identity, Player

#: Counting stops here: beyond it, one word is as poor a start for a search as another.
COMMON = 500
MOST_NAMESAKES = 200
LATEST_PRIVATE = 3


@dataclass(frozen=True, slots=True)
class Page:
    #: Of listings, the newest first.
    ids: list[int]
    #: What to ask for as `after` and as `before`, if there is more that way.
    newer: int | None
    older: int | None


def page(asked: Filter, size: int) -> Page:
    rows, key = _found(asked)
    if asked.after is not None:
        ids = _first(rows.filter(**{f"{key}__gt": asked.after}), key, size + 1)
        if len(ids) > size:
            return Page(ids[:size][::-1], ids[size - 1], ids[0])
    # Turning back to the top gives a whole first page, however many matches have come since.
    before = asked.before if asked.after is None else None
    if before is not None:
        rows = rows.filter(**{f"{key}__lt": before})
    ids = _first(rows, f"-{key}", size + 1)
    newer = None if before is None else max(before - 1, 0)
    return Page(ids[:size], newer, ids[size - 1] if len(ids) > size else None)


def latest_private(visitor: Identity | None) -> list[int]:
    """Their own games that the list of all matches leaves out."""
    if visitor is None:
        return []
    private = visitor.matches.filter(shared=False).exclude(kind__in=PUBLIC_KINDS)
    return _first(Listing.objects.filter(match__in=private), "-id", LATEST_PRIVATE)


def _first(rows: QuerySet[Any], order: str, count: int) -> list[int]:
    return list(rows.order_by(order).values_list(order.removeprefix("-"), flat=True)[:count])


def _found(asked: Filter) -> tuple[QuerySet[Any], str]:
    """A row for each listing, and the field that holds its id."""
    if (asked.mine and not asked.visitor) or (asked.q and not asked.words):
        return Listing.objects.none(), "id"
    rows = _narrowest(asked)
    key = "id" if rows.model is Listing else "listing_id"
    if asked.since:
        rows = rows.filter(**{f"{key}__gte": keys.first_on(asked.since)})
    if asked.until:
        rows = rows.filter(**{f"{key}__lte": keys.last_on(asked.until)})
    passing = _passing(asked).filter(pk=OuterRef(key))
    if (took_part := _parts_asked_for(asked)) is not None and rows.model is not Part:
        passing = passing.filter(Exists(took_part.filter(listing=OuterRef("pk"))))
    return rows.filter(Exists(passing)), key


def _narrowest(asked: Filter) -> QuerySet[Any]:
    if asked.mine and asked.visitor:
        return _own(asked.visitor)
    if asked.tournament:
        return Listing.objects.filter(tournament=asked.tournament)
    if (took_part := _parts_asked_for(asked)) is not None:
        return took_part
    if mentions := _mentions(asked.words):
        if len(mentions) > 1:
            mentions.sort(key=lambda rows: rows[:COMMON].count())
        return mentions[0].distinct()
    listings = Listing.objects.filter(Q(club=asked.club) if asked.club else Q(public=True))
    return listings.filter(kind=asked.kind) if asked.kind else listings


def _passing(asked: Filter) -> QuerySet[Listing]:
    """Those that the visitor may see, and that have the words, kind, club and tournament."""
    may_see = Q(kind__in=PUBLIC_KINDS) | Q(match__shared=True)
    if asked.mine:
        may_see |= Q(match__owner=asked.visitor)
    tests = [may_see, Q(kind=asked.kind) if asked.kind else ~Q(kind=Kind.ARENA)]
    tests += [Q(text__contains=word) for word in asked.words]
    if asked.club:
        tests.append(Q(club=asked.club))
    if asked.tournament:
        tests.append(Q(tournament=asked.tournament))
    return Listing.objects.filter(*tests)


def _parts_asked_for(asked: Filter) -> QuerySet[Part] | None:
    if asked.player:
        return parts(asked.player, asked.opponent)
    return parts(asked.opponent) if asked.opponent else None


def parts(player: Player, opponent: Player | None = None) -> QuerySet[Part]:
    """The player's parts; with an `opponent`, only those against them, in singles or doubles."""
    if opponent is None:
        return Part.objects.filter(player=player)
    # With the player on both sides of the "or", each side can use its own index.
    first = Q(player=player, opponent=opponent.pk)
    return Part.objects.filter(first | Q(player=player, second_opponent=opponent.pk))


def _mentions(sought: list[str]) -> list[QuerySet[Mention]]:
    """For each piece of a word, unless it is in so many words that any match is likely to do."""
    words = Word.objects.values_list("text", flat=True)
    fitting = (list(words.filter(text__contains=piece)[:COMMON]) for piece in sought)
    return [Mention.objects.filter(word__in=whole) for whole in fitting if len(whole) < COMMON]


def _own(visitor: Identity) -> QuerySet[Listing]:
    """What they started, umpired, played in or imported."""
    records = Player.objects.filter(claimed_by=visitor)
    ids = Part.objects.filter(player__in=records).values("listing")
    admitted = Umpire.objects.filter(identity=visitor).values("match")
    more = (
        Author.objects.filter(identity=visitor).values("listing"),
        Listing.objects.filter(match__owner=visitor).values("pk"),
        Listing.objects.filter(match__in=admitted).values("pk"),
        Listing.objects.filter(match__imported__by=visitor).values("pk"),
    )
    return Listing.objects.filter(pk__in=ids.union(*more, all=True))


def players(asked: Filter, count: int) -> QuerySet[Player]:
    """Those whom the words find, by their `latest` listing. With a `player`, only opponents."""
    aliases = Alias.objects.filter(*(Q(text__contains=word) for word in asked.words))
    if asked.player:
        met = parts(asked.player)
        aliases = aliases.filter(
            Q(player__in=met.values("opponent")) | Q(player__in=met.values("second_opponent"))
        )
    latest = Part.objects.filter(player=OuterRef("pk")).order_by("-listing_id").values("listing")
    named = Player.objects.filter(pk__in=aliases.order_by("-pk").values("player")[:MOST_NAMESAKES])
    dated = named.annotate(latest=Subquery(latest[:1])).filter(latest__isnull=False)
    return dated.select_related("club").order_by("-latest", "pk")[:count]
