import json
import statistics


def p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def report(heading, rows, **figures):
    """Print a table, then the figures as one last line of JSON."""
    table = [
        [f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row]
        for row in (heading, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *rest in table:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="  ")
    print(
        json.dumps({name: round(value, 2) for name, value in figures.items() if value is not None})
    )
