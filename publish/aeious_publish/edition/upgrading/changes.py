"""Changes an edition's files one whole file at a time, once the way back is on disk."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from aeious.table.folder import PLAY_FOLDER, play_folder
from aeious_publish.cache import digest
from aeious_publish.errors import PublishError

BACKUPS = f"{PLAY_FOLDER}/upgrades"
"""In the play folder, since git and the build ignore that, and old pages may hold play data."""
_UNFINISHED = f"{BACKUPS}/unfinished.zip"
_WRITTEN = "written.json"

Files = dict[str, bytes | None]
"""Contents by path in the edition, in the order of writing. None stands for no file."""


@dataclass
class Plan:
    edition: Path
    files: Files = field(default_factory=dict)
    deeds: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What is left for the author to look at."""
    found: Files = field(default_factory=dict)

    def read(self, name: str) -> bytes | None:
        """The file as it was when the plan first looked."""
        if name not in self.found:
            self.found[name] = _read(self.edition / name)
        return self.found[name]

    def add(self, deed: str, files: Files) -> None:
        if differing := {name: new for name, new in files.items() if new != self.read(name)}:
            self.files |= differing
            self.deeds.append(deed)


def is_interrupted(edition: Path) -> bool:
    return (edition / _UNFINISHED).exists()


def carry_out(plan: Plan) -> Path:
    """Returns the backup. An interrupted run's backup is continued, so one undo takes back both."""
    _ensure_as_planned(plan)
    unfinished = play_folder(plan.edition).parent / _UNFINISHED
    before, written = _open_backup(unfinished) if unfinished.exists() else ({}, {})
    before |= {name: plan.read(name) for name in plan.files}
    written |= {name: _mark(content) for name, content in plan.files.items()}
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as backup:
        backup.writestr(_WRITTEN, json.dumps(written, indent=0))
        for name, content in before.items():
            if content is not None:
                backup.writestr(f"before/{name}", content)
    _put(plan.edition, {_UNFINISHED: packed.getvalue(), **plan.files})
    return unfinished.replace(_numbered(plan.edition, "before", _count(plan.edition) + 1))


def plan_undo(edition: Path) -> Plan:
    plan = Plan(edition)
    before, written = _open_backup(backup := _last_backup(edition))
    restored: Files = {}
    for name in reversed(written):
        if _mark(plan.read(name)) == written[name]:
            restored[name] = before[name]
        elif plan.read(name) != before[name]:
            plan.notes.append(f"{name} has changed since, and stays. The old one is in {backup}.")
    old = {name: content for name, content in restored.items() if content is not None}
    new: Files = {name: None for name in restored if name not in old}
    plan.add(f"Put back the files that the upgrade changed or dropped ({len(old)}).", {**old})
    plan.add(f"Remove the files that it added: {', '.join(new)}.", new)
    return plan


def undo(plan: Plan) -> None:
    _ensure_as_planned(plan)
    _put(plan.edition, plan.files)
    backup = _last_backup(plan.edition)
    number = _count(plan.edition) + 1 if is_interrupted(plan.edition) else _number(backup)
    backup.replace(_numbered(plan.edition, "undone", number))


def _ensure_as_planned(plan: Plan) -> None:
    """JupyterLab may save a page while the question waits for its answer."""
    for name in plan.files:
        if _read(plan.edition / name) != plan.read(name):
            raise PublishError(f"{name} has just changed, so nothing was done. Run this again.")


def _put(edition: Path, files: Files) -> None:
    scratch = edition / BACKUPS / "writing"
    scratch.parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = edition / name
        if content is None:
            path.unlink()
            with suppress(OSError):  # it holds something else
                path.parent.rmdir()
            continue
        with scratch.open("wb") as file:
            file.write(content)
            os.fsync(file.fileno())
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path.resolve())


def _open_backup(path: Path) -> tuple[Files, dict[str, str | None]]:
    """The files as they were, and a mark of each as the upgrade wrote it."""
    try:
        with ZipFile(path) as backup:
            written = json.loads(backup.read(_WRITTEN))
            kept = {name.removeprefix("before/"): backup.read(name) for name in backup.namelist()}
    except (BadZipFile, KeyError, ValueError) as error:
        raise PublishError(f"{path} is damaged. Move it away, and try again.") from error
    return {name: kept.get(name) for name in written}, written


def _last_backup(edition: Path) -> Path:
    if is_interrupted(edition):
        return edition / _UNFINISHED
    if backups := list(edition.glob(f"{BACKUPS}/before-*.zip")):
        return max(backups, key=_number)
    raise PublishError(f"There is no upgrade to take back: {edition / BACKUPS} has no backup.")


def _numbered(edition: Path, kind: str, number: int) -> Path:
    return edition / BACKUPS / f"{kind}-{number}.zip"


def _number(backup: Path) -> int:
    digits = backup.stem.partition("-")[2]
    return int(digits) if digits.isdecimal() else 0


def _count(edition: Path) -> int:
    return max(map(_number, edition.glob(f"{BACKUPS}/*.zip")), default=0)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _mark(content: bytes | None) -> str | None:
    return None if content is None else digest({"": content})
