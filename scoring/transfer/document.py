"""A match's file: its shape, and the way from bytes to it and back. docs/data.md describes it."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from itertools import chain
from typing import Annotated, Any, Final, Literal, TypeVar
from unicodedata import normalize
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Meta
from msgspec.structs import asdict, replace
from rest_framework import serializers

from scoring.draws import Outcome
from scoring.laws import Call, Options, RefusedError
from scoring.laws.match.editions import EDITION
from scoring.matches.log import MOST_EVENTS
from scoring.matches.models import LABEL_LENGTH, TITLE_LENGTH, Kind, Recording, Status
from scoring.matches.results import DeskResult
from scoring.matches.serializers import LARGEST
from scoring.players.models import NAME_LENGTH
from scoring.web.serializers import messages
from scoring.web.text import plain_text

FORMAT: Final = "carrom-match"
VERSION: Final = 2
MEGABYTE = 2**20
#: A long match has under one megabyte, and the longest that the arena allows about eleven.
MOST_BYTES = 12 * MEGABYTE
#: Parsed, `{},` takes 25 times its size. So the marks that each value comes with are counted first.
#: A match that fills the file has about three quarters of each.
MOST_MARKS = {b"[{": 450_000, b",": 1_000_000, b":": 1_000_000}
#: A strike has about 200.
MOST_IN_AN_ENTRY = 5000
LONGEST_TEXT = 4000
DEEPEST = 12

T = TypeVar("T")
Side = Annotated[int, Meta(ge=0, le=1)]
Place = Annotated[int, Meta(ge=1, le=MOST_EVENTS)]
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
OptionalName = Annotated[str, Meta(max_length=NAME_LENGTH)]
Label = Annotated[str, Meta(max_length=LABEL_LENGTH)]
Time = Annotated[datetime, Meta(tz=True)]


class FilePart(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Source(FilePart):
    #: Empty if the installation knew no address of its own.
    site: Annotated[str, Meta(max_length=200)]
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]{1,16}$", max_length=16)]


class Heading(FilePart):
    kind: Kind
    title: Annotated[str, Meta(max_length=TITLE_LENGTH)]
    number: Label
    round: Label
    umpire: OptionalName
    #: In the order of play.
    seats: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=4)]
    first_break: Side
    toss_winner: Side | None
    rules: str
    options: Options
    recording: Recording
    time_zone: Annotated[str, Meta(max_length=64)]
    created_at: Time


class FileResult(FilePart, omit_defaults=True):
    status: Status
    winner: Side | None
    games: list[list[int]]
    #: How it ended, if a desk has overruled the card. `winner` and `games` are then the desk's.
    overruled: Outcome | None = None

    @property
    def at_the_desk(self) -> DeskResult | None:
        return DeskResult(self.overruled, self.winner, self.games) if self.overruled else None


class LoggedEvent(FilePart, omit_defaults=True):
    seq: int
    id: UUID
    at: Time
    author: OptionalName
    type: str
    game: Place | None
    board: Place | None
    undone_by: int | None
    data: dict[str, Any]
    ruling: Call
    edition: Annotated[int, Meta(ge=1, le=EDITION)] = 1
    #: The ruling as a `Verdict`, unless the first release gave it. It outranks the words.
    facts: dict[str, Any] | None = None


class Document(FilePart):
    format: Literal["carrom-match"]
    version: Literal[1, 2]
    source: Source
    match: Heading
    result: FileResult
    #: Null for a match on a real board.
    simulation: dict[str, Any] | None
    log: Annotated[list[LoggedEvent], Meta(max_length=MOST_EVENTS)]

    @property
    def digest(self) -> str:
        """One for a match, wherever it was downloaded and however a tool has spelt its values."""
        created_at = self.match.created_at.astimezone(UTC)
        heading = msgspec.to_builtins(replace(self.match, created_at=created_at))
        if self.match.options.queen_needs_cover:  # Digests of version 1 are stored without it.
            del heading["options"]["queen_needs_cover"]
        log = [replace(entry, at=entry.at.astimezone(UTC)) for entry in self.log]
        text = normalize("NFC", _compact([heading, self.result, self.simulation, log]).decode())
        # JavaScript writes 90.0 as 90, and PostgreSQL -0.0 as 0.0.
        values = json.loads(text, parse_int=float, parse_float=lambda number: float(number) + 0.0)
        return sha256(_compact(values)).hexdigest()


class BadFileError(RefusedError):
    def __init__(self, message: str) -> None:
        super().__init__("file", message)


def write(document: Document) -> bytes:
    """One entry to a line, so that two files can be compared by eye."""
    parts = asdict(document)
    log = b",\n".join(b"    " + _compact(entry) for entry in parts.pop("log"))
    head = b"".join(b'  "%s": %s,\n' % (key.encode(), _compact(parts[key])) for key in parts)
    return b'{\n%s  "log": [\n%s\n  ]\n}\n' % (head, log)


def _compact(value: object) -> bytes:
    return msgspec.json.encode(value, order="deterministic")  # PostgreSQL reorders keys


def read(content: bytes) -> Document:
    """Check the shape only. Raises `BadFileError`."""
    if len(content) > MOST_BYTES:
        message = _("The file is too large. The limit is {size} MB.")
        raise BadFileError(message.format(size=MOST_BYTES // MEGABYTE))
    if content.startswith(b"PK"):
        raise BadFileError(_("This is a ZIP archive. Unpack it, and choose one match’s file."))
    if any(sum(map(content.count, marks)) > most for marks, most in MOST_MARKS.items()):
        raise _too_many_values()
    try:
        found = json.loads(content)
    except (ValueError, RecursionError) as error:
        message = _("This is not a match’s JSON file, or it is cut short: {cause}")
        raise BadFileError(message.format(cause=error)) from error
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise BadFileError(_("This is JSON, but not a match that Carrom has exported."))
    if isinstance(version := found.get("version"), int) and version > VERSION:
        message = _("The file is version {found}, and this release reads up to {known}. Upgrade.")
        raise BadFileError(message.format(found=version, known=VERSION))
    with blaming(_("The file is damaged")):
        _check_values(found)
        return msgspec.convert(found, Document)


def _too_many_values() -> BadFileError:
    return BadFileError(_("The file holds more values than any match has."))


def _check_values(node: Any, depth: int = 0) -> int:
    """Whatever its place, each value must be fit for a database and for a page. Counts them."""
    count = 1
    if depth > DEEPEST:
        raise BadFileError(_("The JSON is nested too deeply."))
    if isinstance(node, dict | list):
        for inner in chain(node, node.values()) if isinstance(node, dict) else node:
            count += _check_values(inner, depth + 1)
            if count > MOST_IN_AN_ENTRY and depth >= 2:  # above that are the file and its log
                raise _too_many_values()
    elif isinstance(node, str):
        if len(node) > LONGEST_TEXT:
            raise BadFileError(_("A text has over {most} characters.").format(most=LONGEST_TEXT))
        if not node.isprintable():
            plain_text(node)
    elif isinstance(node, float) and not math.isfinite(node):
        raise BadFileError(_("A number is not finite."))
    elif isinstance(node, int) and abs(node) > LARGEST:
        raise BadFileError(_("A number is too large."))
    return count


def exactly(data: Any, kind: type[T]) -> T:
    """Convert data that is stored as it came, and so may hold nothing that `kind` has not."""
    value = msgspec.convert(data, kind)
    _no_strays(data, msgspec.to_builtins(value))
    return value


def _no_strays(given: Any, known: Any) -> None:
    if isinstance(given, dict):
        for key, inner in given.items():
            if key not in known:
                raise BadFileError(_("There is no field {name}.").format(name=ascii(key[:40])))
            _no_strays(inner, known[key])
    elif isinstance(given, list):
        for inner, counterpart in zip(given, known, strict=True):
            _no_strays(inner, counterpart)


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Turn any refusal into one that names this part of the file."""
    try:
        yield
    except RefusedError as error:
        raise BadFileError(f"{part}: {error.message}") from error
    except msgspec.ValidationError as error:
        raise BadFileError(f"{part}: {error}") from error
    except UnicodeEncodeError as error:
        raise BadFileError(f"{part}: {error.reason}") from error
    except ValidationError as error:
        raise BadFileError(f"{part}: {error.messages[0]}") from error
    except serializers.ValidationError as error:
        field, message = messages(error.detail)[0]
        raise BadFileError(f"{part}: {field}: {message}") from error
