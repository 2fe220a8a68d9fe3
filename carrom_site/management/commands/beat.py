"""`carrom beat`: a server's clock."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from carrom_site import background


class Command(BaseCommand):
    help = "Send the periodic tasks to the workers, through Redis. One beat serves a whole site."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `carrom serve` runs its own beat.")
        with background.until_stopped():
            self.stdout.write("Beat is running (Ctrl-C stops it)")
            self.stdout.flush()
            background.new_beat().start()
