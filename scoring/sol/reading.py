"""From a file to an `Export`. Whatever could stop an import is found here, before any is stored."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scoring.matches.models import TITLE_LENGTH
from scoring.players.models import NAME_LENGTH
from scoring.players.records import clean_name
from scoring.sol.files import SolError, documents_of
from scoring.sol.records import MOST_TOURNAMENTS, Export, Head, Match, Person, Player, Tourney
from scoring.web.text import plain_text

YEARS = range(1900, 2200)
MOST_PRIZE = 10**9

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


def read(filename: str, data: bytes) -> Export:
    """Raises `SolError`."""
    documents = documents_of(filename, data)
    if not documents:
        raise SolError(_("The file is empty."))
    first, *rest = documents
    if not isinstance(first, dict) or "competitors" in first:
        raise SolError(_("This is not an export of SoL, which begins with its lists of players."))
    if len(rest) > MOST_TOURNAMENTS:
        message = _("The file has over {most:,} tournaments. Export fewer at a time.")
        raise SolError(message.format(most=MOST_TOURNAMENTS))
    people = _people(_typed(first, Head))
    tourneys = []
    for number, document in enumerate(rest, start=1):
        with _within(_("Tournament {number}"), number):
            tourneys.append(_tourney(document, people))
    if not (people or tourneys):
        raise SolError(_("The file has no players and no tournaments of SoL’s."))
    for records in (people, tourneys):
        if guid := _repeated(record.guid for record in records):
            raise SolError(_("Two records have the guid {guid}.").format(guid=guid))
    return Export(people, sorted(tourneys, key=attrgetter("date")))


@contextmanager
def _within(place: str, number: int) -> Iterator[None]:
    try:
        yield
    except (SolError, ValidationError) as error:
        cause = error.message if isinstance(error, ValidationError) else error
        raise SolError(f"{place.format(number=number)}: {cause}") from error


def _typed(document: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _at, path = str(error).rpartition(" - at `$.")
        if not cause:
            raise SolError(_("{cause}. Is the file cut short?").format(cause=path)) from error
        path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`"))
        raise SolError(f"{path.replace('.', ', ')}: {cause[:120]}.") from error


def _repeated(values: Iterable[H]) -> H | None:
    return next((value for value, count in Counter(values).items() if count > 1), None)


def _refer(field: str, position: int | None, among: list[Any]) -> None:
    if position is not None and position > len(among):
        message = _("{field} refers to number {position} in a list of {count}.")
        raise SolError(message.format(field=field, position=position, count=len(among)))


def _text(text: str | None, most: int) -> str:
    plain_text(text or "")
    return " ".join((text or "").split())[:most].strip()


def _people(head: Head) -> list[Person]:
    clubs = []
    for number, club in enumerate(head.clubs, start=1):
        with _within(_("Club {number}"), number):
            clubs.append(_text(club.description, NAME_LENGTH))
    people = []
    for number, player in enumerate(head.players, start=1):
        with _within(_("Player {number}"), number):
            people.append(_person(player, clubs))
    return people


def _person(player: Player, clubs: list[str]) -> Person:
    _refer("club", player.club, clubs)
    if not (name := _text(f"{player.firstname} {player.lastname}", NAME_LENGTH)):
        raise SolError(_("There is no name."))
    club = clubs[player.club - 1] if player.club else ""
    return Person(player.guid, clean_name(name), club, _text(player.nationality, NAME_LENGTH))


def _tourney(document: Any, people: list[Person]) -> Tourney:
    tourney = _typed(document, Tourney)
    tourney.description = _text(tourney.description, TITLE_LENGTH) or str(tourney.date)
    tourney.location = _text(tourney.location, TITLE_LENGTH)
    if tourney.date.year not in YEARS:
        raise SolError(_("{date} cannot be its date.").format(date=tourney.date))
    for number, competitor in enumerate(tourney.competitors, start=1):
        with _within(_("competitor {number}"), number):
            _refer("players", max(competitor.players), people)
            prize = competitor.prize
            if prize is not None and not (prize.is_finite() and -MOST_PRIZE < prize < MOST_PRIZE):
                raise SolError(_("The prize is out of range."))
    if twice := _repeated(n for competitor in tourney.competitors for n in competitor.players):
        raise SolError(_("{name} is entered twice.").format(name=people[twice - 1].name))
    _check_matches(tourney)
    tourney.matches.sort(key=attrgetter("turn", "board"))
    return tourney


def _check_matches(tourney: Tourney) -> None:
    place, seen = _("match {number}"), set[tuple[int, int]]()
    for number, match in enumerate(tourney.matches, start=1):
        with _within(place, number):
            _check_match(match, tourney, seen)


def _check_match(match: Match, tourney: Tourney, seen: set[tuple[int, int]]) -> None:
    if match.final and match.competitor2 is None:
        raise SolError(_("A final cannot be a bye."))
    for field, side in (("competitor1", match.competitor1), ("competitor2", match.competitor2)):
        _refer(field, side, tourney.competitors)
        if (match.turn, side) in seen:
            message = _("Competitor {side} plays twice in round {round}.")
            raise SolError(message.format(side=side, round=match.turn))
        if side:
            seen.add((match.turn, side))
