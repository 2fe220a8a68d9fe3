"""Every page in a pseudo-language, where whatever is still in Latin letters was never marked."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import islice
from string import ascii_letters
from unicodedata import normalize

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from django.db import connection

from scoring.transfer.models import Import
from tests.guards.reads import reads
from tests.guards.routes import route_of
from tests.guards.test_bad_input import spoilt
from tests.guards.visitors import undone
from tests.guards.world import MARKUP, TYPED
from tests.guards.writes import writes
from tests.languages import catalogues

pytestmark = [pytest.mark.django_db, pytest.mark.once]

#: Within the hall's cover every letter becomes this one. Beyond it, each becomes its wide form.
IN_HALL = dict.fromkeys(map(ord, ascii_letters), "ж")
BEYOND = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
WIDE = re.compile("[\uff21-\uff5a][\uff21-\uff5a ]*")
KEPT = re.compile(f"({catalogues.PLACEHOLDER.pattern}|{catalogues.MARKUP.pattern})")
DATE_PATTERN = re.compile(r"([lD] )?j [FM]\b")
SAID_ALOUD = {"alt", "aria-label", "placeholder", "title"}
DECIMAL_COMMA = re.compile(r"\d,\d")
NOT_WORDS = re.compile(
    r"https?://\S+|\S+@\S+|{\w+}|\w*\d\w*|x-ss|\b[A-Z]{6}\b"
)  # last: a game's code
TRANSLATED = re.compile(r"ж|[\uff21-\uff5a]|\\u0436|\\uff[2-5]")
#: The same in every language: names, and the headings and formulas that files go by.
NAMES = """
    CSV XLSX SoL UTC Deutsch Guest testserver asis fixed centesimal millesimal LIC REG
    Name Club Birth date Sex Phone Registration Paid
"""
#: The API's fields that hold words for a person, and are no value for a program.
PROSE = "text happened do why how title next_title notes queen terms share"
HALL_PAGES = re.compile(
    r"(laws|ruling|language|offline|now|umpire|t|matches|players|ratings|enter(?!.*/desk/)|entry)(/.*)?|"
    r"|(tournaments|meets)/<[^>]*>/((pairings|standings|bracket|ranking|projector|stream"
    r"|cross-table|players|entries/<[^>]*>)/(<[^>]*>/|matches/|captain/)?)?"
)


def disguised(text, letters):
    if DATE_PATTERN.match(text):
        return text
    parts = KEPT.split(text)
    parts[::2] = (part.translate(letters) for part in parts[::2])
    return "".join(parts)


@pytest.fixture
def pseudo(settings, tmp_path):
    """It stands in for German, so that numbers get their decimal commas too."""
    made = Catalog(locale="de")
    for message in catalogues.catalogue("de"):
        letters = IN_HALL if catalogues.covers("ta", message) else BEYOND
        forms = tuple(disguised(form, letters) for form in catalogues.forms(message.id))
        made.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
    (folder := tmp_path / "de" / "LC_MESSAGES").mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, made)
    settings.LOCALE_PATHS = [tmp_path, *settings.LOCALE_PATHS]


class Reader(HTMLParser):
    """Collects what a person reads, and the attributes that only a program does."""

    def __init__(self, html):
        super().__init__()
        self.read, self.values, self.skipping = [], set(), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("script", "code", "kbd", "textarea") or given.get("lang", "de") != "de":
            self.skipping = self.skipping or tag
        for name, value in given.items():
            if name in SAID_ALOUD:
                self.read.append(value)
            elif value and DECIMAL_COMMA.search(value) and value.isascii():
                self.values.add((tag, name, value))

    def handle_endtag(self, tag):
        if tag == self.skipping:
            self.skipping = None

    def handle_data(self, data):
        if not self.skipping:
            self.read.append(data)


def answer(read, language):
    with undone():
        response = read.by.send("GET", read.path, language=language)
    is_page = response.get("Content-Type", "").startswith(("text/html", "text/event-stream"))
    return Reader(re.sub(r"(?m)^(id|data|event): ", "", response.text) if is_page else "")


def test_all_that_a_page_says_is_marked_and_no_number_in_its_markup_changes(world, pseudo):
    # A copy names the match that it is of, and one random slug in twenty has no digit.
    typed = TYPED | set(NAMES.split()) | set(Import.objects.values_list("source_id", flat=True))
    unmarked, beyond, localised = {}, set(), set()
    for read in reads(world):
        # Two are JSON, and a SoL file's report keeps the language of whoever sent it.
        if re.search("^/api/|/reviews/./stream/|/sol/.", read.path):
            continue
        page = answer(read, "de")
        text = NOT_WORDS.sub(" ", " ".join(page.read).replace(MARKUP, " "))
        for word in set(re.findall("[A-Za-z]{2,}", text)) - typed:
            unmarked.setdefault(word, read.path)
        if HALL_PAGES.fullmatch(route_of(read.path).lstrip("/")):
            beyond |= {normalize("NFKC", said) for said in WIDE.findall(text)}
        if page.values:
            localised |= {(read.path, *one) for one in page.values - answer(read, "en").values}
    assert not unmarked, unmarked
    assert not beyond, f"A hall meets these, so its languages must cover them: {sorted(beyond)}"
    assert not localised, localised


def strings(value, key=""):
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            assert not TRANSLATED.search(str(name))
            yield from strings(item, name if isinstance(name, str) else key)
    elif isinstance(value, str):
        yield key, value


def worded_keys(response):
    is_json = response.get("Content-Type") == "application/json" and not response.streaming
    said = strings(response.json()) if is_json else ()
    return {key for key, value in said if TRANSLATED.search(value)}


def refusals(write):
    for data in [{}, *islice(spoilt(write.data, 2**64), 1)]:
        with undone():
            response = replace(write, data=data).send(write.by, language="de")
        if response.status_code >= 400:
            yield from (text for _key, text in strings(response.json()))


def test_only_words_are_translated_in_the_api_and_none_is_stored(world, pseudo):
    stored, worded, errors = set(), set(), set()

    def watch(execute, sql, parameters, *rest):
        if sql.startswith(("INSERT", "UPDATE")) and TRANSLATED.search(str(parameters)):
            stored.add(sql.split('"')[1])
        return execute(sql, parameters, *rest)

    for read in reads(world):
        if read.path.startswith("/api/") and "schema" not in read.path:
            worded |= worded_keys(read.by.send("GET", read.path, language="de"))
    for write in writes(world):
        with undone(), connection.execute_wrapper(watch):
            response = write.send(write.by, language="de")
        if write.path.startswith("/api/"):
            worded |= worded_keys(response)
            errors.update(refusals(write))
    assert stored == {"sol_upload"}  # a report for its sender, which is swept away
    assert worded == set(PROSE.split())
    assert len(errors) > 10
    assert [text for text in errors if not TRANSLATED.search(text)] == []
