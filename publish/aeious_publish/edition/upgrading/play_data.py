"""Moves the files that 0.1 and 0.2 saved beside their notebooks into the play folder."""

import json
import re
import shlex
from collections.abc import Sequence
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import unquote

from aeious.table.earlier.files import SUFFIX
from aeious.table.folder import PLAY_FOLDER
from aeious_publish.edition.stock import BOOK
from aeious_publish.edition.upgrading.changes import Plan

_EXPORT = re.compile(r"(aeious|altreal)-roster-\d+\.csv")
_PLAY_KEYS = {"items", "log"}  # of a character or a backup, and of a fight


def move_play_data(plan: Plan, names: Sequence[str]) -> None:
    """A file that a page or a calculator names is part of the book, and stays."""
    sources = (name for name in names if name.endswith((".ipynb", ".md", ".py")))
    written = unquote("\n".join(_source(plan, name) for name in sources))
    moved = []
    for name in (name for name in names if name.startswith(BOOK) and _is_play_data(plan, name)):
        if PurePosixPath(name).name in written:
            plan.notes.append(
                f"{name} is play data, but a page uses it, so it stays where git can see it."
            )
        else:
            target = _free_name(plan, name)
            plan.add(f"Move {name} to {target}.", {target: plan.read(name), name: None})
            moved.append(name)
    if moved:
        paths = " ".join(f"--path {shlex.quote(name)}" for name in moved)
        plan.notes.append(
            "If you ever committed that play data, git's history still has it, private notes and "
            f"all. To take it out, run this in a fresh clone, and push with --force:\n"
            f"      git filter-repo --invert-paths {paths}"
        )
    if plan.files and any((plan.edition / BOOK).rglob(f"*{SUFFIX}")):
        plan.notes.append(
            f"Each *{SUFFIX} stays: git ignores it, and your table reads it from there."
        )


def _source(plan: Plan, name: str) -> str:
    """Not a notebook's outputs, which say "Saved as" of every such file."""
    content = plan.read(name) or b""
    if name.endswith(".ipynb"):
        return "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
    return content.decode(errors="replace")


def _is_play_data(plan: Plan, name: str) -> bool:
    if not name.lower().endswith(".json"):
        return bool(_EXPORT.fullmatch(PurePosixPath(name).name))
    try:
        data = json.loads(plan.read(name) or b"")
    except ValueError:
        return False
    return isinstance(data, dict) and "format" in data and bool(_PLAY_KEYS & data.keys())


def _free_name(plan: Plan, name: str) -> str:
    """An interrupted run may have left the very same file there."""
    wanted = PurePosixPath(PLAY_FOLDER, PurePosixPath(name).name)
    names = (str(wanted.with_stem(f"{wanted.stem}-{n}") if n else wanted) for n in count())
    return next(n for n in names if plan.files.get(n, plan.read(n)) in (None, plan.read(name)))
