"""Works out all that an edition needs, and changes nothing.

Each step goes by what is on disk, so a repeated or interrupted upgrade plans only what is left.
The old wheel goes last, since it says which release the edition is from.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from packaging.version import Version

from aeious_publish.edition.config import CONFIG
from aeious_publish.edition.contents import pages, read_toc
from aeious_publish.edition.files import PAGE_SUFFIXES, source_files
from aeious_publish.edition.new import new_edition
from aeious_publish.edition.stock import BOOK
from aeious_publish.edition.upgrading import own_pages
from aeious_publish.edition.upgrading.changes import Files, Plan
from aeious_publish.edition.upgrading.merging import Lines, merged_pins, merged_yaml, with_pages
from aeious_publish.edition.upgrading.play_data import move_play_data
from aeious_publish.edition.upgrading.records import (
    CONTENTS,
    IGNORED,
    PINS,
    README,
    WORKFLOW,
    Release,
    release_of,
    releases,
    stock_in,
    wheels,
)
from aeious_publish.errors import PublishError


def plan_upgrade(edition: Path) -> Plan:
    if (edition / "publish" / "aeious_publish").is_dir():
        raise PublishError(f"{edition} is the project itself. Bring it up to date with git.")
    if not (edition / CONFIG).exists():
        raise PublishError(f"{edition} holds no edition (no {CONFIG}).")
    today, stock, new_wheel = _today()
    version = Version(today.version)
    plan, held, released = Plan(edition), wheels(edition), [*releases(), today]
    if max(held, default=version) > version:
        raise PublishError(
            f"This edition is from {max(held)}, which is newer than this aeious ({version})."
        )
    origin = _origin(plan, min(held, default=None), released)

    files = (path for folder in (BOOK, "calculators") for path in source_files(edition, folder))
    names = sorted(path.relative_to(edition).as_posix() for path in files)
    kept = own_pages.drop_stock_pages(plan, names, released)
    for name in (name for name in kept if name.endswith((*PAGE_SUFFIXES, ".py"))):
        own_pages.mend(plan, name, is_stock=name in today.pages)
    changed = [name for name in kept if origin.pages.get(name) != today.pages.get(name, "")]
    was = stock_in(held[min(held)]) if held else {}
    own_pages.show_what_moved_on(plan, [n for n in changed if n in stock], was, stock, str(version))
    move_play_data(plan, kept)
    _renew_contents(plan, kept, origin, released)
    _renew_settings(plan, released)
    if version not in held:
        plan.add(f"Add the wheel of {version} to tools/, for the workflow to install.", new_wheel)
    for old in (held[one] for one in sorted(held, reverse=True) if one != version):
        plan.add(f"Drop tools/{old.name}.", {f"tools/{old.name}": None})
    return plan


def _today() -> tuple[Release, dict[str, bytes], Files]:
    """What a new edition would get: its record, its stock pages and its wheel."""
    with TemporaryDirectory() as scratch:
        new_edition(fresh := Path(scratch))
        [wheel] = wheels(fresh).values()
        return release_of(fresh), stock_in(wheel), {f"tools/{wheel.name}": wheel.read_bytes()}


def _origin(plan: Plan, wheel: Version | None, released: Sequence[Release]) -> Release:
    """The release of the edition's wheel, or else the one whose files it has most of."""

    def likeness(release: Release) -> tuple[bool, int]:
        alike = sum(_lines(plan, name) == lines for name, lines in release.files.items())
        return Version(release.version) == wheel, alike

    return max(released, key=likeness)


def _renew_contents(
    plan: Plan, kept: Sequence[str], origin: Release, released: Sequence[Release]
) -> None:
    if (own := _lines(plan, CONTENTS)) is None:
        return
    listed = {page.removesuffix(".ipynb") for page in pages(read_toc(plan.edition))}
    today = released[-1]
    stock = today.files[CONTENTS]
    stock_pages = list(pages(yaml.safe_load("\n".join(stock))))
    if _is_as_released(own, CONTENTS, released):
        in_book = (name for name in kept if name.startswith(BOOK) and name not in today.pages)
        drafts = [name for name in in_book if name.endswith(PAGE_SUFFIXES) and "/_" not in name]
        if drafts:
            _write(plan, f"Renew {CONTENTS}, which you never changed.", CONTENTS, stock)
            plan.notes.append(
                f"{CONTENTS} stays, since without it these would be published: {', '.join(drafts)}."
            )
        else:
            plan.add(f"Drop {CONTENTS}, which you never changed.", {CONTENTS: None})
        return
    missing = [page for page in stock_pages if page not in listed]
    # An author's unlisted page may have the name of a new one, and must not be published.
    new = [page for page in missing if f"{page}.ipynb" not in (*origin.pages, *kept)]
    own = with_pages(own, stock, new)
    gained = [page for page in pages(yaml.safe_load("\n".join(own))) if page in new]
    if gained:
        _write(plan, f"Add the new pages to your {CONTENTS}: {', '.join(gained)}.", CONTENTS, own)
    if lacking := [page for page in missing if page not in gained]:
        plan.notes.append(f"Your {CONTENTS} leaves out: {', '.join(lacking)}.")


def _renew_settings(plan: Plan, released: Sequence[Release]) -> None:
    """A file that the author has deleted stays deleted, but for what git ignores."""
    today = released[-1].files
    for name, verb in ((CONFIG, "Shorten"), (README, "Renew")):
        if (own := _lines(plan, name)) and _is_as_released(own, name, released):
            _write(plan, f"{verb} {name}, which you never changed.", name, today[name])
    if (own := _lines(plan, PINS)) is not None:
        pins = merged_pins(own, [release.files[PINS] for release in released])
        _write(plan, f"Renew {PINS}. Any pins of your own stay.", PINS, pins)
    if (own := _lines(plan, WORKFLOW)) is not None:
        if merged := merged_yaml(own, [release.files[WORKFLOW] for release in released]):
            _write(plan, f"Renew {WORKFLOW}. Any lines of your own stay.", WORKFLOW, merged)
        else:
            plan.notes.append(
                f"{WORKFLOW} stays as it is, since you and we changed the same lines. "
                "To compare it with today's, make an edition with `aeious new`."
            )
    own = _lines(plan, IGNORED) or []
    added = [line for line in today[IGNORED] if line not in own]
    _write(plan, f"Add to {IGNORED}: {' '.join(added)}", IGNORED, own + added)


def _is_as_released(own: Lines, name: str, released: Sequence[Release]) -> bool:
    return any(own == release.files[name] for release in released)


def _lines(plan: Plan, name: str) -> Lines | None:
    content = plan.read(name)
    return None if content is None else content.decode("utf-8-sig", "surrogateescape").splitlines()


def _write(plan: Plan, deed: str, name: str, lines: Lines) -> None:
    if lines != _lines(plan, name):
        ending = "\r\n" if b"\r\n" in (plan.read(name) or b"") else "\n"
        plan.add(deed, {name: ending.join([*lines, ""]).encode(errors="surrogateescape")})
