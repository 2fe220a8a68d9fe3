"""The cells of a list that hold a birth date, a sex, a phone or a registration number."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.lists.columns import Column
from scoring.players.models import Sex
from scoring.players.name_search import words
from scoring.players.private import Particulars

SEXES = {
    **dict.fromkeys(["f", "w", "female", "woman", "women", "girl", "girls", "lady"], Sex.FEMALE),
    **dict.fromkeys(["ladies", "weiblich", "femme", "महिला"], Sex.FEMALE),
    **dict.fromkeys(["m", "male", "man", "men", "boy", "boys", "gent", "gents"], Sex.MALE),
    **dict.fromkeys(["mannlich", "homme", "पुरुष"], Sex.MALE),
}
MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
]
#: A spreadsheet may add midnight to a date.
TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d[\d:.]*\s?(?:[ap]m|z|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
#: A phone or registration number that has been through a column of decimals.
AS_A_NUMBER = re.compile(r"^(\d+)\.0$")
ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    NEITHER = "neither"


def readings(text: str) -> list[date]:
    """Each date that it could be, with the day first before the month first."""
    plain = TIME_OF_DAY.sub("", unicodedata.normalize("NFKC", text[:60])).casefold()
    parts = re.findall(r"\d+|[^\W\d_]+", ORDINAL.sub("", plain))
    numbers = [part for part in parts if part.isdecimal()]
    months = [
        number
        for part in parts
        for number, month in enumerate(MONTHS, 1)
        if len(part) >= 3 and month.startswith(part)
    ]
    years = [int(part) for part in numbers if len(part) == 4]
    rest = [int(part) for part in numbers if len(part) <= 2]
    if len(parts) != 3 or len(years) != 1 or len(rest + months) != 2 or not rest:
        return []
    if months:
        orders = [(months[0], rest[0])]
    elif len(parts[0]) == 4:
        orders = [(rest[0], rest[1])]
    else:
        orders = [(rest[1], rest[0]), (rest[0], rest[1])]
    dates = []
    for month, day in dict.fromkeys(orders):
        with suppress(ValueError):
            dates.append(date(years[0], month, day))
    return dates


def read_cell(column: Column, text: str, order: str) -> Particulars:
    """A date that reads both ways is left blank until an `order` is given.

    Raises `RefusedError`. The message may go to a log, so it does not repeat the cell.
    """
    value: Any = AS_A_NUMBER.sub(r"\1", text.lstrip("'"))
    if column == Column.SEX:
        if not (value := SEXES.get(" ".join(words(text)))):
            raise RefusedError("sex", _("Write F or M."))
    elif column == Column.BORN:
        if not (dates := readings(text)):
            message = _("Write a day, a month and a year of four digits: 25 Apr 2010.")
            raise RefusedError("born", message)
        chosen: dict[str, date] = {DateOrder.DAY_FIRST: dates[0], DateOrder.MONTH_FIRST: dates[-1]}
        value = dates[0] if len(dates) == 1 else chosen.get(order)
    return Particulars(**{column.value: value}).cleaned()
