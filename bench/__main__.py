"""`make bench`, or `make bench PARTS="odds sliders"`. Prints Markdown tables."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench import building, following, forecast, heap, library, odds, sliders, startup, trackers
from support.editions import ROOT, aeious

IN_A_BROWSER = {
    "startup": startup.run,
    "heap": heap.run,
    "following": following.run,
    "sliders": sliders.run,
    "trackers": trackers.run,
    "library": library.run,
}
ALONE = {"odds": odds.run, "forecast": forecast.run, "building": building.run}

parts = sys.argv[1:] or [*IN_A_BROWSER, *ALONE]
if unknown := set(parts) - IN_A_BROWSER.keys() - ALONE.keys():
    sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(IN_A_BROWSER | ALONE)}.")
with tempfile.TemporaryDirectory() as scratch:
    site = Path(scratch, "site")
    for part in parts:
        if part in ALONE:
            ALONE[part]()
            continue
        if not site.exists():
            aeious("build", ROOT, "--out", site).check_returncode()
        with sync_playwright() as playwright:
            IN_A_BROWSER[part](playwright, site)
