import shutil
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import django
import pytest
import rest_framework
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import call_command

from tests.languages import catalogues
from tests.languages.catalogues import HALL, LOCALE, WHOLE_SITE, catalogue, faults, forms
from tests.services.process import program
from tests.services.site import ROOT

LANGUAGES = WHOLE_SITE + HALL


def keys(messages):
    return {(m.context, m.id, *(at for at, _line in m.locations)) for m in messages if m.id}


def test_every_language_on_offer_has_a_cover_and_a_glossary():
    assert {code for code, _name in settings.LANGUAGES} == {"en", *LANGUAGES}
    assert {path.parent.name for path in LOCALE.glob("*/glossary.md")} == set(LANGUAGES)


def test_the_catalogues_have_every_message_in_the_source(tmp_path, monkeypatch, settings):
    """If not, run `make messages`."""
    program("xgettext")
    only = shutil.ignore_patterns("__pycache__", "static", "locale", "*.json")
    for folder in "carrom_site", "scoring", "simulator", "templates":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=only)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path / "locale"], [("de", "Deutsch")]
    call_command("update_messages", verbosity=0)
    with (tmp_path / "locale" / "de" / "LC_MESSAGES" / "django.po").open("rb") as file:
        in_source = keys(read_po(file))
    for language in LANGUAGES:
        assert keys(catalogue(language)) ^ in_source == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_within_its_cover_is_translated_and_keeps_its_placeholders(language):
    found = []
    for message in catalogue(language):
        if all(forms(message.string)) and not message.fuzzy:
            found += [(message.id, fault) for fault in faults(message.id, message.string)]
        elif any(forms(message.string)) or catalogues.covers(language, message):
            found.append((message.id, "is not translated"))
    assert found == []


MEN = "{player} places {spelt} man", "{player} places {spelt} men"


@pytest.mark.parametrize(
    ("english", "translated", "expected"),
    [
        ("{player} to play", "{player} spielt", []),
        ("{player} to play", "{spieler} spielt", ["lacks {player}", "has an unknown {spieler}"]),
        ("%(men)s left", "noch %(men)", ["lacks %(men)s", "has a stray %"]),
        ("<b>%(rank)s</b>", "%(rank)s", ["changes the markup"]),
        ("Law 5", "नियम ५", ["has digits that are not Latin"]),
        ("Open", '"Auf"', ["has a straight quotation mark"]),
        (MEN, ("{player} legt einen Stein", "{player} legt {count} Steine"), []),
        (MEN, ("{player} legt einen Stein", "{player} legt Steine"), ["lacks {spelt}"]),
    ],
)
def test_what_is_a_fault_in_a_translation(english, translated, expected):
    assert list(faults(english, translated)) == expected


def test_the_libraries_still_say_what_we_translate_for_them():
    theirs = NullTranslations()
    for library in django, rest_framework:
        for path in Path(library.__file__).parent.rglob("locale/ru/LC_MESSAGES/django.mo"):
            theirs.add_fallback(GNUTranslations(BytesIO(path.read_bytes())))
    source = ("carrom_site/library_messages.py", None)
    ours = [message.id for message in catalogue("de") if source in message.locations]
    said = [theirs.gettext(m) if isinstance(m, str) else theirs.ngettext(*m, 1) for m in ours]
    assert len(ours) > 50
    newer_than_its_translations = Path(rest_framework.__file__).with_name("fields.py").read_text()
    assert [t for t in said if t.isascii() and t not in newer_than_its_translations] == []
