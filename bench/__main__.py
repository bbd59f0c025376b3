"""`make bench`, or `make bench PARTS="odds sliders"`. Prints Markdown tables."""

from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright

from bench import (
    building,
    comparing,
    design_bench,
    following,
    forecast,
    heap,
    library,
    odds,
    sliders,
    startup,
    trackers,
)
from support.editions import ROOT, aeious

IN_A_BROWSER = {
    "startup": startup.run,
    "heap": heap.run,
    "following": following.run,
    "sliders": sliders.run,
    "trackers": trackers.run,
    "library": library.run,
    "design": design_bench.run,
}
ALONE = {
    "odds": odds.run,
    "forecast": forecast.run,
    "comparing": comparing.run,
    "building": building.run,
}
PARTS = [*IN_A_BROWSER, *ALONE]


@cache
def tested_site():
    """The site that the tests keep, so only what has changed since is built."""
    folder = ROOT / "_build" / "tested-site"
    built = aeious("build", ROOT, "--out", folder)
    assert built.returncode == 0, built.stderr
    return folder


parser = ArgumentParser(prog="bench")
parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
parser.add_argument("--site", type=Path, help="measure this built site, and build nothing")
asked = parser.parse_args()
if unknown := set(asked.parts) - set(PARTS):
    parser.error(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")

for part in asked.parts:
    start = perf_counter()
    if part in ALONE:
        ALONE[part]()
    else:
        site = asked.site.resolve() if asked.site else tested_site()
        with sync_playwright() as playwright:
            IN_A_BROWSER[part](playwright, site)
    print(f"\nMeasuring {part} took {perf_counter() - start:.0f} s.", flush=True)
