"""`carrom beat`: a server's clock."""

from argparse import ArgumentParser
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from carrom_site import background, clock


class Command(BaseCommand):
    help = "Send the periodic tasks to the workers, through Redis. One beat serves a whole site."
    requires_system_checks = ()  # They would load every view, for nothing.

    def add_arguments(self, parser: ArgumentParser) -> None:
        background.add_alive_file_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `carrom serve` runs its own beat.")
        background.touch_alive_file(options["alive_file"], signals.after_task_publish)
        with background.until_stopped(), clock.watching():
            self.stdout.write("Beat is running (Ctrl-C stops it)")
            self.stdout.flush()
            background.new_beat().start()
