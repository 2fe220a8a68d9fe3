"""What users may type where other people will read it."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Embeddings, overrides and isolates would reorder the text around them, scores included.
REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain_text(text: str) -> None:
    """A validator that refuses control characters other than tabs and line ends."""
    for character in text:
        is_control = unicodedata.category(character) in {"Cc", "Cs"} and character not in "\t\r\n"
        if is_control or unicodedata.bidirectional(character) in REORDERING:
            message = _("This has a hidden control character ({code}). Type it afresh.")
            raise ValidationError(message.format(code=f"U+{ord(character):04X}"), "control")
