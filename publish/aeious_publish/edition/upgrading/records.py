"""What each release gave a new edition, which tells an author's work from ours."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from packaging.version import Version

from aeious_publish.edition.config import CONFIG
from aeious_publish.edition.stock import BOOK, page_fingerprint
from aeious_publish.errors import PublishError

RECORDS = Path(__file__).with_name("releases")
CONTENTS, PINS = "_toc.yml", "constraints.txt"
IGNORED, README, WORKFLOW = ".gitignore", "README.md", ".github/workflows/pages.yml"
_PACKAGED = "aeious_publish/packaged/"
_SETTINGS = ("description", "myst", "mystnb", "no-search", "nosearch")


@dataclass(frozen=True)
class Release:
    version: str
    pages: dict[str, str]
    """Each stock page's mark."""
    files: dict[str, list[str]]
    """The lines of the other files that an upgrade renews."""


def page_mark(notebook: dict[str, Any]) -> str:
    """Its fingerprint, and any metadata that changes the built page, which that leaves out."""
    holders = (one.get("metadata", {}) for one in (notebook, *notebook["cells"]))
    settings = [{key: held[key]} for held in holders for key in _SETTINGS if key in held]
    fingerprint = page_fingerprint(notebook)
    return f"{fingerprint} {json.dumps(settings, sort_keys=True)}" if settings else fingerprint


def releases() -> list[Release]:
    """The oldest first."""
    recorded = (Release(**json.loads(path.read_bytes())) for path in RECORDS.glob("*.json"))
    return sorted(recorded, key=lambda release: Version(release.version))


def release_of(new_edition: Path) -> Release:
    """The record of the release whose `aeious new` has just made this folder."""
    [(version, wheel)] = wheels(new_edition).items()
    stock = stock_in(wheel)
    names = (CONFIG, PINS, IGNORED, README, WORKFLOW)
    files = {name: (new_edition / name).read_bytes() for name in names}
    files[CONTENTS] = stock.pop(CONTENTS)
    return Release(
        str(version),
        {name: page_mark(json.loads(page)) for name, page in sorted(stock.items())},
        {name: content.decode().splitlines() for name, content in files.items()},
    )


def wheels(edition: Path) -> dict[Version, Path]:
    try:
        found = edition.glob("tools/aeious-*.whl")
        return {parse_wheel_filename(path.name)[1]: path for path in found}
    except InvalidWheelFilename as error:
        raise PublishError(f"A file in {edition / 'tools'} is misnamed. {error}") from error


def stock_in(wheel: Path) -> dict[str, bytes]:
    """The pages and the contents that a wheel carries."""
    try:
        with ZipFile(wheel) as archive:
            names = {name.removeprefix(_PACKAGED): name for name in archive.namelist()}
            pages = [n for n in names if n.startswith(f"{BOOK}/") and n.endswith(".ipynb")]
            return {name: archive.read(names[name]) for name in (*pages, CONTENTS)}
    except (BadZipFile, KeyError) as error:
        raise PublishError(f"{wheel} is damaged. Delete it, and try again.") from error
