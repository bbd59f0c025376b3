"""Finds the book and the rules that a command is about, and tells kernels of them."""

import os
import re
import sys
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from aeious import load_rules
from aeious_publish.edition.files import source_files
from aeious_publish.edition.stock import BOOK, PACKAGED
from aeious_publish.errors import PublishError
from aeious_widgets.edition import RULES_FILE, RULES_VARIABLE

_OTHER_PROGRAMS = ("pyproject", "netlify", "pixi", "ruff", "uv", "wrangler")


@dataclass(frozen=True)
class Edition:
    folder: Path
    """Holds _config.yml and book/."""
    home: Path
    """The user's own folder, where the output goes. It differs only for the packaged book."""

    @classmethod
    def find(cls, named: Path | None) -> "Edition":
        home = (named or Path()).resolve()
        has_book = (home / "_config.yml").exists()
        if named and not (has_book or (home / RULES_FILE).exists()):
            raise PublishError(f"{named} holds no book (no _config.yml). `aeious new` makes one.")
        return cls(home if has_book else PACKAGED, home)

    @classmethod
    def choose(cls, named: Path | None, rules_file: Path | None) -> "Edition":
        """Refuses bad rules before any work is done, and says which rules it took."""
        home = (named or Path()).resolve()
        beside = home / RULES_FILE
        for stray in [] if rules_file else _near_misses(home):
            advice = f"To use it, name it {beside}, or give it to --rules."
            print(f"aeious: {stray} is not read. {advice}", file=sys.stderr)
        edition = cls.find(named)
        os.environ.pop(RULES_VARIABLE, None)
        if rules_file or beside.exists():
            load_rules(rules_file or beside)
            os.environ[RULES_VARIABLE] = str((rules_file or beside).resolve())
        chosen = os.environ.get(RULES_VARIABLE, f"as written, since there is no {beside}")
        print(f"Rules: {chosen}", flush=True)
        return edition


def refuse_stray_rules(home: Path) -> None:
    """For a build that nobody watches, where a warning would publish the wrong rules."""
    strays = set(_near_misses(home))
    if not (home / RULES_FILE).exists():
        strays.update(path for path in home.glob("*.toml") if path.stem not in _OTHER_PROGRAMS)
        strays.update(path for path in source_files(home) if path.name == RULES_FILE)
    if strays:
        names = ", ".join(sorted(path.relative_to(home).as_posix() for path in strays))
        raise PublishError(
            f"These look like house rules, but are not read: {names}. The rules must be in the top "
            f"folder, named exactly {RULES_FILE}. Put yours there, and delete the others."
        )


def _near_misses(home: Path) -> list[Path]:
    """Files that look meant as the house rules, but have the wrong name or place."""

    def looks_meant(name: str) -> bool:
        letters = re.sub(r"[^a-z]", "", name)
        if ".toml" in name and "houserules" in letters:
            return True
        is_page = name.endswith((".md", ".ipynb", ".html"))
        return not is_page and bool(get_close_matches(name, [RULES_FILE], cutoff=0.8))

    files = (path for path in (*home.glob("[!.]*"), *home.glob(f"{BOOK}/[!.]*")) if path.is_file())
    in_use = home / RULES_FILE
    strays = (path for path in files if looks_meant(path.name.lower()))
    return sorted(path for path in strays if not (in_use.exists() and path.samefile(in_use)))


def expose_calculators(edition: Path) -> None:
    """Lets this process and the kernels that it starts import the edition's calculators/."""
    if (edition / "calculators").is_dir():
        sys.path.insert(0, str(edition))
        paths = (str(edition), os.environ.get("PYTHONPATH"))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
