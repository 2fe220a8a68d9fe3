"""From a file's bytes to its documents, as plain lists and mappings, within fixed limits."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import Any

import msgspec
import yaml
from django.utils.translation import gettext as _

MB = 2**20
MAX_BYTES = 32 * MB
MAX_UNPACKED_BYTES = 20 * MB
#: 200 tournaments of 48 players have about 600,000.
MAX_VALUES = 2_000_000
#: A board, in its list, in a match, in its list, in a tournament, is at 5.
MAX_DEPTH = 10
MAX_ALIASED_LENGTH = 100
CONTENT, NATIVE = "everything.sol", "everything.sqlite3"
MARKS = (",", "[", "{", "- ", "-\t", "\n", "\r", "\x85", "\u2028", "\u2029")
NULLS = {"", "~", "null"}


class SolError(Exception):
    """The file cannot be imported. The message says why."""


def documents_of(filename: str, data: bytes) -> list[Any]:
    """What is in the file outranks its name, since browsers unpack downloads unasked."""
    if filename.lower().endswith(".box"):
        raise SolError(_("A .box file is encrypted. Export from SoL as .sol, .sol.gz or .zip."))
    if len(data) > MAX_BYTES:
        raise SolError(too_large(MAX_BYTES))
    if data.startswith(b"PK"):
        data = _unzipped(data)
    elif data.startswith(b"\x1f\x8b"):
        data = _gunzipped(data)
    _check_unpacked(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = _("Line {line} is not UTF-8. Use the file just as SoL exported it.")
        raise SolError(message.format(line=line)) from error
    if (nul := text.find("\0")) >= 0:
        message = _("Line {line} has a NUL character. Use the file just as SoL exported it.")
        raise SolError(message.format(line=text.count("\n", 0, nul) + 1))
    # In either form a value comes with one of the marks, which cost next to nothing to count.
    if sum(map(text.count, MARKS)) > MAX_VALUES:
        message = _("The file holds over {most:,} values. Export fewer tournaments at a time.")
        raise SolError(message.format(most=MAX_VALUES))
    return _json(text) if text.lstrip().startswith("[") else _yaml(text)


def too_large(most: int) -> str:
    return _("The file is too large. The limit is {size} MB.").format(size=most // MB)


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        message = _("The file holds over {size} MB of text. Export fewer tournaments at a time.")
        raise SolError(message.format(size=MAX_UNPACKED_BYTES // MB))


def _damaged(cause: object) -> SolError:
    message = _("The archive is damaged or cut short ({cause}). Download it from SoL again.")
    return SolError(message.format(cause=str(cause)[:100]))


def _too_deep() -> SolError:
    return SolError(_("The file is nested too deeply to be an export of SoL."))


def _gunzipped(data: bytes) -> bytes:
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        unpacked = stream.decompress(data, MAX_UNPACKED_BYTES + 1)
    except zlib.error as error:
        raise _damaged(error) from error
    _check_unpacked(len(unpacked))
    if not stream.eof or stream.unused_data.strip(b"\0"):
        raise _damaged(_("it does not end where it should"))
    return unpacked


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {PurePosixPath(part.filename).name: part for part in archive.infolist()}
            with archive.open(_content(parts)) as content:
                return content.read(MAX_UNPACKED_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise _damaged(error) from error


def _content(parts: dict[str, zipfile.ZipInfo]) -> zipfile.ZipInfo:
    if NATIVE in parts:
        message = _("This is a native backup, with {native}. Ask SoL for one with {content}.")
    elif CONTENT not in parts:
        message = _("This zip has no {content}, so it is not a backup of SoL.")
    elif parts[CONTENT].flag_bits & 1:
        message = _("This zip has a password. Unpack it, and import {content}.")
    elif parts[CONTENT].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # With the other methods, zipfile cannot stop at a size.
        message = _("This zip is packed in an unusual way. Unpack it, and import {content}.")
    else:
        return parts[CONTENT]
    raise SolError(message.format(native=NATIVE, content=CONTENT))


def _json(text: str) -> list[Any]:
    try:
        return msgspec.json.decode(text, type=list)
    except RecursionError as error:
        raise _too_deep() from error
    except msgspec.DecodeError as error:
        raise SolError(_("The JSON is broken: {cause}.").format(cause=error)) from error


def _yaml(text: str) -> list[Any]:
    builder = Builder()
    try:
        for event in yaml.parse(text, Loader=yaml.CBaseLoader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        message = _("The YAML is broken at line {line}: {cause}.")
        raise SolError(message.format(line=line, cause=error.problem)) from error
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        message = _("Line {line} has a hidden control character.")
        raise SolError(message.format(line=line)) from error
    return [document for document in builder.open[0] if document is not None]


class Builder:
    """Builds documents from YAML's events, which PyYAML's own loaders do without any limit.

    Scalars stay text. SoL writes YAML 1.2, and PyYAML would read a player called No as false.
    """

    def __init__(self) -> None:
        #: The documents, then each collection being read. In a mapping, keys and values alternate.
        self.open: list[list[Any]] = [[]]
        self.anchored: dict[str | None, str | None] = {}

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            scalar = None if event.value in NULLS and not event.style else event.value
            if event.anchor and len(event.value) <= MAX_ALIASED_LENGTH:
                self.anchored[event.anchor] = scalar
            self.add(scalar)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) > MAX_DEPTH:
                raise _too_deep()
            self.open.append([])
        elif isinstance(event, yaml.MappingEndEvent):
            self.add(self.mapping(self.open.pop(), event))
        elif isinstance(event, yaml.SequenceEndEvent):
            self.add(self.open.pop())
        elif isinstance(event, yaml.AliasEvent):
            # SoL's library may write a date once, and refer back to it.
            if event.anchor not in self.anchored:
                message = _("Line {line} has a YAML alias, which could expand without end.")
                raise SolError(message.format(line=_line(event)))
            self.add(self.anchored[event.anchor])

    def add(self, value: object) -> None:
        self.open[-1].append(value)

    def mapping(self, items: list[Any], end: yaml.Event) -> dict[str, Any]:
        pairs = zip(items[::2], items[1::2], strict=True)
        mapping = {key: value for key, value in pairs if isinstance(key, str)}
        if 2 * len(mapping) != len(items):
            message = _("The record that ends at line {line} repeats a field, or has one unnamed.")
            raise SolError(message.format(line=_line(end)))
        # A field that is not known is passed over, so this one would be lost without a word.
        if not "".join(mapping).isprintable():
            field = next(key for key in mapping if not key.isprintable())
            message = _(
                "The record that ends at line {line} has a non-breaking space or another hidden "
                "character in {field}. Use the file just as SoL exported it."
            )
            raise SolError(message.format(line=_line(end), field=ascii(field[:40])))
        return mapping


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
