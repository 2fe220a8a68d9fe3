"""`carrom demo`: something to look at before the first real tournament."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from scoring.players import clubs
from scoring.players.models import Role
from scoring.tournaments import example
from scoring.web import commands


class Command(BaseCommand):
    help = "Add an example club with a finished and a running tournament."

    def add_arguments(self, parser: ArgumentParser) -> None:
        site = commands.site_address()
        parser.add_argument("--site", default=site, help=f"the address in the links; {site}")

    @commands.database()
    def handle(self, *args: Any, site: str, **options: Any) -> None:
        club, new = example.club()
        invitation = clubs.open_invitations(club).filter(role=Role.ORGANISER).first()
        invitation = invitation or clubs.invite(club, Role.ORGANISER)
        site = site.rstrip("/")
        say = self.stdout.write
        say(f"Added {club}. Its players are made up." if new else f"{club} is there already.")
        say("With `carrom serve` running, look at:")
        for tournament in club.tournaments.all():
            say(f"  {tournament}: {site}{tournament.get_absolute_url()}")
        say("To try the desk, open this invitation and sign up. It lasts a week:")
        say(f"  {site}{invitation.get_absolute_url()}")
