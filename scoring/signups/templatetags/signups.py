from decimal import Decimal

from django import template

from scoring.signups.offering import Offering, notices_of
from scoring.signups.places import Turnout
from scoring.tournaments.models import Meet

register = template.Library()


@register.filter
def money(amount: Decimal, offering: Offering) -> str:
    return offering.money(amount)


@register.filter
def turnout(offering: Offering, event: int) -> Turnout:
    return offering.turnouts[event]


@register.simple_tag
def published_notice(meet: Meet) -> Offering | None:
    """For a public page to link to. It costs one query where there is none."""
    return Offering(meet) if any(notice.published for notice in notices_of(meet)[:1]) else None
