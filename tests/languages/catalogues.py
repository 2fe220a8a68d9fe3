"""What each language has to cover, and what a translation has to keep."""

import re
from collections import Counter
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LOCALE = Path(__file__).parents[2] / "carrom_site" / "locale"
WHOLE_SITE, HALL = ("de", "hi"), ("fr", "it", "mr", "si", "ta")

#: The sources of all that an umpire, a player or a spectator meets in a hall.
IN_THE_HALL = """
    carrom_site/library_messages.py
    scoring/laws/* scoring/live/* scoring/matches/* scoring/rulings/* scoring/web/*
    scoring/history/* scoring/ratings/* scoring/players/accounts/personas.py
    scoring/players/eligibility.py scoring/players/models.py scoring/players/private.py
    scoring/players/records.py scoring/players/forms.py scoring/players/lists/*
    templates/players/lists/_dates.html templates/players/lists/_form.html
    templates/players/lists/_problems.html
    scoring/series/grid.py scoring/series/wording.py scoring/series/views/public.py
    scoring/sharing/overlays.py scoring/sharing/pictures/* scoring/sharing/press.py
    scoring/sharing/scorelines.py scoring/sharing/templatetags/* scoring/sharing/views/results.py
    scoring/signups/amendments.py scoring/signups/forms.py scoring/signups/models.py
    scoring/signups/offers.py scoring/signups/submissions.py scoring/signups/validation.py
    scoring/signups/views/links.py scoring/signups/views/public.py
    scoring/tournaments/catalogue.py scoring/tournaments/desk/own_matches.py
    scoring/tournaments/hall/* scoring/tournaments/league/reports.py scoring/tournaments/models/*
    scoring/tournaments/pages/* scoring/tournaments/plans.py scoring/tournaments/stages/lineups.py
    scoring/tournaments/templatetags/*
    templates/[0-9_]*.html templates/base.html templates/languages.html
    templates/doors/* templates/history/*
    templates/matches/* templates/ratings/* templates/rulings/*
    templates/players/_name.html templates/players/_pager.html templates/players/_search.html
    templates/series/_grid.html templates/series/_of_* templates/series/_page.html
    templates/series/_rules.html templates/series/index.html templates/series/print.html
    templates/series/series.html templates/series/side.html
    templates/sharing/_* templates/sharing/overlay.html templates/sharing/results.html
    templates/signups/_[bfhiln]* templates/signups/_payment.html templates/signups/_s[etu]*
    templates/signups/_terms.html templates/signups/applicant.html templates/signups/change.html
    templates/signups/club_list.html templates/signups/door.html templates/signups/notice.html
    templates/signups/signup.html templates/signups/_sheet.html
    templates/tournaments/_* templates/tournaments/member.html templates/tournaments/pages/*
    templates/tournaments/print/* templates/tournaments/hall/_[drstw]*
    templates/tournaments/hall/_paused.html templates/tournaments/hall/table.html
    templates/tournaments/league/_own_score.html templates/tournaments/league/_whose.html
    templates/tournaments/league/own_matches.html templates/tournaments/meets/_[bfhp]*
    templates/tournaments/meets/_da* templates/tournaments/meets/day.html
    templates/tournaments/meets/people.html
    templates/tournaments/meets/meet.html templates/tournaments/teams/_lineup.html
    templates/tournaments/teams/captain.html templates/tournaments/desk/_endings.html
    scoring/sharing/models.py templates/transfer/_origin.html templates/coach/match.html
    templates/games/home.html templates/coach/_to_the_table.html
    simulator/games/models.py simulator/online/terms.py simulator/online/models.py
""".split()  # noqa: SIM905

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|{[^{}]*}")
MARKUP = re.compile(r"<[^<>]*>|[<>]|&\w+;")
COUNTS = {"{spelt}", "{count}"}


@cache
def catalogue(language):
    with (LOCALE / language / "LC_MESSAGES" / "django.po").open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


@cache
def _is_in_the_hall(source):
    return any(fnmatch(source, pattern) for pattern in IN_THE_HALL)


def covers(language, message):
    return language in WHOLE_SITE or any(_is_in_the_hall(at) for at, _line in message.locations)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def faults(english, translated):
    """Of one message. The first form is for one, and need not repeat a count that is spelt."""
    sources = forms(english)
    if len(forms(translated)) != len(sources):
        yield f"needs {len(sources)} forms"
    known = {name for source in sources for name in PLACEHOLDER.findall(source)}
    for number, (source, text) in enumerate(zip(sources, forms(translated), strict=False)):
        needed, used = (set(PLACEHOLDER.findall(one)) for one in (source, text))
        allowed = known | COUNTS if "{spelt}" in known else known
        if "{spelt}" in needed and (number == 0 or "{count}" in used):
            needed.remove("{spelt}")
        yield from (f"lacks {name}" for name in needed - used)
        yield from (f"has an unknown {name}" for name in used - allowed)
        for mark in "%{}":
            if mark in PLACEHOLDER.sub("", text) and mark not in PLACEHOLDER.sub("", source):
                yield f"has a stray {mark}"
        if Counter(MARKUP.findall(source)) != Counter(MARKUP.findall(text)):
            yield "changes the markup"
        # A template puts its translation into an attribute as it stands.
        if '"' in text and '"' not in source:
            yield "has a straight quotation mark"
        if any(digit.isdecimal() and not digit.isascii() for digit in text):
            yield "has digits that are not Latin"
