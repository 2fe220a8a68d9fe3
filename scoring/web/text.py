"""What users may type where other people will read it."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

#: Controls, lone surrogates, and the embeddings, overrides and isolates that would reorder the text
#: around them, scores included.
HIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def plain_text(text: str) -> None:
    """A validator that refuses control characters other than tabs and line ends."""
    if found := HIDDEN.search(text):
        message = _("This has a hidden control character ({code}). Type it afresh.")
        raise ValidationError(message.format(code=f"U+{ord(found[0]):04X}"), "control")
