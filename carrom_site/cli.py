"""The `carrom` command: Django's management commands, with `serve` among them."""

import gc
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # By default, Python spends a fifth of a start, and pauses taps, in looking for garbage.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")
    execute_from_command_line(sys.argv)
