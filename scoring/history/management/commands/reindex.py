from typing import Any

from django.core.management.base import BaseCommand

from scoring.history import index
from scoring.history.models import Listing


class Command(BaseCommand):
    help = "Work out the list of matches and the profiles again. The site can stay running."

    def handle(self, **options: Any) -> None:
        index.rebuild()
        self.stdout.write(f"Matches listed: {Listing.objects.count()}")
