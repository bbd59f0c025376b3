"""How results are printed."""

from statistics import quantiles


def table(head, rows):
    print()
    for line in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, line)) + " |", flush=True)


def goal(name, measured, limit, holds):
    return [name, measured, limit, "yes" if holds else "**no**"]


def goals(*rows):
    table(["Measure", "Result", "Goal", "Met"], rows)


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]
