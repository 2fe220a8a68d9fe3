from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from carrom_site import backups


class Command(BaseCommand):
    help = "Go back to a file that `carrom backup` made, and keep what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        done = backups.restore(file)
        self.stdout.write(f"Restored {file}. Start the site with `carrom serve`.")
        if done.migrated:
            self.stdout.write("An earlier release made it, so it has been brought up to date.")
        if done.kept:
            self.stdout.write(f"What it replaced is kept in {done.kept}")
        if done.key_overridden:
            self.stderr.write(
                "CARROM_SECRET_KEY is not the backup's key. Unset it before you start the site, "
                "or everybody is logged out and guests lose their games."
            )
