"""Parts of a page that seldom change, though the page is drawn again and again."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from scoring.web import precedence

register = template.Library()

#: A championship's rows, tiles, days and scoreboards in three languages, at about a kilobyte each.
MOST_KEPT = 2**14


@register.simple_tag
def fragment(name: str, /, **values: Hashable) -> str:
    """Like `include … only`, but drawn once for equal values in a language.

    They have to be plain ones. A model is equal to itself whatever has changed in it.
    """
    precedence.give_way()  # Long pages are made of these.
    if settings.DEBUG:  # when templates change under a running site
        return render_to_string(name, values)
    return _drawn(name, get_language(), **values)


@lru_cache(maxsize=MOST_KEPT)
def _drawn(name: str, _language: str | None, /, **values: Hashable) -> str:
    return render_to_string(name, values)
