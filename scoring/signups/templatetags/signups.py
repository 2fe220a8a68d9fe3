from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django import template
from django.core.cache import cache
from django.utils import timezone

from scoring.signups.offers import Offering, by_the_halls_clock, notices_of
from scoring.signups.places import Turnout
from scoring.tournaments.models import Meet

register = template.Library()

KEPT_SECONDS = 60


@register.filter
def money(amount: Decimal, offering: Offering) -> str:
    return offering.money(amount)


@register.filter
def in_the_hall(moment: datetime, meet: Meet) -> str:
    return by_the_halls_clock(meet, moment)


@register.filter
def turnout(offering: Offering, event: int) -> Turnout:
    return offering.turnouts[event]


@dataclass(frozen=True)
class NoticeLink:
    meet: Meet
    slug: str
    closes_at: datetime | None
    #: It takes no entries, whatever the time.
    shut: bool

    @property
    def closed(self) -> bool:
        return self.shut or bool(self.closes_at and self.closes_at <= timezone.now())

    @property
    def deadline(self) -> str:
        return by_the_halls_clock(self.meet, self.closes_at)


@register.simple_tag
def published_notice(meet: Meet) -> NoticeLink | None:
    """For a public page, whose many readers must cost no query: it is read once for each change."""

    def read() -> NoticeLink | None:
        if not any(notice.published for notice in notices_of(meet)[:1]):
            return None
        offering = Offering(meet)
        shut = meet.club.closed or not offering.open_events
        return NoticeLink(meet, offering.subject.slug, offering.notice.deadline, shut)

    return cache.get_or_set(f"notice.{meet.slug}.{meet.seq}", read, KEPT_SECONDS)
