from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError


class JSONParser(parsers.JSONParser):
    """Unlike the standard parser, refuses half a surrogate pair, which no database can store."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            return msgspec.json.decode(stream.read())
        except RecursionError as error:
            raise ParseError(_("The JSON is nested too deeply.")) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            message = _("The body is not valid JSON: {cause}").format(cause=error)
            raise ParseError(message) from error
