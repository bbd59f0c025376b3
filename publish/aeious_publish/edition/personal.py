"""The edition in the user's data folder, which `aeious lab` opens where there is no other."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from aeious_publish.edition.config import CONFIG
from aeious_publish.edition.upgrading.records import page_mark, releases


def personal_edition() -> Path:
    folder = user_data_path("aeious", ensure_exists=True) / "edition"
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:  # so that it is never half made
            made = Path(scratch, folder.name)
            made.mkdir()
            if copies := list(folder.parent.glob("book-*")):
                _bring_along(max(copies, key=lambda copy: copy.stat().st_mtime), made)
            made.rename(folder)
    (folder / CONFIG).touch()
    return folder


def _bring_along(copy: Path, folder: Path) -> None:
    """Up to 0.2, each version had a whole copy of the book here. The copy is left as it is."""
    ours = shutil.ignore_patterns("_build", "_toc.yml", CONFIG, "constraints.txt", ".ipynb_*")
    shutil.copytree(copy, folder, ignore=ours, symlinks=True, dirs_exist_ok=True)
    for release in releases():
        for name, mark in release.pages.items():
            with suppress(OSError, ValueError, KeyError):  # gone already, or damaged and so kept
                if page_mark(json.loads((folder / name).read_bytes())) == mark:
                    (folder / name).unlink()
    print(f"Your table and the pages that you edited are copied from {copy}", flush=True)
