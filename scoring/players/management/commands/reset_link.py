from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scoring.players.accounts.forms import account_named, reset_path
from scoring.web import commands


class Command(BaseCommand):
    help = "Print a link with which an account's holder can choose a new password, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--site",
            default=commands.site_address(),
            help="the address at which they reach the site (default: %(default)s)",
        )

    def handle(self, *args: Any, username: str, site: str, **options: Any) -> None:
        user = account_named(username)
        if user is None:
            raise CommandError(
                f"No account is called {username!r}. A club's Members page lists its usernames."
            )
        self.stdout.write(site.rstrip("/") + reset_path(user))
