"""A clean build beside a stock Jupyter Book of as many one-cell pages, and a one-page change."""

import os
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from aeious_publish.edition.edit import copy_out
from aeious_publish.edition.new import new_edition
from aeious_publish.runtime.npm import node_modules
from bench.report import goal, goals
from support.browsing import launch_chromium
from support.editions import COMMAND, PAGES, aeious, write_page
from support.servers import running


def seconds(*arguments, **options):
    start = perf_counter()
    aeious(*arguments, **options).check_returncode()
    return perf_counter() - start


def stock_build(folder):
    for number in range(len(PAGES)):
        write_page(folder / f"page{number}.ipynb", f"# Page {number}", "1 + 1")
    chapters = "".join(f"- file: page{number}\n" for number in range(1, len(PAGES)))
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: page0\nchapters:\n{chapters}")
    (folder / "_config.yml").write_text("execute:\n  execute_notebooks: force\n")
    return seconds("build", folder, command=COMMAND.with_name("jupyter-book"))


def clean_build(folder, cache):
    """With nothing in the cache but npm's download."""
    download = node_modules().parent
    (cache / "aeious").mkdir(parents=True)
    (cache / "aeious" / download.name).symlink_to(download)
    return seconds("build", folder, env=os.environ | {"XDG_CACHE_HOME": str(cache)})


def saves_to_reloads(folder):
    """From each save of a chapter until the open page shows it."""
    source = folder / "book" / "altreal" / "action.ipynb"
    text = source.read_text()
    with sync_playwright() as playwright, running(COMMAND, "serve", cwd=folder) as (origin, _):
        page = launch_chromium(playwright).new_page()
        page.goto(f"{origin}/altreal/action.html")
        for number in range(5):
            page.wait_for_selector("[data-state=live]")
            source.write_text(text.replace("## Try it", f"## Try it {number}"))
            start = perf_counter()
            shown = "words => document.querySelector('main')?.textContent.includes(words)"
            page.wait_for_function(shown, arg=f"Try it {number}", timeout=120_000)
            yield perf_counter() - start


def run():
    with tempfile.TemporaryDirectory() as scratch:
        baseline = stock_build(Path(scratch, "stock"))
        new_edition(ours := Path(scratch, "ours"))
        copy_out("altreal/action", ours)
        clean = clean_build(ours, Path(scratch, "cache"))
        changed = median(saves_to_reloads(ours))
    measured = f"{clean:.0f} s, {clean / baseline:.2f} × the baseline's {baseline:.0f} s"
    goals(
        goal(f"A clean build of {len(PAGES)} pages", measured, "1.0 ×", clean <= baseline),
        goal("From a saved page to its reload", f"{changed:.1f} s", "3 s", changed <= 3),
    )
