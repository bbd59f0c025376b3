"""Builds an edition, and replaces the published site only if the whole build was clean."""

import os
import shutil
import tempfile
from pathlib import Path

from aeious_publish.contents import BOOK, from_book_folder, read_toc
from aeious_publish.errors import PublishError
from aeious_publish.runtime import Runtime


def build(edition: Path, site: Path, work: Path) -> None:
    """`work` keeps the executed pages, so that the next build runs only those that changed."""
    from jupyter_book.sphinx import build_sphinx  # slow to import, and --help does not need it
    from sphinx.util.console import color_terminal, nocolor

    if not color_terminal():
        nocolor()
    _ensure_replaceable(site)
    from_book_folder(read_toc(edition))  # Sphinx would bury these errors in a traceback
    Runtime(edition).precompile()
    html, executed = work / "html", work / "pages"
    shutil.rmtree(html, ignore_errors=True)  # a removed page must not linger
    work.mkdir(parents=True, exist_ok=True)
    failure = build_sphinx(
        edition / BOOK,
        html,
        noconfig=True,
        path_config=edition / "_config.yml",
        confoverrides={"latex_individualpages": False},
        doctreedir=executed,
        quiet=True,
        jobs=os.cpu_count(),
        warningiserror=True,
        keep_going=True,
    )
    if failure:
        shutil.rmtree(executed, ignore_errors=True)  # or the next build would skip the bad page
        raise PublishError(f"The build failed, for the reasons above. {site} was not changed.")
    _publish(html, site)


def _ensure_replaceable(site: Path) -> None:
    is_ours = any(site.glob("_static/live-*"))
    if site.is_file() or (site.is_dir() and any(site.iterdir()) and not is_ours):
        raise PublishError(
            f"{site} holds something other than a built book, and a build would replace it. "
            "Choose a new or empty folder."
        )


def _publish(html: Path, site: Path) -> None:
    site.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site.parent) as scratch:
        fresh = shutil.copytree(html, Path(scratch, "new"))
        if site.exists():
            # Hidden files, such as .git, and a custom domain's CNAME are the publisher's own.
            for kept in (*site.glob(".*"), *site.glob("CNAME")):
                if not (fresh / kept.name).exists():
                    kept.rename(fresh / kept.name)
            site.rename(Path(scratch, "old"))
        fresh.rename(site)
