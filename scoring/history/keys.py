"""A listing's id: its local day, then the minute, then its source's id, in one number.

So the list is in the order of its ids, a range of dates is a range of ids, and one id marks a page.
"""

from datetime import UTC, date, datetime, time, timedelta

SOURCES = 2**29
#: Somewhere on earth, a date lasts from 14 hours before its midnight in UTC to 36 hours after.
EARLIEST, MINUTES = timedelta(hours=14), 2**12


def key(local: datetime, source: int, is_fixture: bool) -> int:
    since = local - datetime.combine(local.date(), time.min, UTC) + EARLIEST
    minute = max(since // timedelta(minutes=1), 0)
    return first_on(local.date()) + minute * SOURCES + (2 * source + is_fixture) % SOURCES


def first_on(day: date) -> int:
    return day.toordinal() * MINUTES * SOURCES


def last_on(day: date) -> int:
    return first_on(day) + MINUTES * SOURCES - 1


def day_of(key: int) -> date:
    return date.fromordinal(key // (MINUTES * SOURCES))
