from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from carrom_site import backups


class Command(BaseCommand):
    help = "Save the database and the secret key in one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new file, or a folder to put a dated one in (default: this folder)",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        target = file / backups.new_name() if file.is_dir() else file
        backups.back_up(target)
        self.stdout.write(f"Saved {target}. Keep it private: it opens every match and account.")
