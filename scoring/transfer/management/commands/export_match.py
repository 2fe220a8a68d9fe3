from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from scoring.laws import RefusedError
from scoring.matches.models import Match
from scoring.transfer import document, exports


class Command(BaseCommand):
    help = "Save a match with its whole log as JSON, which `carrom import_match` reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="as in the match's address, /matches/ID/")
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new file, or a folder to put one in (default: this folder)",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        match = Match.objects.filter(slug=options["id"]).first()
        if match is None:
            raise CommandError(f"No match has the id {options['id']!r}.")
        target = file / exports.file_name(match) if file.is_dir() else file
        try:
            content = document.write(exports.export(match, settings.PUBLIC_URL))
            with target.open("xb") as saved:
                saved.write(content)
        except RefusedError as refusal:
            raise CommandError(refusal.message) from refusal
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
        self.stdout.write(f"Saved {target}")
