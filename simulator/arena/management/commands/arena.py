"""`carrom arena`: which of two levels wins more boards."""

import json
import os
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from scoring.laws import RULE_SETS
from simulator import ai
from simulator.games.computer import play_series

MOST_BOARDS = 100_000
MOST_THREADS = 64


def count(text: str, most: int) -> int:
    if not (text.isdecimal() and len(text) <= len(str(most)) and 1 <= int(text) <= most):
        raise ArgumentTypeError(f"expected a whole number from 1 to {most}, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Play two of the computer's levels against each other, taking turns to break."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        levels = [level.value for level in ai.Level]
        parser.add_argument("first", choices=levels, help="the level that breaks first")
        parser.add_argument("second", choices=levels, help="its opponent")
        parser.add_argument(
            "--boards",
            type=partial(count, most=MOST_BOARDS),
            default=20,
            help="how many boards to play (default: %(default)s)",
        )
        parser.add_argument(
            "--seed",
            type=int,
            default=0,
            help="the same seed gives the same result (default: %(default)s)",
        )
        parser.add_argument(
            "--rules",
            choices=list(RULE_SETS),
            default="classic",
            help="the rule set (default: %(default)s)",
        )
        parser.add_argument(
            "--threads",
            type=partial(count, most=MOST_THREADS),
            default=min(os.cpu_count() or 1, MOST_THREADS),
            help="boards played at once (default: one for each core)",
        )
        parser.add_argument("--json", action="store_true", help='end with {"wins": [a, b]}')

    def handle(self, *args: Any, **options: Any) -> None:
        levels = ai.Level(options["first"]), ai.Level(options["second"])
        boards = options["boards"]
        winners = play_series(levels, options["rules"], options["seed"], boards, options["threads"])
        wins = [0, 0]
        with tqdm(winners, desc=" v ".join(levels), total=boards, unit="board") as progress:
            for winner in progress:
                wins[winner] += 1
                progress.set_postfix_str(f"{wins[0]}–{wins[1]}", refresh=False)
        for level, won in zip(levels, wins, strict=True):
            self.stdout.write(f"{level.title()} won {won} of {boards} ({won / boards:.1%}).")
        if options["json"]:
            self.stdout.write(json.dumps({"wins": wins}))
