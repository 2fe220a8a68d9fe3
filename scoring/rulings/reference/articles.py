from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Article:
    #: The Laws that it sums up, with spaces between. Each becomes the anchor `#law-NUMBER`.
    numbers: str
    title: StrOrPromise
    text: StrOrPromise
    #: What this project takes the Laws to mean where they are silent.
    reading: StrOrPromise = ""

    @property
    def laws(self) -> list[str]:
        return self.numbers.split()


@dataclass(frozen=True, slots=True)
class Chapter:
    slug: str
    title: StrOrPromise
    entries: tuple[Article, ...]
