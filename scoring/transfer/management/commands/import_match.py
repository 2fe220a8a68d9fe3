from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from scoring.laws import RefusedError
from scoring.players.accounts.forms import account_named
from scoring.players.models import Identity
from scoring.transfer.document import MOST_BYTES
from scoring.transfer.importer import import_match
from scoring.web import commands


class Command(BaseCommand):
    help = "Import matches from their JSON files. A file that is refused does not stop the rest."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--owner",
            metavar="USERNAME",
            help="the account that may remove the copies; a private game needs one",
        )

    @commands.database()
    def handle(self, *args: Any, files: list[Path], owner: str | None, **options: Any) -> None:
        by = self.identity(owner) if owner else None
        refused = sum(not self.take(file, by) for file in files)
        if refused:
            raise CommandError(f"{refused} of {len(files)} not imported.")

    def identity(self, username: str) -> Identity:
        user = account_named(username)
        if user is None:
            raise CommandError(f"No account is called {username!r}.")
        return Identity.objects.get_or_create(user=user)[0]

    def take(self, file: Path, by: Identity | None) -> bool:
        try:
            with file.open("rb") as opened:
                done = import_match(opened.read(MOST_BYTES + 1), by)
        except OSError as error:
            self.stderr.write(f"{file}: {error.strerror}.")
        except RefusedError as refusal:
            self.stderr.write(f"{file}: {refusal.message}")
        else:
            said = "Imported" if done.new else "Here already"
            self.stdout.write(f"{said}: {done.match}, at {done.match.get_absolute_url()}")
            return True
        return False
