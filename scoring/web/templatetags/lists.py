from collections.abc import Iterable

from django import template

from scoring.laws import words

register = template.Library()


@register.filter
def listed(items: Iterable[object]) -> str:
    """As "a, b and c" is written in the reader's language."""
    return words.listed([str(item) for item in items])
