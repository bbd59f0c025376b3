"""Builds an edition, and replaces the published site only if the whole build was clean."""

import gc
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from aeious.core.errors import known
from aeious_publish.cache import cache_folder, digest
from aeious_publish.edition.config import write_whole_config
from aeious_publish.edition.contents import (
    BOOK,
    ensure_pages_exist,
    from_book_folder,
    pages,
    read_toc,
)
from aeious_publish.edition.folders import ensure_site_or_empty, publish
from aeious_publish.errors import PublishError
from aeious_publish.runtime.npm import node_modules
from aeious_widgets.edition import rules_of

# Sphinx deals the pages out beforehand, and a reader often waits for its kernel. With only one
# reader to a core, a core stands idle for much of the build.
_READERS = min(2 * (os.cpu_count() or 1), 12)


def build(edition: Path, site: Path, work: Path, *, draft: bool = False) -> None:
    """`work` keeps the executed pages, so that the next build runs only those that changed.

    A draft writes only those pages over the last build, and leaves search and print as they were.
    """
    if site.resolve().is_relative_to(work.resolve()):
        raise PublishError(f"{work} is the build's scratch folder. Put the site somewhere else.")
    toc = from_book_folder(read_toc(edition))  # Sphinx would bury these errors in a traceback
    ensure_pages_exist(edition)
    for rule in rules_of(edition).rules_in_words:
        if rule.chapter:
            known(rule.chapter, list(pages(toc)), f"page for the rule “{rule.title}” called")
    site_lock = cache_folder() / f"site-{digest({'': os.fsencode(site.resolve())})}.lock"
    with _alone(site_lock, f"into {site}"):
        ensure_site_or_empty(site)
        node_modules()  # Sphinx would bury the lack of npm too
        with _alone(work / "build.lock", "of this book"):
            html, last = work / "html", work / "last-html"
            draft = draft and last.exists()
            shutil.rmtree(html, ignore_errors=True)  # a removed page must not linger
            if not _run_sphinx(edition, last if draft else html, work / "pages", draft=draft):
                raise PublishError(
                    f"The build failed, for the reasons above. {site} was not changed."
                )
            if not draft:
                _replace(last, html)
            publish(last, site)


def _replace(old: Path, new: Path) -> None:
    """However it is interrupted, `old` is whole or absent."""
    with TemporaryDirectory(dir=old.parent) as discarded:
        if old.exists():
            old.rename(Path(discarded, old.name))
        new.rename(old)


@contextmanager
def _alone(file: Path, which: str) -> Iterator[None]:
    lock = FileLock(file)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another build {which} to finish...", flush=True)
        held = lock.acquire()
    with held:
        yield


def _run_sphinx(edition: Path, html: Path, executed: Path, *, draft: bool) -> bool:
    """Whether the build was clean."""
    from jupyter_book.sphinx import build_sphinx  # slow to import, and --help does not need it
    from sphinx.util.console import color_terminal, nocolor

    if not color_terminal():
        nocolor()
    gc.set_threshold(50_000)  # a build makes large trees, and keeps most of them
    config = write_whole_config(edition, executed.parent)
    (edition / BOOK).mkdir(exist_ok=True)  # git keeps no empty folder
    last_good = executed.with_name(f"{executed.name}-before")
    shutil.rmtree(last_good, ignore_errors=True)
    executed.mkdir(parents=True, exist_ok=True)
    shutil.copytree(executed, last_good)
    failure = build_sphinx(
        edition / BOOK,
        html,
        noconfig=True,
        path_config=config,
        confoverrides={"latex_individualpages": False, "aeious_draft": draft},
        doctreedir=executed,
        quiet=True,
        jobs=_READERS,
        warningiserror=True,
        keep_going=True,
    )
    if failure:
        # The next build must not skip the bad page, and need not run all the others again.
        _replace(executed, last_good)
    return not failure
