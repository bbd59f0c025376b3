"""`aeious new`: an edition, which holds only what differs from the stock book."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from aeious.settings.house_rules import template
from aeious_publish.edition.folders import is_empty
from aeious_publish.edition.stock import BOOK, PACKAGED
from aeious_publish.errors import PublishError
from aeious_publish.runtime.bundle import package_folder
from aeious_widgets.edition import RULES_FILE

_STARTER = Path(__file__).parent / "starter"
_AS_THE_PROJECTS = ("constraints.txt", ".github/workflows/pages.yml")
_BOOK_FILES = ("_config.yml", "_toc.yml", *_AS_THE_PROJECTS)
_LITTER = ("__pycache__", ".ipynb_checkpoints", "*.autosave.jsonl", "packaged")
# Kept under plain names in the package, where dot files are easily lost.
_RENAMED = {"gitignore": ".gitignore", "config.yml": "_config.yml"}
_RENAMED |= {"our-table.md": f"{BOOK}/our-table.md"}


def new_edition(folder: Path) -> None:
    """A house-rules file or a Git repository that is already there stays."""
    if not is_empty(folder, besides={RULES_FILE}):
        raise PublishError(f"{folder} is not an empty folder. Choose a new one.")
    for name in _AS_THE_PROJECTS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(PACKAGED / name, folder / name)
    if not (folder / RULES_FILE).exists():
        (folder / RULES_FILE).write_text(template(), encoding="utf-8")
    for source in _STARTER.iterdir():
        target = folder / _RENAMED.get(source.name, source.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (folder / "calculators").mkdir()
    (folder / "calculators" / "__init__.py").write_text('"""Your own calculators."""\n')
    _write_wheel(folder / "tools")


def _write_wheel(folder: Path) -> None:
    """This very version, for the workflow to install: the project is on no package index."""
    installed = distribution("aeious")
    stem = f"aeious-{installed.version}"
    files = {f"aeious_publish/packaged/{name}": PACKAGED / name for name in _BOOK_FILES}
    roots = {name: package_folder(name) for name in ("aeious", "aeious_widgets", "aeious_publish")}
    for inside, root in (roots | {f"aeious_publish/packaged/{BOOK}": PACKAGED / BOOK}).items():
        for path in root.rglob("*"):
            parts = path.relative_to(root).parts
            if path.is_file() and not shutil.ignore_patterns(*_LITTER)(root, list(parts)):
                files["/".join((inside, *parts))] = path
    folder.mkdir()
    with WheelFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for name, path in sorted(files.items()):
            wheel.write(str(path), name)
        for name in ("METADATA", "WHEEL", "entry_points.txt"):
            wheel.writestr(f"{stem}.dist-info/{name}", installed.read_text(name) or "")
